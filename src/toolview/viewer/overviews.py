"""The answers of the pages that are about many calls: a search, and the report on servers."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from toolview.core.phrases import Say
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.reports.findings import Finding, findings_of
from toolview.sessions.reports.tool_usage import ORDERS, Usage, UsageReport
from toolview.sessions.search.across_sessions import Search
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.hits import Hit, MessageHit
from toolview.viewer.library import Library, key_of

FIRST_HITS = 200


def search_results(
    library: Library, text: str, selection: Selection, limit: int, say: Say, check: Callable[[], object]
) -> dict[str, Any]:
    """With no text, the calls are those that the page of servers counts. `check` may end it by raising."""
    sessions = _Sessions(library)
    search = Search(text, selection, Scope(), sessions.warn, messages=True, as_counted=not text)
    hits = list(islice(search.hits(sessions.logs, check), limit + 1))
    return {
        "hits": [_hit(hit, say) for hit in hits[:limit]],
        "more": len(hits) > limit,
        "problems": sessions.problems,
    }


class _Sessions:
    """A library's logs, and what goes wrong with them, which both the page and stderr are told once."""

    def __init__(self, library: Library) -> None:
        self.infos = {session.location: session.info for session in library.scan().values()}
        self.logs = list(self.infos)
        self.problems = list(library.problems)
        self._library = library

    def warn(self, problem: str) -> None:
        self._library.warn(problem)
        if problem not in self.problems:
            self.problems.append(problem)


def _hit(hit: Hit | MessageHit, say: Say) -> dict[str, Any]:
    place = {
        "session": key_of(hit.location),
        "title": " · ".join(filter(None, [hit.session.title or hit.session.id, hit.session.agent])),
        "at": hit.position,
        "line": hit.line,
    }
    if isinstance(hit, MessageHit):
        return place | {"role": hit.role}
    row, call = hit.row, hit.row.call
    return place | {
        "startedMs": call.started_ms,
        "server": call.server,
        "tool": call.tool,
        "summary": row.summary,
        "result": row.result_summary(say),
        "failed": row.failed,
    }


def server_report(library: Library, say: Say, check: Callable[[], object]) -> dict[str, Any]:
    sessions, report = _Sessions(library), UsageReport()
    logs = [*sessions.logs, *library.unused]
    report.add_logs(logs, Scope(), sessions.warn, check=check)

    def finding_object(finding: Finding) -> dict[str, Any]:
        if not finding.calls:
            return {"text": finding.text}
        placed = finding.calls[0]
        info = sessions.infos.get(logs[placed.session])
        return {
            "text": finding.text,
            "session": key_of(logs[placed.session]),
            "title": (info and info.title) or placed.session_id,
            "at": placed.call.position,
            "isWaste": finding.is_waste,
        }

    servers = [
        _usage(server) | {"tools": [_usage(tool) for tool in tools]}
        for server, tools in report.by_server(ORDERS["tokens"])
    ]
    days = [
        {"day": day, "called": calls.total(), "failed": calls[True]}
        for day, calls in report.by_day().items()
        if day
    ]
    findings = [*map(finding_object, findings_of(report, say))]
    return {"servers": servers, "days": days, "findings": findings, "problems": sessions.problems}


def _usage(usage: Usage) -> dict[str, Any]:
    return usage.as_json() | {
        "group": usage.group,
        "offeredTools": usage.offered,
        "definitionTokensAtLeast": usage.definitions.is_lower_bound,
    }
