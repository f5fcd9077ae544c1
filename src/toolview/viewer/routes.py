"""The viewer's routes. Work on a log runs in a thread, under that session's lock."""

import glob
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import anyio
from msgspec import structs
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from toolview.cards.row import Row
from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.core.phrases import Say
from toolview.logs.index import CallRef, Ref
from toolview.logs.location import Location, file_version
from toolview.render import clipboard
from toolview.render.html.rows import FIRST_LINES, draw_row
from toolview.render.html.whole_tables import whole_tables
from toolview.render.translation import speaker
from toolview.sessions.discovery.log_files import ListedSession
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.in_one_log import line_in_entry
from toolview.sessions.search.search_prefilter import SearchPrefilter
from toolview.viewer import feed, overviews, summary_page
from toolview.viewer.abandoned_work import Check, while_awaited
from toolview.viewer.access_guard import AccessGuard
from toolview.viewer.counts import CountKeeper
from toolview.viewer.library import Library, OpenSession
from toolview.viewer.page import page

POLL_SECONDS = 0.03
RESTING_POLL_SECONDS = 0.1
LOOKS_BETWEEN_READINGS = 20
HOLD_SECONDS = 20
SEARCH_STEP_SECONDS = 0.1

Question = Callable[[OpenSession, QueryParams], Any]


class Sharing(NamedTuple):
    """Gives masked Markdown: of the call of a number, and of the summary of a run."""

    call: Callable[[Location, int], str]
    summary: Callable[[Location], str]


