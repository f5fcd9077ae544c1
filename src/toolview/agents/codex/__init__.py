"""Codex CLI: bare, wrapped and paginated rollouts, and the stream of `codex exec --json`."""

import re

from toolview.agents.agent import Agent
from toolview.agents.codex import log_paths, script_views, views
from toolview.agents.codex.reader import CodexReader
from toolview.agents.codex.stream import StreamReader
from toolview.agents.codex.truncation import DIALECT
from toolview.core.wire_names import NameRule

CODEX = Agent(
    name="codex",
    readers=[CodexReader, StreamReader],
    name_rule=NameRule(max_length=64),
    dialect=DIALECT,
    volatile_text=re.compile(r'^(?:Chunk ID:|Wall time).*|"duration_seconds":[\d.]+', re.MULTILINE),
    views=views.VIEWS,
    script_commands=script_views.commands_of,
    homes=log_paths.session_folders,
    relatives=log_paths.rollouts_beside,
    added_words=[
        *("input", "command", "query", "message", "answer", "agent_id", "local_shell", "namespace"),
        *("plan", "step", "status", "pending", "completed"),
        *("process", "running", "with", "session", "chars"),
        *("revised_prompt", "png", "jpeg", "webp"),
    ],
)
