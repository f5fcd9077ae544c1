"""opencode: its database, its export file, and its headless stream."""

from toolview.agents.agent import Agent
from toolview.agents.opencode import log_paths, views
from toolview.agents.opencode.database import DATABASE
from toolview.agents.opencode.export_file import EXPORT
from toolview.agents.opencode.reader import OpencodeReader
from toolview.agents.opencode.truncation import DIALECT

OPENCODE = Agent(
    name="opencode",
    readers=[OpencodeReader],
    dialect=DIALECT,
    # An MCP tool is named `server_tool`, with nothing to tell where the server's name ends.
    is_own_tool=lambda name: name in views.VIEWS or "_" not in name,
    views=views.VIEWS,
    homes=log_paths.databases,
    containers=[DATABASE, EXPORT],
    restore=log_paths.whole_result,
    stored_folders=log_paths.stored_folders,
    stored_mark=b"saved to",
    title_keys=["title"],
)
