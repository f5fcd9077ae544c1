"""DeepSeek Harness: log formats 0 to 4."""

from toolview.agents.agent import Agent
from toolview.agents.dsh import attachments, home, views
from toolview.agents.dsh.dialect import DIALECT
from toolview.agents.dsh.reader import DshReader
from toolview.core.names import NameRule

DSH = Agent(
    name="dsh",
    readers=[DshReader],
    name_rule=NameRule(max_length=32),
    dialect=DIALECT,
    views=views.VIEWS,
    homes=home.session_folders,
    superseded=home.older_generations,
    relatives=home.sibling_sessions,
    child_title=views.subagent_title,
    attachment=attachments.read,
)
