"""The recordings of `toolview wrap`: MCP's own messages, with no agent between."""

from toolview.agents.agent import Agent
from toolview.agents.mcp.reader import OWN_WORDS, RecordingReader
from toolview.core.user_folders import recordings_folder

MCP = Agent(
    name="mcp",
    readers=[RecordingReader],
    homes=lambda: [recordings_folder()],
    is_own_tool=lambda name: False,
    added_words=[OWN_WORDS],
    logs_before_use=True,
)
