"""Where Codex keeps its logs."""

from pathlib import Path

from toolview.agents.agent import home_folder


def session_folders() -> list[Path]:
    home = home_folder("CODEX_HOME", ".codex")
    return [home / "sessions", home / "archived_sessions"]


def rollouts_beside(log: Path) -> list[Path]:
    return list(log.parent.glob("rollout-*.jsonl*"))
