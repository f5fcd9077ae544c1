"""Where dsh keeps its logs."""

import re
from pathlib import Path

from toolview.agents.agent import home_folder
from toolview.core.model import Call

# session.jsonl.zstd, session.v4.jsonl
_GENERATION = re.compile(r"session(?:\.v([1-9][0-9]*))?\.jsonl(?:\.zstd)?")


def dsh_home() -> Path:
    return home_folder("DSH_HOME", ".dsh")


def session_folders() -> list[Path]:
    return [dsh_home() / "sessions"]


def older_generations(names: list[str]) -> list[str]:
    """Pick the logs that dsh left beside the current one when it changed their format."""
    generations = {name: int(match[1] or 0) for name in names if (match := _GENERATION.fullmatch(name))}
    current = max(sorted(generations), key=generations.__getitem__, default=None)
    return [name for name in generations if name != current]


def sibling_sessions(log: Path) -> list[Path]:
    """Give the folders of the project's other sessions, if the log still lies in a home."""
    if not _GENERATION.fullmatch(log.name):
        return []
    return sorted({file.parent for file in log.parent.parent.glob("*/session*.jsonl*")})


def subagent_title(call: Call) -> str | None:
    """Give the title of the session that a call started: old logs do not name it by its id."""
    return call.string_argument("description") if (call.name or "").startswith("subagent") else None
