"""Where Claude Code keeps its logs, and the results that are too large for them."""

import os
from pathlib import Path

from msgspec import structs

from toolview.agents.agent import home_folder
from toolview.agents.claude_code.truncation import find_cut
from toolview.core.model import Call, Result, SessionInfo
from toolview.logs import mcp_content, stored_results


def session_folders() -> list[Path]:
    return [home_folder("CLAUDE_CONFIG_DIR", ".claude") / "projects"]


def subagent_logs(log: Path) -> list[Path]:
    """Give the logs beside a session's, as version 2.0 wrote them, and the folder that later ones use."""
    return [*log.parent.glob("agent-*.jsonl"), log.parent / log.stem / "subagents"]


def _session_folder(log: Path) -> Path:
    """A subagent's log lies in SESSION/subagents/, and its results with those of the session."""
    sessions = (folder.parent for folder in log.parents[:3] if folder.name == "subagents")
    return next(sessions, log.with_suffix(""))


def stored_folders(log: str) -> list[str]:
    above_subagents = log.rpartition(f"{os.sep}subagents{os.sep}")[0]
    sessions = filter(None, [above_subagents, os.path.splitext(log)[0]])
    return [os.path.join(session, "tool-results") for session in sessions]


def whole_result(log: Path, info: SessionInfo, call: Call) -> Result | None:
    shortened = find_cut(call.text or "")
    if call.result is None or shortened is None or shortened.cut.stored_at is None:
        return None
    session = _session_folder(log)
    name = stored_results.file_name(shortened.cut.stored_at)
    text = stored_results.read(session.parent, session.name, "tool-results", name)
    if text is None:
        return None
    content = mcp_content.unpacked(text) if call.is_mcp else mcp_content.content_of(text)
    return structs.replace(call.result, content=content, restored_from=name)
