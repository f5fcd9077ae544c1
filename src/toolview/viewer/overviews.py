"""The answers of the pages that are about many calls: a search, the servers' health, and a summary."""

from itertools import islice
from typing import Any

from toolview.core.phrases import Say
from toolview.logs.location import Location
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.log import Log
from toolview.sessions.reports.run_summary import RunSummary
from toolview.sessions.reports.run_summary_tables import TableLine, tables_of
from toolview.sessions.reports.server_health import HealthReport
from toolview.sessions.search.across_sessions import Hit, Search
from toolview.sessions.search.filters import Selection
from toolview.sessions.subagents import LogWithSubagents
from toolview.viewer.library import Library, key_of

MOST_HITS = 200
MOST_LINES = 200


def search_results(library: Library, text: str, selection: Selection, say: Say) -> dict[str, Any]:
    sessions = _Sessions(library)
    hits = list(islice(Search(text, selection, Scope(), sessions.warn).hits(sessions.logs), MOST_HITS + 1))
    return {
        "hits": [_hit(hit, say) for hit in hits[:MOST_HITS]],
        "more": len(hits) > MOST_HITS,
        "problems": sessions.problems,
    }


class _Sessions:
    """A library's logs, and what goes wrong with them, which both the page and stderr are told once."""

    def __init__(self, library: Library) -> None:
        self.logs = [session.location for session in library.scan().values()]
        self.problems = list(library.problems)
        self._library = library

    def warn(self, problem: str) -> None:
        self._library.warn(problem)
        if problem not in self.problems:
            self.problems.append(problem)


def _hit(hit: Hit, say: Say) -> dict[str, Any]:
    row, call = hit.row, hit.row.call
    return {
        "session": key_of(hit.location),
        "title": " · ".join(filter(None, [hit.session.title or hit.session.id, hit.session.agent])),
        "at": hit.position,
        "startedMs": call.started_ms,
        "server": call.server,
        "tool": call.tool,
        "summary": row.summary,
        "result": row.result_summary(say),
        "failed": row.failed,
        "line": hit.line,
    }


def health(library: Library) -> dict[str, Any]:
    sessions = _Sessions(library)
    report = HealthReport(sessions.logs, Scope(), sessions.warn)
    servers = [
        server.as_json() | {"tools": [tool.as_json() for tool in tools]}
        for server, tools in report.by_server()
    ]
    days = [
        {"day": day, "called": calls.total(), "failed": calls[True]}
        for day, calls in report.by_day().items()
        if day
    ]
    return {"servers": servers, "days": days, "problems": sessions.problems}


def summary(location: Location, say: Say) -> dict[str, Any]:
    with LogWithSubagents(Log.open(location)) as family:

        def line_of(line: TableLine) -> dict[str, Any]:
            log, call = family.original(line.call) if line.call else (family, None)
            place = {"session": key_of(log.location or location), "at": call.position} if call else {}
            return {"cells": line.cells, "failed": line.failed, **place}

        tables = [
            {
                "title": table.title,
                "longest": table.longest,
                "lines": [*map(line_of, table.lines[:MOST_LINES])],
                "more": len(table.lines) > MOST_LINES,
            }
            for table in tables_of(RunSummary(family), say)
        ]
        return {"title": family.info().title, "tables": tables, "problems": family.problems}
