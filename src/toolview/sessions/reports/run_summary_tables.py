"""The summary of a run in words, as the terminal, the viewer and Markdown show it."""

from typing import NamedTuple

from toolview.core.phrases import Say, english
from toolview.core.text import one_line
from toolview.logs.index import CallRef
from toolview.render.row_labels import duration, state_word
from toolview.sessions.reports.changed_files import ChangedFile
from toolview.sessions.reports.repeats import Repeat
from toolview.sessions.reports.run_summary import Command, Failure, RunSummary
from toolview.sessions.tool_groups import group_name

_MOST_NUMBERS = 4


class TableLine(NamedTuple):
    cells: tuple[str, ...]
    call: CallRef | None = None
    failed: bool = False


class SummaryTable(NamedTuple):
    """`alignments` has a `<` or a `>` for each column. The `longest` column is the one that may be cut."""

    title: str
    lines: list[TableLine]
    alignments: str
    longest: int


class SummaryTables(NamedTuple):
    files: SummaryTable
    commands: SummaryTable
    failures: SummaryTable
    others: list[SummaryTable]
    """Those on repeats and on time, where there are any."""

    def in_order(self) -> list[SummaryTable]:
        return [self.files, self.commands, self.failures, *self.others]


def tables_of(summary: RunSummary, say: Say = english) -> SummaryTables:
    files = [_file(file, say) for file in summary.files]
    commands = [_command(run, say) for run in sorted(summary.commands, key=_number)]
    failures = [_failure(failure, say) for failure in sorted(summary.failures, key=_number)]
    costliest_first = sorted(summary.repeats, key=lambda repeat: -(repeat.wasted.tokens or 0))
    repeats = [_repeat(repeat, say) for repeat in costliest_first]
    times = [
        TableLine((group_name(group, say), duration(ms)))
        for group, ms in summary.time_by_group.most_common()
        if ms
    ]
    others = [
        SummaryTable(say("Repeated calls"), repeats, "<<>", 0),
        SummaryTable(say("Time by server"), times, "<>", 0),
    ]
    return SummaryTables(
        SummaryTable(_all_changes(summary.files, say), files, "<><", 0),
        SummaryTable(say("{n} command|{n} commands", n=len(commands)), commands, "><<", 1),
        SummaryTable(say("{n} failure|{n} failures", n=len(failures)), failures, "><<", 1),
        [table for table in others if table.lines],
    )


def limit_of_edits(say: Say) -> str:
    return say("Only the edits that calls recorded are known. A command may have changed more.")


def _number(entry: Command | Failure) -> int:
    return entry.call.number


def _with_its_maker(remark: str, entry: Command | Failure, say: Say) -> str:
    """Mark a subagent's call, since those are numbered after the session's own, whenever they ran."""
    if not entry.is_a_subagents:
        return remark
    return ", ".join(filter(None, [remark, say("in a subagent")]))


def _all_changes(files: list[ChangedFile], say: Say) -> str:
    changed = [file for file in files if file.status != "unchanged"]
    parts = [say("{n} file changed|{n} files changed", n=len(changed))]
    if changed:
        parts += _all_lines(changed, say)
    if n := len(files) - len(changed):
        parts.append(say("{n} edited with no net change", n=n))
    return ", ".join(parts)


def _all_lines(files: list[ChangedFile], say: Say) -> list[str]:
    if all(file.count("+") is None for file in files):
        return [say("lines not recorded")]
    added, removed = (sum(file.count(sign) or 0 for file in files) for sign in "+-")
    parts = [f"+{added:,} −{removed:,}"]
    if n := sum(file.unrecorded_edits for file in files):
        parts.append(say("not counting {n} unrecorded edit|not counting {n} unrecorded edits", n=n))
    return parts


def _file(file: ChangedFile, say: Say) -> TableLine:
    name = file.path if file.first_path == file.path else f"{file.first_path} → {file.path}"
    return TableLine((name, _change(file, say), _numbers(file.calls, say)), file.calls[0])


def _change(file: ChangedFile, say: Say) -> str:
    if file.status == "unchanged":
        return say("added, then deleted") if file.is_deleted else say("no net change")
    added, removed = file.count("+"), file.count("-")
    counts = say("not recorded") if added is None else f"+{added:,} −{removed:,}"
    if added is not None and file.unrecorded_edits:
        counts = say("{found}, partial", found=counts)
    return say("deleted, {lines}", lines=counts) if file.is_deleted else counts


def _numbers(calls: list[CallRef], say: Say) -> str:
    numbers = [str(call.number) for call in calls[:_MOST_NUMBERS]]
    if len(calls) > _MOST_NUMBERS:
        numbers.append("…")
    return say("call {calls}|calls {calls}", n=len(calls), calls=", ".join(numbers))


def _command(run: Command, say: Say) -> TableLine:
    status = _with_its_maker(_status(run, say), run, say)
    return TableLine((str(run.call.number), one_line(run.command, 200), status), run.call, run.failed)


def _status(run: Command, say: Say) -> str:
    if run.ending == "running" and not run.exit_code:
        return state_word(run.call.state, say) or say("left running")
    if run.exit_code is not None:
        return say("exit {code}", code=str(run.exit_code))
    if run.failed:
        return say("failed")
    return say("succeeded") if run.ending == "ended" else say("no exit status")


def _repeat(repeat: Repeat, say: Say) -> TableLine:
    calls = [call.ref for call in repeat.calls]
    tool = _tool_of(calls[0])
    if calls[0].failed:
        what = say("{tool} failed {n} times in the same way", tool=tool, n=len(calls))
    else:
        what = say("{tool} gave the same result {n} times", tool=tool, n=len(calls))
    cost = say("{about} tokens", about=repeat.wasted.in_words(say))
    return TableLine((what, _numbers(calls, say), cost), calls[1])


def _tool_of(call: CallRef) -> str:
    return " ".join(filter(None, call.label))


def _failure(failure: Failure, say: Say) -> TableLine:
    call, retry = failure.call, failure.retried_by
    what = " ".join(filter(None, [_tool_of(call), one_line(failure.asked or "", 30)]))
    ending = say("worked in call {number}", number=str(retry.number)) if retry else ""
    remark = _with_its_maker(ending, failure, say)
    return TableLine((str(call.number), f"{what}: {failure.cause or ''}", remark), call, retry is None)
