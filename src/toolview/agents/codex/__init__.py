"""Codex CLI: bare, wrapped and paginated rollouts, and the stream of `codex exec --json`."""

import re
from collections.abc import Sequence

from toolview.agents.agent import Agent
from toolview.agents.codex import log_paths
from toolview.agents.codex.reader import CodexReader
from toolview.agents.codex.stream import StreamReader
from toolview.agents.codex.truncation import DIALECT
from toolview.agents.lazy_views import ViewsOf
from toolview.cards import TerminalCard
from toolview.core.model import Call
from toolview.core.wire_names import NameRule


def _script_commands(call: Call) -> Sequence[TerminalCard] | None:
    from toolview.agents.codex.script_views import commands_of

    return commands_of(call)


CODEX = Agent(
    name="codex",
    readers=[CodexReader, StreamReader],
    name_rule=NameRule(max_length=64),
    dialect=DIALECT,
    volatile_text=re.compile(r'^(?:Chunk ID:|Wall time).*|"duration_seconds":[\d.]+', re.MULTILINE),
    views=ViewsOf(__name__),
    script_commands=_script_commands,
    homes=log_paths.session_folders,
    relatives=log_paths.rollouts_beside,
    added_words=[
        *("input", "command", "query", "message", "answer", "agent_id", "local_shell", "namespace"),
        # The reader names some calls itself.
        *("exec_command", "apply_patch", "update_plan", "web_search", "tool_search", "read_mcp_resource"),
        *("view_image", "image_generation", "spawn_agent", "wait_agent"),
        *("plan", "step", "status", "pending", "completed"),
        *("process", "running", "with", "session", "chars"),
        *("revised_prompt", "png", "jpeg", "webp"),
    ],
)
