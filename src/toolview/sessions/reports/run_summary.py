"""What a run did: the files that it changed, its commands, its failures, and where its time went."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from toolview.cards import FileDiff, TerminalCard
from toolview.cards.row import Row
from toolview.logs.index import CallRef
from toolview.sessions.file_edits import edits_of, is_a_dry_run
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.reports.tool_totals import OwnTimes
from toolview.shapes.input.request import ToolRequest


class Edit(NamedTuple):
    call: CallRef
    diff: FileDiff


@dataclass
class ChangedFile:
    path: str
    edits: list[Edit] = field(default_factory=list)

    def count(self, sign: str) -> int | None:
        """Count the added or removed lines. None if no edit recorded its lines."""
        recorded = [edit.diff for edit in self.edits if edit.diff.hunks]
        return sum(diff.count(sign) for diff in recorded) if recorded else None


@dataclass
class Command:
    call: CallRef
    command: str
    exit_code: int | None
    failed: bool


@dataclass
class Failure:
    call: CallRef
    asked: str | None
    cause: str | None
    retried_by: CallRef | None = None


class RunSummary:
    """Counts what the session itself did, and not what it inherited."""

    def __init__(self, log: Log) -> None:
        self.files: dict[str, ChangedFile] = {}
        self.commands: list[Command] = []
        self.failures: list[Failure] = []
        self.time_by_server: Counter[str | None] = Counter()
        self._unresolved: dict[object, list[Failure]] = {}
        own_times = OwnTimes(log.index.calls())
        for ref, _ in log.index.in_reading_order():
            if isinstance(ref, CallRef) and not ref.inherited:
                row = present(log.load_call(ref))
                self._note_edits(ref, row)
                self._note_command(ref, row)
                self._note_outcome(ref, row)
                self.time_by_server[ref.label.server] += own_times.of(ref) or 0

    def as_json(self) -> dict[str, object]:
        files = [
            {
                "path": file.path,
                "added": file.count("+"),
                "removed": file.count("-"),
                "calls": [edit.call.id for edit in file.edits],
            }
            for file in self.files.values()
        ]
        return {
            "files": files,
            "commands": [
                {"id": run.call.id, "command": run.command, "exitCode": run.exit_code}
                for run in self.commands
            ],
            "failures": [
                {"id": each.call.id, "retriedBy": each.retried_by and each.retried_by.id}
                for each in self.failures
            ],
            "servers": [
                {"server": server, "durationMs": ms} for server, ms in self.time_by_server.most_common()
            ],
        }

    def _note_edits(self, ref: CallRef, row: Row) -> None:
        for diff in edits_of(row):
            path = row.call.relative(diff.path).removeprefix("./")
            self.files.setdefault(path, ChangedFile(path)).edits.append(Edit(ref, diff))

    def _note_command(self, ref: CallRef, row: Row) -> None:
        card = row.card
        if not isinstance(card, TerminalCard):
            return
        # A poll gives the status of a command that was started earlier.
        polled = next((run for run in self.commands if run.call is ref.origin), None) if ref.origin else None
        if polled and polled.exit_code is None:
            polled.exit_code, polled.failed = card.exit_code, row.failed
        elif polled is None and card.command:
            self.commands.append(Command(ref, card.command, card.exit_code, row.failed or card.failed))

    def _note_outcome(self, ref: CallRef, row: Row) -> None:
        aim = _aim_of(row)
        if row.failed:
            self.failures.append(failure := Failure(ref, row.summary, row.result_summary()))
            self._unresolved.setdefault(aim, []).append(failure)
        elif ref.state == "ok" and not (row.looks_failed or is_a_dry_run(row) or _is_still_running(row)):
            for failure in self._unresolved.pop(aim, ()):
                failure.retried_by = ref


def _is_still_running(row: Row) -> bool:
    return isinstance(row.card, TerminalCard) and row.card.exit_code is None and row.card.note is not None


def _aim_of(row: Row) -> object:
    """Give what a retry shares with its failure: the command, or the tool and its file or arguments."""
    call = row.call
    if command := call.subject or call.string_argument("command", "cmd"):
        return command, call.string_argument("path")
    names_a_file = row.kind != "search" and (path := ToolRequest(call).path)
    return call.name, path if names_a_file else call.arguments
