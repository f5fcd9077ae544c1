"""Claude Code."""

from toolview.agents.agent import Agent
from toolview.agents.claude_code import home, views
from toolview.agents.claude_code.dialect import DIALECT
from toolview.agents.claude_code.reader import ClaudeCodeReader
from toolview.core.names import NameRule

CLAUDE_CODE = Agent(
    name="claude-code",
    readers=[ClaudeCodeReader],
    name_rule=NameRule(max_length=128),
    dialect=DIALECT,
    views=views.VIEWS,
    homes=home.session_folders,
    relatives=home.subagent_logs,
    restore=home.whole_result,
    stored_mark=b"saved to",
)
