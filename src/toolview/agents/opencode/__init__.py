"""opencode: its database, its export file, and its headless stream."""

from toolview.agents.agent import Agent
from toolview.agents.opencode import home, views
from toolview.agents.opencode.database import DATABASE
from toolview.agents.opencode.dialect import DIALECT
from toolview.agents.opencode.export import EXPORT
from toolview.agents.opencode.reader import OpencodeReader

OPENCODE = Agent(
    name="opencode",
    readers=[OpencodeReader],
    dialect=DIALECT,
    views=views.VIEWS,
    homes=home.databases,
    containers=[DATABASE, EXPORT],
    restore=home.whole_result,
    stored_mark=b"saved to",
)
