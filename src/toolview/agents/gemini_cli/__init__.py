"""Gemini CLI: its chats, and its headless stream."""

import re

from toolview.agents.agent import Agent
from toolview.agents.gemini_cli import log_paths
from toolview.agents.gemini_cli.chat_file import CHAT_FILE
from toolview.agents.gemini_cli.reader import ChatReader
from toolview.agents.gemini_cli.stream import StreamReader
from toolview.agents.gemini_cli.truncation import DIALECT
from toolview.agents.lazy_views import ViewsOf

GEMINI_CLI = Agent(
    name="gemini-cli",
    readers=[ChatReader, StreamReader],
    dialect=DIALECT,
    is_own_tool=lambda name: not name.startswith("mcp_"),
    volatile_text=re.compile(r"^Process Group PGID: \d+$", re.MULTILINE),
    views=ViewsOf(__name__),
    homes=log_paths.chat_folders,
    containers=[CHAT_FILE],
    superseded=log_paths.converted_chats,
    relatives=log_paths.subagent_logs,
    surroundings=log_paths.surroundings,
    restore=log_paths.whole_result,
    stored_folders=log_paths.stored_folders,
    stored_mark=b"for full output see",
    logs_before_use=True,
    title_keys=["summary"],
)
