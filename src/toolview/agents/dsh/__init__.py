"""DeepSeek Harness: log formats 0 to 4."""

from toolview.agents.agent import Agent
from toolview.agents.dsh import attachments, log_paths
from toolview.agents.dsh.reader import DshReader
from toolview.agents.dsh.truncation import DIALECT
from toolview.agents.lazy_views import ViewsOf
from toolview.core.wire_names import NameRule

DSH = Agent(
    name="dsh",
    readers=[DshReader],
    name_rule=NameRule(max_length=32),
    dialect=DIALECT,
    views=ViewsOf(__name__),
    homes=log_paths.session_folders,
    superseded=log_paths.older_generations,
    relatives=log_paths.sibling_sessions,
    child_title=log_paths.subagent_title,
    attachment=attachments.read,
    added_words=["unknown", "block"],
    title_keys=["title", "label"],
)
