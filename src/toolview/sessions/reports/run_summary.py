"""What a run did: the files that it changed, its commands, its failures, and where its time went."""

import shlex
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from toolview.cards import TerminalCard
from toolview.cards.row import Row
from toolview.core.model import Call
from toolview.logs.index import CallRef
from toolview.sessions.file_edits import is_a_dry_run, is_an_edit
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.reports.changed_files import ChangedFiles
from toolview.sessions.reports.command_endings import Ending, ending_in_a_script, ending_of
from toolview.sessions.reports.repeats import find_repeats, measure_calls
from toolview.sessions.reports.tool_totals import OwnTimes
from toolview.sessions.subagents import is_a_subagents_call
from toolview.sessions.tool_groups import group_of
from toolview.shapes.input.request import ToolRequest


@dataclass
class Command:
    call: CallRef
    command: str
    exit_code: int | None
    failed: bool
    ending: Ending
    is_a_subagents: bool


@dataclass
class Failure:
    call: CallRef
    asked: str | None
    cause: str | None
    is_a_subagents: bool
    retried_by: CallRef | None = None


class RunSummary:
    """Counts what the session itself did, and not what it inherited.

    `mask` applies to the words of commands and failures. It changes no count, and no file.
    """

    def __init__(self, log: Log, mask: Callable[[Call], Call] = lambda call: call) -> None:
        self._log, self._mask = log, mask
        changed = ChangedFiles()
        self.files = changed.all
        self.repeats = find_repeats(log, measure_calls(log))
        self._commands: dict[int, list[Command]] = {}
        self.failures: list[Failure] = []
        self.time_by_group: Counter[str] = Counter()
        self._time_by_server: Counter[str | None] = Counter()
        self._unresolved: dict[object, list[Failure]] = {}
        own_times = OwnTimes(log.index.calls())
        for ref, _ in log.index.in_reading_order():
            if isinstance(ref, CallRef) and not ref.inherited:
                row = present(log.load_call(ref))
                changed.note(ref, row)
                if log.agent and log.agent.script_commands(row.call) is not None:
                    self._note_script(ref, log.agent.script_commands(mask(row.call)) or ())
                else:
                    self._note_command(ref, row)
                self._note_outcome(ref, row)
                self._time_by_server[ref.label.server] += own_times.of(ref) or 0
                self.time_by_group[group_of(ref.label, log.index.info.agent)] += own_times.of(ref) or 0

    @property
    def commands(self) -> list[Command]:
        return [command for commands in self._commands.values() for command in commands]

    def as_json(self) -> dict[str, object]:
        files = [
            {
                "path": file.path,
                "added": file.count("+"),
                "removed": file.count("-"),
                "calls": [call.id for call in file.calls],
                "status": file.status,
                "unrecordedEdits": file.unrecorded_edits,
            }
            for file in self.files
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
            "repeats": [
                {
                    "calls": [call.ref.id for call in repeat.calls],
                    "tokens": repeat.wasted.tokens,
                    "tokensAtLeast": repeat.wasted.is_lower_bound,
                }
                for repeat in self.repeats
            ],
            "servers": [
                {"server": server, "durationMs": ms} for server, ms in self._time_by_server.most_common()
            ],
        }

    def _note_command(self, ref: CallRef, row: Row) -> None:
        card = row.card if isinstance(row.card, TerminalCard) else None
        exit_code = card.exit_code if card else ref.exit_status.code
        has_failed = row.failed or (card is not None and card.failed)
        # A poll gives the status of a command that was started earlier.
        if polled := self._polled_by(ref):
            if card and polled.exit_code is None:
                polled.exit_code, polled.failed, polled.ending = exit_code, has_failed, ending_of(row)
        elif _command_of(row):
            words = _command_of(self._masked(row)) or ""
            self._add_command(ref, words, exit_code, has_failed, ending_of(row))

    def _note_script(self, ref: CallRef, cards: Sequence[TerminalCard]) -> None:
        for card in cards:
            ending = ending_in_a_script(card)
            if card.command:
                self._add_command(ref, card.command, card.exit_code, card.failed, ending)
            elif (polled := self._polled_by(ref)) and polled.exit_code is None:
                polled.exit_code, polled.failed, polled.ending = card.exit_code, card.failed, ending

    def _add_command(
        self, ref: CallRef, words: str, exit_code: int | None, failed: bool, ending: Ending
    ) -> None:
        command = Command(ref, words, exit_code, failed, ending, is_a_subagents_call(self._log, ref))
        self._commands.setdefault(ref.position, []).append(command)

    def _polled_by(self, ref: CallRef) -> Command | None:
        """Find the command that a call polls or waits for. A wait may be for a script that polls."""
        while ref.origin:
            ref = ref.origin
        started = self._commands.get(ref.position, [])
        return started[0] if len(started) == 1 else None

    def _note_outcome(self, ref: CallRef, row: Row) -> None:
        aim = _aim_of(row)
        if row.failed:
            shown = self._masked(row)
            failure = Failure(ref, shown.summary, shown.result_summary(), is_a_subagents_call(self._log, ref))
            self.failures.append(failure)
            self._unresolved.setdefault(aim, []).append(failure)
        elif ref.state == "ok" and ending_of(row) == "ended" and not (row.looks_failed or is_a_dry_run(row)):
            for failure in self._unresolved.pop(aim, ()):
                failure.retried_by = ref

    def _masked(self, row: Row) -> Row:
        call = self._mask(row.call)
        return row if call is row.call else present(call)


def _command_of(row: Row) -> str | None:
    """Give a call's command. One that ended in an error, or never, has no card. A denied one never ran."""
    if isinstance(row.card, TerminalCard):
        return row.card.command
    if row.kind != "execute" or row.call.state == "denied" or is_an_edit(row):
        return None
    words = row.call.args.get("command", row.call.args.get("cmd"))
    return (
        shlex.join(map(str, words)) if isinstance(words, list) else row.call.string_argument("command", "cmd")
    )


def _aim_of(row: Row) -> object:
    """Give what a retry shares with its failure: the command, or the tool and its file or arguments."""
    call = row.call
    if command := call.subject or call.string_argument("command", "cmd"):
        return command, call.string_argument("path")
    if isinstance(row.card, TerminalCard) and row.kind == "execute" and row.card.command:
        return row.card.command, None
    names_a_file = row.kind != "search" and (path := ToolRequest(call).path)
    return call.name, path if names_a_file else call.arguments
