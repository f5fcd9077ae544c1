"""The files that a run changed, each with its edits."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from msgspec import structs

from toolview.cards import FileDiff, Hunk
from toolview.cards.row import Row
from toolview.core.phrases import Say
from toolview.formats import net_diff
from toolview.logs.index import CallRef
from toolview.sessions.file_edits import edits_of

_RENAME = re.compile(r"^rename from (.+)$", re.MULTILINE)


class Edit(NamedTuple):
    call: CallRef
    diff: FileDiff

    @property
    def only_renames(self) -> bool:
        return not self.diff.hunks and _RENAME.search(self.diff.note or "") is not None


@dataclass
class ChangedFile:
    path: str
    first_path: str
    edits: list[Edit] = field(default_factory=list)

    @cached_property
    def net_hunks(self) -> list[Hunk] | None:
        """All the edits as one diff, if they compose exactly."""
        changes = [edit.diff.hunks for edit in self.edits if not edit.only_renames]
        if len(changes) < 2:
            return changes[0] or None if changes else []
        return net_diff.composed(changes)

    @property
    def unrecorded_edits(self) -> int:
        return sum(not edit.diff.hunks and not edit.only_renames for edit in self.edits)

    def count(self, sign: str) -> int | None:
        """Count the added or removed lines of the net diff, or else of each recorded edit."""
        if self.net_hunks is not None:
            return sum(hunk.count(sign) for hunk in self.net_hunks)
        recorded = [edit.diff for edit in self.edits if edit.diff.hunks]
        return sum(diff.count(sign) for diff in recorded) if recorded else None

    def diffs(self, say: Say) -> list[FileDiff]:
        """Give the net diff, or else each edit in order. Each has a note that says where it comes from."""
        if self.net_hunks is None or len(self.edits) == 1:
            return [structs.replace(edit.diff, path=self.path, note=_note(edit, say)) for edit in self.edits]
        numbers = ", ".join(str(edit.call.number) for edit in self.edits)
        remarks = [say("the net change of calls {calls}", calls=numbers)]
        if self.first_path != self.path:
            remarks.append(f"rename from {self.first_path}")
        return [FileDiff(self.path, self.net_hunks, ", ".join(remarks))]


def _note(edit: Edit, say: Say) -> str:
    remarks = [say("call {calls}|calls {calls}", n=1, calls=str(edit.call.number)), edit.diff.note]
    if not edit.diff.hunks and not edit.only_renames:
        remarks.append(say("its lines are not recorded"))
    return ", ".join(filter(None, remarks))


class ChangedFiles:
    def __init__(self) -> None:
        self.all: list[ChangedFile] = []
        self._by_path: dict[str, ChangedFile] = {}

    def note(self, ref: CallRef, row: Row) -> None:
        def short(path: str) -> str:
            return row.call.relative(path).removeprefix("./")

        for diff in edits_of(row):
            path, renamed = short(diff.path), _RENAME.search(diff.note or "")
            old_path = short(renamed[1]) if renamed else path
            file = self._by_path.pop(old_path, None)
            if file is None:
                self.all.append(file := ChangedFile(path, old_path))
            file.path, self._by_path[path] = path, file
            file.edits.append(Edit(ref, diff))