class Viewer:
    def __init__(self, library: Library, sharing: Sharing) -> None:
        self._library = library
        self._sharing = sharing
        self._counts = CountKeeper()
        self._last_list: tuple[object, bytes] = None, b""
        self.closing = False

    def app(self, token: str) -> ASGIApp:
        start, end, policy = page("toolview", live=True)
        questions = {
            "details": self._details,
            "body": _body,
            "sources": _sources,
            "tables": _tables,
            "search": _search,
            "hits": _hits,
            "tokens": _tokens,
        }
        routes = [
            Route("/", lambda request: HTMLResponse(start + end)),
            Route("/api/sessions", self._sessions),
            Route("/api/find", self._long(self._find)),
            Route("/api/counts", self._count),
            Route("/api/health", self._long(self._health)),
            Route("/api/sessions/{key}/diff", self._diff),
            Route("/api/sessions/{key}/summary-markdown", self._summary_markdown),
            Route("/api/sessions/{key}/summary", self._summary),
            Route("/api/sessions/{key}/markdown", self._markdown),
            Route("/api/sessions/{key}/changes", self._changes),
            *(Route(f"/api/sessions/{{key}}/{name}", self._route(ask)) for name, ask in questions.items()),
        ]
        handlers: Any = {LookupError: _refusal(404), ValueError: _refusal(400), ToolviewError: _refusal(409)}
        return AccessGuard(Starlette(routes=routes, exception_handlers=handlers), token, policy)

    def _sessions(self, request: Request) -> Response:
        """Every open page asks for this every few seconds, and it is seldom different."""
        sessions, (listed, answer) = self._library.scan(), self._last_list
        if sessions is not listed:
            answer = exact_json.dumps_bytes([_listed(key, session) for key, session in sessions.items()])
            self._last_list = sessions, answer
        return Response(answer, media_type="application/json")

    def _long(self, work: Callable[[Request, Check], Response]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return await while_awaited(request, lambda: self.closing, partial(work, request))

        return endpoint

    def _health(self, request: Request, check: Check) -> Response:
        return _json(overviews.server_report(self._library, _say(request), check))

    def _find(self, request: Request, check: Check) -> Response:
        query = request.query_params
        servers, tools = (
            tuple(map(glob.escape, filter(None, query.getlist(key)))) for key in ("server", "tool")
        )
        state = query.get("state")
        kinds = ("edit",) if state == "edit" else ()
        selection = Selection(servers, tools, failed=state == "failed", kinds=kinds)
        limit = max(1, int(query.get("limit", overviews.FIRST_HITS)))
        return _json(
            overviews.search_results(
                self._library, query.get("q", ""), selection, limit, _say(request), check
            )
        )

    def _count(self, request: Request) -> Response:
        return _json(self._counts.step(self._library.last_scanned(request.query_params["keys"].split(","))))

    # These read a whole log, so each takes a copy of its own and holds no lock.

    def _summary(self, request: Request) -> Response:
        return _json(summary_page.summary(self._location(request), _say(request)))

    def _diff(self, request: Request) -> Response:
        return _json(
            summary_page.whole_diff(self._location(request), int(request.query_params["file"]), _say(request))
        )

    def _summary_markdown(self, request: Request) -> Response:
        return _json(self._sharing.summary(self._location(request)))

    def _markdown(self, request: Request) -> Response:
        return _json(self._sharing.call(self._location(request), int(request.query_params["number"])))

    def _location(self, request: Request) -> Location:
        return self._library.scan()[request.path_params["key"]].location

    async def _changes(self, request: Request) -> Response:
        """Answer once the log has changed since the version that the page has."""
        deadline = time.monotonic() + HOLD_SECONDS
        path = await self._ask(request, lambda session, query: session.location.path)
        while True:
            version = _version_of(path)
            changes = await self._ask(request, _changes)
            if changes or self.closing or time.monotonic() > deadline or await request.is_disconnected():
                return _json(changes)
            await self._wait_for_a_change(path, version)

    async def _wait_for_a_change(self, path: Path, version: object) -> None:
        """Watch a file that is at rest by its size and times alone, which costs a tenth of reading it."""
        for _ in range(LOOKS_BETWEEN_READINGS):
            await anyio.sleep(POLL_SECONDS if version is None else RESTING_POLL_SECONDS)
            if version is None or self.closing or _version_of(path) != version:
                return

    def _route(self, question: Question) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return _json(await self._ask(request, question))

        return endpoint

    async def _ask(self, request: Request, question: Question) -> Any:
        def answer() -> Any:
            with self._library.using(request.path_params["key"]) as session:
                if not session.log.source.progress:
                    session.refresh()
                return question(session, request.query_params)

        return await run_in_threadpool(answer)

    def _details(self, session: OpenSession, query: QueryParams) -> dict[str, Any]:
        log, say, details = session.log, speaker(query.get("lang")), {}
        for position in query["at"].split(","):
            entry = log.index.entries[int(position)]
            if isinstance(entry, CallRef):
                call = log.load_call(entry)
                child = self._library.child_of(log, entry, call)
                details[position] = feed.call_details(present(call), say) | {"child": child}
            else:
                details[position] = feed.message_details(log.load_message(entry))
        return details


def _listed(key: str, session: ListedSession) -> dict[str, object]:
    return {**structs.asdict(session.info), "key": key, "modified": session.stamp.modified}


def _version_of(path: Path) -> object:
    try:
        return file_version(path)
    except OSError as error:
        return error.errno


def _changes(session: OpenSession, query: QueryParams) -> dict[str, Any] | None:
    session.refresh()
    since, log = query.get("since", ""), session.log
    if since == session.version:
        return None
    changed = session.changed_since(since)
    entries = log.index.entries if changed is None else [log.index.entries[at] for at in changed]
    problems = log.problems
    if log.source.is_gone:
        problems.append("The log was deleted.")
    listing = feed.listing(log.index, entries, session.totals, log.info(), problems)
    return listing | {"version": session.version, "whole": changed is None}


def _row(session: OpenSession, query: QueryParams, *, images: bool) -> Row:
    entry = session.log.index.entries[int(query["at"])]
    if not isinstance(entry, CallRef):
        raise KeyError("that entry is no call")
    return present(session.log.load_call(entry, images=images))


def _body(session: OpenSession, query: QueryParams) -> object:
    limit = max(1, int(query.get("limit", FIRST_LINES)))
    return draw_row(_row(session, query, images=True), limit, speaker(query.get("lang")))


def _sources(session: OpenSession, query: QueryParams) -> object:
    row = _row(session, query, images=False)
    return feed.sources(row) | {"table": clipboard.tables_as_csv(row.card)}


def _tables(session: OpenSession, query: QueryParams) -> object:
    return whole_tables(_row(session, query, images=False), speaker(query.get("lang")))


def _search(session: OpenSession, query: QueryParams) -> list[int]:
    """Give the positions of all the calls that `hits` finds, at once. This route is a released one."""
    found: list[int] = []
    step: dict[str, Any] = {"next": 0}
    while step["next"] is not None:
        step = _hits(session, QueryParams({**query, "from": str(step["next"])}))
        found += [at for at, _ in step["hits"] if isinstance(session.log.index.entries[at], CallRef)]
    return found


def _hits(session: OpenSession, query: QueryParams) -> dict[str, Any]:
    """Search some entries, and say where to go on. Other requests get their turn in between."""
    log, text, start = session.log, query["q"], int(query.get("from", 0))
    among = [
        log.index.entries[int(at)] for at in re.findall(r"\d+", query.get("at", ""))
    ] or log.index.entries
    prefilter, deadline = SearchPrefilter(text), time.monotonic() + SEARCH_STEP_SECONDS
    hits: list[tuple[int, str]] = []
    counts: list[int] = []
    for at in range(start, len(among)):
        if at > start and time.monotonic() > deadline:
            return {"hits": hits, "counts": counts, "next": at}
        line = line_in_entry(log, among[at], text, prefilter, suspect=bool(query.get("suspect")))
        if line is not None:
            hits.append((among[at].position, line))
            counts.append(_count_hits(log, among[at], text))
    return {"hits": hits, "counts": counts, "next": None}


def _count_hits(log: Log, entry: Ref, text: str) -> int:
    """Count the hits in what was recorded: a message's text, or a call's arguments and result."""
    if not text:
        return 0
    if isinstance(entry, CallRef):
        call = log.load_call(entry)
        recorded = [call.arguments, call.raw_text or ""]
    else:
        recorded = [log.load_message(entry).text]
    return sum(each.lower().count(text.lower()) for each in recorded)


def _tokens(session: OpenSession, query: QueryParams) -> dict[str, Any]:
    """Estimate some calls' results, and say where to go on."""
    log, start, deadline = session.log, int(query.get("from", 0)), time.monotonic() + SEARCH_STEP_SECONDS
    tokens: list[tuple[int, int | None, bool]] = []
    for entry in log.index.entries[start:]:
        if tokens and time.monotonic() > deadline:
            return {"tokens": tokens, "next": entry.position}
        if isinstance(entry, CallRef):
            tokens.append((entry.position, *log.load_outcome(entry).estimate))
    return {"tokens": tokens, "next": None}


def _say(request: Request) -> Say:
    return speaker(request.query_params.get("lang"))


def _json(value: object) -> Response:
    return Response(exact_json.dumps(value), media_type="application/json")


def _refusal(status: int) -> Callable[[Request, Exception], Response]:
    return lambda request, error: PlainTextResponse(str(error), status)
