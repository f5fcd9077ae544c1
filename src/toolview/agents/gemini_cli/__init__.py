"""Gemini CLI: its chats, and its headless stream."""

from toolview.agents.agent import Agent
from toolview.agents.gemini_cli import home, views
from toolview.agents.gemini_cli.dialect import DIALECT
from toolview.agents.gemini_cli.reader import ChatReader
from toolview.agents.gemini_cli.stream import StreamReader

GEMINI_CLI = Agent(
    name="gemini-cli",
    readers=[ChatReader, StreamReader],
    dialect=DIALECT,
    views=views.VIEWS,
    homes=home.chat_folders,
    relatives=home.subagent_logs,
    surroundings=home.surroundings,
    restore=home.whole_result,
    stored_mark=b"for full output see",
)
