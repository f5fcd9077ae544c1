"""The files that a run changed, each with its edits."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import structs

from toolview.cards import FileDiff, Hunk
from toolview.cards.row import Row
from toolview.core.phrases import Say
from toolview.formats import net_diff
from toolview.logs.index import CallRef
from toolview.sessions.file_edits import edits_of

Status = Literal["added", "modified", "renamed", "deleted", "unchanged"]


class Edit(NamedTuple):
    call: CallRef
    diff: FileDiff

    @property
    def only_renames(self) -> bool:
        return not self.diff.hunks and self.diff.old_path is not None

    @property
    def is_unrecorded(self) -> bool:
        return not self.diff.hunks and not self.only_renames

    @property
    def creates(self) -> bool:
        return net_diff.creates_a_file(self.diff.hunks)


@dataclass(eq=False)
class ChangedFile:
    """`overwritten` has the changed files that a rename has put this one in the place of."""

    path: str
    first_path: str
    edits: list[Edit] = field(default_factory=list)
    overwritten: list["ChangedFile"] = field(default_factory=list)

    @property
    def calls(self) -> list[CallRef]:
        calls = [edit.call for edit in self.edits]
        if not self.overwritten:
            return calls
        calls += [call for file in self.overwritten for call in file.calls]
        return sorted(calls, key=lambda call: call.number)

    @property
    def is_new(self) -> bool:
        return self.edits[0].creates

    @property
    def is_deleted(self) -> bool:
        return self.edits[-1].diff.deleted

    @property
    def status(self) -> Status:
        """Say how the file after the run compares with that before it."""
        if self._lost_files:
            return "deleted" if self.is_deleted else "renamed"
        if self.is_deleted:
            return "unchanged" if self.is_new else "deleted"
        if self.is_new:
            return "added"
        if self.first_path != self.path:
            return "renamed"
        return "unchanged" if self.net_hunks == [] else "modified"

    @cached_property
    def net_hunks(self) -> list[Hunk] | None:
        """All the edits as one diff, if they compose exactly."""
        changes = [edit.diff.hunks for edit in self._lasting_edits if not edit.only_renames]
        if not changes:
            return []
        if len(changes) == 1:
            return changes[0] or None
        return net_diff.composed(changes)

    @property
    def unrecorded_edits(self) -> int:
        return sum(edit.is_unrecorded for edit in self._lasting_edits) + self._lost_files

    def count(self, sign: str) -> int | None:
        """Count the added or removed lines of the net diff, or else of each recorded edit."""
        if self.net_hunks is not None:
            return sum(hunk.count(sign) for hunk in self.net_hunks)
        recorded = [edit.diff for edit in self._lasting_edits if edit.diff.hunks]
        return sum(diff.count(sign) for diff in recorded) if recorded else None

    def diffs(self, say: Say) -> list[FileDiff]:
        """Give the net diff, or else each edit in order. Where there are several, notes name their calls."""
        calls = self.calls
        if self.net_hunks is None or len(calls) == 1:
            return [
                structs.replace(edit.diff, path=self.path, note=_note(edit, len(calls) > 1, say))
                for edit in self._lasting_edits
            ]
        numbers = ", ".join(str(call.number) for call in calls)
        if self.status == "unchanged":
            return [FileDiff(self.path, [], say("calls {calls} cancel out", calls=numbers))]
        remarks = [say("the net change of calls {calls}", calls=numbers)]
        if self.first_path != self.path:
            remarks.append(f"rename from {self.first_path}")
        return [FileDiff(self.path, self.net_hunks, ", ".join(remarks))]

    @cached_property
    def _lasting_edits(self) -> list[Edit]:
        """Of a file that the run made, nothing lasts from before it was deleted or made anew."""
        if not self.is_new:
            return self.edits
        if self.is_deleted:
            return []
        last_creation = max(at for at, edit in enumerate(self.edits) if edit.creates)
        return self.edits[last_creation:]

    @property
    def _lost_files(self) -> int:
        """How many overwritten files were there before the run. No edit records the lines that they had."""
        return sum(file._lost_files + (not file.is_new) for file in self.overwritten)


def _note(edit: Edit, with_its_call: bool, say: Say) -> str | None:
    remarks = []
    if with_its_call:
        remarks.append(say("call {calls}|calls {calls}", n=1, calls=str(edit.call.number)))
    if edit.diff.note:
        remarks.append(edit.diff.note)
    if edit.is_unrecorded:
        remarks.append(say("its lines are not recorded"))
    return ", ".join(remarks) or None


class ChangedFiles:
    def __init__(self) -> None:
        self.all: list[ChangedFile] = []
        self._by_path: dict[str, ChangedFile] = {}

    def note(self, ref: CallRef, row: Row) -> None:
        def short(path: str) -> str:
            return row.call.relative(path).removeprefix("./")

        for diff in edits_of(row):
            path, old_path = short(diff.path), short(diff.old_path or diff.path)
            file = self._by_path.pop(old_path, None)
            if file is None:
                self.all.append(file := ChangedFile(path, old_path))
            if overwritten := self._by_path.get(path):
                self.all.remove(overwritten)
                file.overwritten.append(overwritten)
            file.path, self._by_path[path] = path, file
            file.edits.append(Edit(ref, diff))
