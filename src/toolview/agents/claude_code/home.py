"""Where Claude Code keeps its logs."""

from pathlib import Path

from toolview.agents.agent import home_folder


def session_folders() -> list[Path]:
    return [home_folder("CLAUDE_CONFIG_DIR", ".claude") / "projects"]


def subagent_logs(log: Path) -> list[Path]:
    """Give the logs beside a session's, as version 2.0 wrote them, and the folder that later ones use."""
    return [*log.parent.glob("agent-*.jsonl"), log.parent / log.stem / "subagents"]
