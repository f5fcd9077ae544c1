"""DeepSeek Harness: log formats 0 to 4."""

from toolview.agents.agent import Agent
from toolview.agents.dsh import attachments, log_paths, views
from toolview.agents.dsh.reader import DshReader
from toolview.agents.dsh.truncation import DIALECT
from toolview.core.wire_names import NameRule

DSH = Agent(
    name="dsh",
    readers=[DshReader],
    name_rule=NameRule(max_length=32),
    dialect=DIALECT,
    views=views.VIEWS,
    homes=log_paths.session_folders,
    superseded=log_paths.older_generations,
    relatives=log_paths.sibling_sessions,
    child_title=views.subagent_title,
    attachment=attachments.read,
    added_words=["unknown", "block"],
    title_keys=["title", "label"],
)
