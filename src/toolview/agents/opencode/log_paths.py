"""Where opencode keeps its sessions, and the results that are too large for the model."""

import os
from pathlib import Path

from msgspec import structs

from toolview.agents.agent import home_folder
from toolview.core.model import Call, Result, SessionInfo, Text
from toolview.logs import stored_results
from toolview.logs.records import members, string


def databases() -> list[Path]:
    """Give the database that `OPENCODE_DB` names, and that of each release channel."""
    folder = home_folder("XDG_DATA_HOME", ".local/share") / "opencode"
    # A glob would pass over a folder that cannot be listed, and nobody would be told.
    files = folder.iterdir() if folder.is_dir() else ()
    found = sorted(file for file in files if file.match("opencode*.db"))
    # opencode takes a relative path from this folder.
    chosen = os.environ.get("OPENCODE_DB", "")
    if chosen not in ("", ":memory:") and (folder / chosen).resolve() not in map(Path.resolve, found):
        found.insert(0, folder / chosen)
    return found or [folder / "opencode.db"]


def stored_folders(log: str) -> list[str]:
    return [os.path.join(os.path.dirname(log), "tool-output")]


def whole_result(log: Path, info: SessionInfo, call: Call) -> Result | None:
    name = stored_results.file_name(string(members(call.meta).get("outputPath")) or "")
    text = stored_results.read(log.parent, "tool-output", name)
    if call.result is None or text is None:
        return None
    attachments = [item for item in call.result.content if not isinstance(item, Text)]
    return structs.replace(call.result, content=(Text(text), *attachments), restored_from=name)
