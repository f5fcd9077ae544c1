"""opencode: its database, its export file, and its headless stream."""

from toolview.agents.agent import Agent
from toolview.agents.lazy_views import ViewsOf
from toolview.agents.opencode import log_paths
from toolview.agents.opencode.database import DATABASE
from toolview.agents.opencode.export_file import EXPORT
from toolview.agents.opencode.reader import OpencodeReader
from toolview.agents.opencode.truncation import DIALECT

_VIEWS = ViewsOf(__name__)

OPENCODE = Agent(
    name="opencode",
    readers=[OpencodeReader],
    dialect=DIALECT,
    # An MCP tool is named `server_tool`, with nothing to tell where the server's name ends.
    is_own_tool=lambda name: "_" not in name or name in _VIEWS,
    views=_VIEWS,
    homes=log_paths.databases,
    containers=[DATABASE, EXPORT],
    restore=log_paths.whole_result,
    stored_folders=log_paths.stored_folders,
    stored_mark=b"saved to",
    title_keys=["title"],
)
