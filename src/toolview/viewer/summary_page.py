"""The answer of the page that sums up a run."""

from typing import Any

from msgspec import structs

from toolview.cards import DiffCard
from toolview.core.phrases import Say
from toolview.logs.index import CallRef
from toolview.logs.location import Location
from toolview.render.html.rows import paint_body, sanitize
from toolview.render.layout import lay_out_card
from toolview.render.parts import Heading
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.reports.changed_files import ChangedFile
from toolview.sessions.reports.run_summary import RunSummary
from toolview.sessions.reports.run_summary_tables import SummaryTable, TableLine, tables_of
from toolview.sessions.subagents import LogWithSubagents
from toolview.viewer import feed
from toolview.viewer.library import key_of

_MOST_LINES = 200
_DIFF_LINES = 400
"""How much of each file's diff the page gets at first."""


def summary(location: Location, say: Say) -> dict[str, Any]:
    """Give the summary's tables. A file's line has its `diff`, and a call's line its row's `head`."""
    with LogWithSubagents(Log.open(location)) as family:
        run = RunSummary(family)
        tables = tables_of(run, say).in_order()
        files, commands, failures, *_ = drawn = [_table(family, table) for table in tables]
        for line, file in zip(files["lines"], run.files, strict=False):
            line["diff"] = _diff(file, _DIFF_LINES, say)
        for table, source in zip((commands, failures), tables[1:], strict=False):
            for line, given in zip(table["lines"], source.lines, strict=False):
                line["head"] = given.call and _head(family, given.call, say)
        return {"title": family.info().title, "tables": drawn, "problems": family.problems}


def whole_diff(location: Location, place: int, say: Say) -> dict[str, Any]:
    """Give the diff of the file at a place in the summary, with all its lines."""
    with LogWithSubagents(Log.open(location)) as family:
        return _diff(RunSummary(family).files[place], None, say)


def _table(family: LogWithSubagents, table: SummaryTable) -> dict[str, Any]:
    return {
        "title": table.title,
        "longest": table.longest,
        "lines": [_line(family, line) for line in table.lines[:_MOST_LINES]],
        "more": len(table.lines) > _MOST_LINES,
    }


def _line(family: LogWithSubagents, line: TableLine) -> dict[str, Any]:
    drawn = {"cells": line.cells, "failed": line.failed}
    if line.call is None:
        return drawn
    log, call = family.original(line.call)
    assert log.location
    return drawn | {"session": key_of(log.location), "at": call.position}


def _diff(file: ChangedFile, limit: int | None, say: Say) -> dict[str, Any]:
    body = lay_out_card(DiffCard.of(file.diffs(say)), limit, say)
    # The page names the file once, above all its edits.
    body = structs.replace(body, parts=[part for part in body.parts if not isinstance(part, Heading)])
    return {"html": sanitize(paint_body(body, say)), "more": body.has_more}


def _head(log: Log, ref: CallRef, say: Say) -> dict[str, Any]:
    row = present(log.load_call(ref))
    facts = {"name": ref.name, **ref.label._asdict(), "state": ref.state, "failed": row.failed}
    return facts | feed.call_details(row, say) | {"durationMs": ref.duration_ms}
