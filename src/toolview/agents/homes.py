"""The agents that toolview reads: each one's reader, and where it keeps its logs."""

import os
from pathlib import Path

from toolview.agents.claude_code.reader import ClaudeCodeReader
from toolview.agents.codex.reader import CodexReader
from toolview.agents.dsh.reader import DshReader
from toolview.logs.reader import Reader

READERS: tuple[type[Reader], ...] = (DshReader, ClaudeCodeReader, CodexReader)


def dsh_home() -> Path:
    return _home("DSH_HOME", ".dsh")


def session_roots() -> list[Path]:
    claude, codex = _home("CLAUDE_CONFIG_DIR", ".claude"), _home("CODEX_HOME", ".codex")
    return [dsh_home() / "sessions", claude / "projects", codex / "sessions", codex / "archived_sessions"]


def _home(variable: str, default: str) -> Path:
    chosen = os.environ.get(variable, "").strip()
    return Path(chosen).expanduser().absolute() if chosen else Path.home() / default
