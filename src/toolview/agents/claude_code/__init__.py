"""Claude Code."""

from toolview.agents.agent import Agent
from toolview.agents.claude_code import log_paths
from toolview.agents.claude_code.reader import ClaudeCodeReader
from toolview.agents.claude_code.truncation import DIALECT
from toolview.agents.lazy_views import ViewsOf
from toolview.core.token_estimates import CLAUDE_RATES
from toolview.core.wire_names import NameRule

CLAUDE_CODE = Agent(
    name="claude-code",
    readers=[ClaudeCodeReader],
    name_rule=NameRule(max_length=128),
    dialect=DIALECT,
    token_rates=CLAUDE_RATES,
    views=ViewsOf(__name__),
    homes=log_paths.session_folders,
    relatives=log_paths.subagent_logs,
    restore=log_paths.whole_result,
    stored_folders=log_paths.stored_folders,
    stored_mark=b"saved to",
    added_words=["answer", "question"],
    title_keys=["aiTitle", "customTitle"],
)
