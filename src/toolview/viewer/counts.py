"""The counts in the list of sessions. They are made a little at a time, as the page asks for them."""

import threading
import time
from typing import NamedTuple

from toolview.logs.location import Location, Stamp
from toolview.sessions.discovery.log_files import ListedSession
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.reports.counts_cache import CountsCache
from toolview.sessions.reports.session_counts import count_listed

_STEP_SECONDS = 0.1
_PAUSE_PER_SECOND_OF_WORK = 100
"""A growing session is counted again only so often that this takes a hundredth of the time."""


class _Counted(NamedTuple):
    stamp: Stamp
    counts: dict[str, float] | None
    keep_until: float


class CountKeeper:
    def __init__(self) -> None:
        self._counted: dict[Location, _Counted] = {}
        self._lock = threading.Lock()

    def step(self, sessions: dict[str, ListedSession]) -> dict[str, object]:
        """Count for a moment. Give what is known by then, by key, and whether there is more to do."""
        with self._lock:
            deadline = time.monotonic() + _STEP_SECONDS
            due = [session for session in sessions.values() if self._is_due(session)]
            cache = CountsCache("sessions")
            while due and time.monotonic() < deadline:
                self._count(due.pop(0), cache)
            known = {key: self._counted.get(session.location) for key, session in sessions.items()}
        return {
            "counts": {key: counted.counts for key, counted in known.items() if counted},
            "more": bool(due),
        }

    def _is_due(self, session: ListedSession) -> bool:
        counted = self._counted.get(session.location)
        return counted is None or (counted.stamp != session.stamp and time.monotonic() > counted.keep_until)

    def _count(self, session: ListedSession, cache: CountsCache) -> None:
        start = time.monotonic()
        # The session's own page says what is wrong with it.
        counted, _ = count_listed(Scope(), cache, session)
        counts = {**counted.as_json(), "modified": session.stamp.modified} if counted else None
        now = time.monotonic()
        self._counted[session.location] = _Counted(
            session.stamp, counts, now + (now - start) * _PAUSE_PER_SECOND_OF_WORK
        )
