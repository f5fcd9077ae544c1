"""The summary of a run in words, as the terminal and the viewer both show it."""

from typing import NamedTuple

from toolview.core.phrases import Say, english
from toolview.core.text import one_line
from toolview.logs.index import CallRef
from toolview.render.row_labels import duration
from toolview.sessions.reports.run_summary import ChangedFile, Command, Failure, RunSummary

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


def tables_of(summary: RunSummary, say: Say = english) -> list[SummaryTable]:
    files, commands, failures = list(summary.files.values()), summary.commands, summary.failures
    changed = say("{n} file changed|{n} files changed", n=len(files))
    if any(file.count("+") is not None for file in files):
        added, removed = (sum(file.count(sign) or 0 for file in files) for sign in "+-")
        changed += f", +{added:,} −{removed:,}"
    times = [
        TableLine((server or say("No server"), duration(ms)))
        for server, ms in summary.time_by_server.most_common()
        if ms
    ]
    return [
        SummaryTable(changed, [_file(file, say) for file in files], "<><", 0),
        SummaryTable(
            say("{n} command|{n} commands", n=len(commands)),
            [_command(run, say) for run in commands],
            "><<",
            1,
        ),
        SummaryTable(
            say("{n} failure|{n} failures", n=len(failures)),
            [_failure(each, say) for each in failures],
            "><<",
            1,
        ),
        *([SummaryTable(say("Time by server"), times, "<>", 0)] if times else []),
    ]


def _file(file: ChangedFile, say: Say) -> TableLine:
    added, removed = file.count("+"), file.count("-")
    numbers = [str(edit.call.number) for edit in file.edits]
    calls = ", ".join(numbers[:_MOST_NUMBERS])
    if len(numbers) > _MOST_NUMBERS:
        calls += ", …"
    counts = say("not recorded") if added is None else f"+{added:,} −{removed:,}"
    return TableLine(
        (file.path, counts, say("call {calls}|calls {calls}", n=len(numbers), calls=calls)),
        file.edits[0].call,
    )


def _command(run: Command, say: Say) -> TableLine:
    unknown = say("failed") if run.failed else say("no exit status")
    status = unknown if run.exit_code is None else say("exit {code}", code=str(run.exit_code))
    return TableLine((str(run.call.number), one_line(run.command, 200), status), run.call, run.failed)


def _failure(failure: Failure, say: Say) -> TableLine:
    call, retry = failure.call, failure.retried_by
    what = " ".join(filter(None, [call.label.server, call.label.tool, one_line(failure.asked or "", 30)]))
    ending = (
        say("worked in call {number}", number=str(retry.number)) if retry else say("not retried with success")
    )
    return TableLine((str(call.number), f"{what}: {failure.cause or ''}", ending), call, retry is None)
