"""How many calls a session made, how many of them failed, and how many changed a file."""

from collections.abc import Iterable, Iterator
from functools import partial
from operator import attrgetter
from typing import NamedTuple

import msgspec

from toolview.sessions import workers
from toolview.sessions.discovery.log_files import ListedSession
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn, skipping_unreadable
from toolview.sessions.file_edits import edits_of, may_be_an_edit
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.reports.counts_cache import CountsCache
from toolview.sessions.server_aliases import server_aliases


class SessionCounts(NamedTuple):
    """Of the session's own calls in a scope. `is_in_time` is false if it lies outside the scope's time."""

    calls: int
    failed: int
    edits: int
    is_in_time: bool

    def as_json(self) -> dict[str, int]:
        return {"calls": self.calls, "failed": self.failed, "edits": self.edits}


def count_session(log: Log, scope: Scope) -> SessionCounts:
    own = [ref for ref in log.read_whole().index.calls() if not ref.inherited]
    calls = [ref for ref in own if scope.has_call(ref)]
    edits = [ref for ref in calls if may_be_an_edit(log, ref) and edits_of(present(log.load_call(ref)))]
    is_in_time = bool(calls) if own else scope.was_written_in_time(log.location)
    return SessionCounts(len(calls), sum(ref.failed for ref in calls), len(edits), is_in_time)


def counted_sessions(
    sessions: Iterable[ListedSession], scope: Scope, warn: Warn, *, only_failed: bool, all_cores: bool
) -> Iterator[tuple[ListedSession, SessionCounts]]:
    """Give the sessions that have a call in a scope's time, each with its counts."""
    # A fault in the settings would be one in every log.
    server_aliases()
    sessions = list(sessions)
    cache = CountsCache("sessions", wanted=not scope.limits_time)
    counted = workers.map_logs(
        partial(count_listed, scope, cache), sessions, all_cores=all_cores, size=attrgetter("stamp.size")
    )
    for session, (counts, problems) in zip(sessions, counted, strict=True):
        for problem in problems:
            warn(problem)
        if counts and counts.is_in_time and (counts.failed or not only_failed):
            yield session, counts


def count_listed(
    scope: Scope, cache: CountsCache, session: ListedSession
) -> tuple[SessionCounts | None, list[str]]:
    def count() -> tuple[bytes, bool]:
        with Log.open(session.location) as log:
            return msgspec.json.encode(count_session(log, scope)), True

    problems: list[str] = []
    with skipping_unreadable(session.location, problems.append):
        return msgspec.json.decode(cache.counts(session.location, count), type=SessionCounts), problems
    return None, problems
