"""The `*** Begin Patch` language. Its hunks have no line numbers, except those of a new file."""

import re

from toolview.cards import DiffCard, FileDiff, Hunk

START = "*** Begin Patch"
_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n?", re.MULTILINE)
_MOVE = "*** Move to: "


def from_text(text: str) -> DiffCard | None:
    """Read a patch, which may lie inside a shell command."""
    body, ended, _ = text.partition(f"{START}\n")[2].rpartition("*** End Patch")
    before, *sections = _FILE.split(body)
    if not ended or before.strip():
        return None
    try:
        return DiffCard.of([*map(_file, sections[::3], sections[1::3], sections[2::3])])
    except ValueError:
        return None


def _file(action: str, path: str, body: str) -> FileDiff:
    note = "deleted file" if action == "Delete" else None
    old_path = None
    groups: list[list[str]] = [[]]
    for line in body.split("\n")[:-1]:
        if line.startswith(_MOVE):
            old_path, path = path, line.removeprefix(_MOVE)
            note = f"rename from {old_path}"
        elif line.startswith("@@"):
            groups.append([])
        elif line != "*** End of File":
            groups[-1].append(line or " ")
    old_start, new_start = (0, 1) if action == "Add" else (None, None)
    hunks = [Hunk(old_start=old_start, new_start=new_start, lines=lines) for lines in groups if lines]
    return FileDiff(path, hunks, note, old_path=old_path, deleted=action == "Delete")
