"""Where Gemini CLI keeps its chats, and the results that are too large for the model."""

import os
from pathlib import Path

from msgspec import structs

from toolview.agents.gemini_cli.truncation import find_cut, unwrapped
from toolview.core.model import Call, Result, SessionInfo
from toolview.logs import stored_results


def chat_folders() -> list[Path]:
    # The variable stands for the user's home, and not for the folder in it.
    home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
    # The sandbox of macOS forbids writing to the usual folder.
    usual, sandboxed = home / ".gemini" / "tmp", home / ".cache" / ".gemini" / "tmp"
    projects = [*sorted(usual.glob("*")), *sorted(sandboxed.glob("*"))]
    # A glob for "*/chats" would pass over a project that cannot be read, and nobody would be told.
    chats = [project / "chats" for project in projects if project.is_dir()]
    return chats or [usual]


def converted_chats(names: list[str]) -> list[str]:
    """Pick the one-file chats that a resume has written again as lines, and has left behind."""
    of_lines = {name for name in names if name.startswith("session-") and name.endswith(".jsonl")}
    return [name for name in names if f"{name}l" in of_lines]


def subagent_logs(log: Path) -> list[Path]:
    """Give the folder of a chat's subagents. It is named by the id whose start ends the chat's name."""
    start = log.stem.rpartition("-")[2]
    return [folder for folder in log.parent.iterdir() if folder.name.startswith(start) and folder.is_dir()]


def _project_of(log: Path) -> Path | None:
    """Give the folder above `chats`, in which a chat lies directly and a subagent's one folder deeper."""
    return next((folder.parent for folder in log.absolute().parents[:2] if folder.name == "chats"), None)


def surroundings(log: Path) -> dict[str, str | None]:
    project = _project_of(log)
    if project is None:
        return {}
    folder = log.absolute().parent.name
    return {
        "cwd": (stored_results.read(project, ".project_root") or "").strip(),
        "parent": None if folder == "chats" else folder,
    }


def stored_folders(log: str) -> list[str]:
    project = log.rpartition(f"{os.sep}chats{os.sep}")[0]
    return [os.path.join(project, "tool-outputs")] if project else []


def whole_result(log: Path, info: SessionInfo, call: Call) -> Result | None:
    project, shortened = _project_of(log), find_cut(call.text or "")
    if project is None or call.result is None or shortened is None:
        return None
    name = stored_results.file_name(shortened.cut.stored_at or "")
    texts = (
        stored_results.read(project, "tool-outputs", f"session-{owner}", name)
        for owner in (info.id, info.parent)
    )
    text = next(filter(None, texts), None)
    return structs.replace(call.result, content=tuple(unwrapped(text)), restored_from=name) if text else None
