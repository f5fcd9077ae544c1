"""Calls found across sessions, newest first, and each of them once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import chain
from operator import attrgetter
from typing import TypeVar

from toolview.core.wire_names import Label
from toolview.logs.location import Location
from toolview.sessions import workers
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.hits import Hit, MessageHit
from toolview.sessions.search.in_one_log import Finding, LogSearch, Searched, Stretch, stretches_of
from toolview.sessions.server_aliases import server_aliases

T = TypeVar("T")


class Search:
    def __init__(
        self,
        text: str,
        selection: Selection,
        scope: Scope,
        warn: Warn,
        *,
        messages: bool = False,
        as_counted: bool = False,
    ) -> None:
        """With `as_counted`, it takes only the copy of a call that the report on tools counts."""
        # A fault in the settings would be one in every log.
        server_aliases()
        self._text, self._selection, self._scope, self._warn = text, selection, scope, warn
        self._messages, self._as_counted = messages, as_counted
        self._taken: set[int | None] = set()
        self.labels: set[Label] = set()
        """The tools that were called in the logs that were read."""

    def hits(
        self, logs: Iterable[Location], check: Callable[[], object] = lambda: None
    ) -> Iterator[Hit | MessageHit]:
        """Search in this process, only as far as the hits are taken. `check` may end it by raising."""
        with closing(self._log_search(lambda hit: hit)) as search:
            found = (search.each_in(Stretch(log), self._taken, check) for log in logs)
            yield from self._each_once(chain.from_iterable(found))

    def drawn_hits(self, logs: list[Location], draw: Callable[[Hit | MessageHit], T]) -> Iterator[T]:
        """Search on all cores. A hit is drawn where it is found, since drawing is most of the work."""
        stretches = [stretch for log in logs for stretch in stretches_of(log)]
        with closing(self._log_search(draw)) as search:
            found = workers.map_logs(search.all_in, stretches, all_cores=True, size=attrgetter("size"))
            yield from self._each_once(chain.from_iterable(found))

    def _log_search(self, draw: Callable[[Hit | MessageHit], T]) -> LogSearch[T]:
        return LogSearch(self._text, self._selection, self._scope, draw, messages=self._messages)

    def _each_once(self, found: Iterable[Finding[T] | Searched]) -> Iterator[T]:
        """Leave out copies. An inherited one comes last, and only if its original was not found."""
        own: set[int] = set()
        inherited: dict[int, T] = {}
        for finding in found:
            if isinstance(finding, Searched):
                self._note(finding)
            elif finding.is_inherited:
                inherited.setdefault(hash(finding.content), finding.drawn)
            elif finding.identity is None or finding.identity not in self._taken:
                self._taken.add(finding.identity)
                own.add(hash(finding.content))
                yield finding.drawn
        if not self._as_counted:
            yield from (drawn for content, drawn in inherited.items() if content not in own)

    def _note(self, searched: Searched) -> None:
        self.labels |= searched.labels
        if self._as_counted:
            self._taken.update(searched.identities)
        for problem in searched.problems:
            self._warn(problem)
