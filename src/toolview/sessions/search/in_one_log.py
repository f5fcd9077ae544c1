"""The search of one log, or of a stretch of a long one. It may run in another process."""

from bisect import bisect_left
from collections.abc import Callable, Container, Iterator
from typing import Generic, NamedTuple, TypeVar

from msgspec import structs

from toolview.core.model import SessionInfo
from toolview.core.wire_names import Label
from toolview.logs.index import CallRef, MessageRef, Ref
from toolview.logs.line_source import CHUNK_BYTES
from toolview.logs.location import Location
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.hits import Hit, MessageHit
from toolview.sessions.search.search_prefilter import SearchPrefilter
from toolview.sessions.search.text_matching import line_in, line_in_call

T = TypeVar("T")

_STRETCH_BYTES = 8 * CHUNK_BYTES


class Stretch(NamedTuple):
    """The entries of a log that start within some of its bytes. The log's last stretch has no `stop`."""

    location: Location
    start: int = 0
    stop: int | None = None
    size: int = 0


def stretches_of(location: Location) -> list[Stretch]:
    """Divide a log so that several cores can share it. The newest stretch comes first."""
    size = location.file_size()
    *earlier, last = range(0, max(1, size - _STRETCH_BYTES), _STRETCH_BYTES)
    whole = [Stretch(location, start, start + _STRETCH_BYTES, _STRETCH_BYTES) for start in earlier]
    return [Stretch(location, last, None, size - last), *reversed(whole)]


class Finding(NamedTuple, Generic[T]):
    """A hit as it was drawn. A call has an `identity` among its copies, and `content` among its heirs."""

    drawn: T
    identity: int | None = None
    content: tuple[object, ...] | None = None
    is_inherited: bool = False


class Searched(NamedTuple):
    """What else a stretch told: the tools and the identities of all its calls, and what is wrong with it."""

    labels: set[Label]
    identities: list[int | None]
    problems: list[str]


class _IndexedLog:
    """An open log, which knows how many entries had started by each point in its bytes."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self._progress, self._entry_counts = [0], [0]

    def read(self) -> SessionInfo:
        while self.log.advance():
            self._progress.append(self.log.source.progress)
            self._entry_counts.append(len(self.log.index.entries))
        return self.log.read_whole().info()

    def entries_in(self, stretch: Stretch) -> list[Ref]:
        stop = None if stretch.stop is None else self._count_at(stretch.stop)
        return self.log.index.entries[self._count_at(stretch.start) : stop]

    def _count_at(self, place: int) -> int:
        step = bisect_left(self._progress, place)
        return self._entry_counts[step] if step < len(self._progress) else len(self.log.index.entries)


class LogSearch(Generic[T]):
    """It keeps a log open from one of its stretches to the next."""

    def __init__(
        self,
        text: str,
        selection: Selection,
        scope: Scope,
        draw: Callable[[Hit | MessageHit], T],
        *,
        messages: bool,
    ) -> None:
        self._selection, self._scope, self._draw = selection, scope, draw
        self._wanted = text or selection.grep
        # Prompts and answers have no server, tool or state.
        self._takes_messages = messages and not structs.replace(selection, grep=None).narrows
        self._prefilter = SearchPrefilter(text)
        self._location: Location | None = None
        self._open: _IndexedLog | None = None
        self._info: SessionInfo | None = None

    def close(self) -> None:
        if self._open:
            self._open.log.close()
        self._location = self._open = self._info = None

    def all_in(self, stretch: Stretch) -> list[Finding[T] | Searched]:
        return list(self.each_in(stretch))

    def each_in(
        self, stretch: Stretch, taken: Container[int | None] = (), check: Callable[[], object] = lambda: None
    ) -> Iterator[Finding[T] | Searched]:
        """Give a stretch's hits, newest first, but for the calls that are `taken`. Then say what it had."""
        check()
        searched = Searched(set(), [], [])
        with skipping_unreadable(stretch.location, searched.problems.append):
            if stretch.location != self._location:
                self._turn_to(stretch.location, searched.problems)
            if self._open and self._info and self._scope.has_session(self._info):
                for entry in reversed(self._open.entries_in(stretch)):
                    check()
                    if finding := self._finding(self._open.log, entry, self._info, taken, searched):
                        yield finding
            if self._open and self._open.log.source.was_replaced():
                name = self._open.log.name
                searched.problems.append(
                    f"{name} was rewritten while it was being read, so hits may be missing"
                )
        if stretch.start == 0:
            self.close()
        yield searched

    def _turn_to(self, location: Location, problems: list[str]) -> None:
        self.close()
        self._location = location
        if self._prefilter.allows_log(location) and self._scope.may_have(location):
            self._open = _IndexedLog(log := Log.open(location))
            self._info = self._open.read()
            problems += [f"{log.name}: {problem}" for problem in log.index.problems[:1]]

    def _finding(
        self, log: Log, entry: Ref, info: SessionInfo, taken: Container[int | None], searched: Searched
    ) -> Finding[T] | None:
        assert log.location is not None
        if isinstance(entry, MessageRef):
            if (line := self._line_in_message(log, entry)) is None:
                return None
            return Finding(self._draw(MessageHit(info, log.location, entry.position, line, entry.role)))
        identity = None if entry.inherited else entry.identity(info.agent)
        searched.labels.add(entry.label)
        searched.identities.append(identity)
        if identity is not None and identity in taken:
            return None
        if (hit := self._hit(log, entry, info, log.location)) is None:
            return None
        call = hit.row.call
        return Finding(
            self._draw(hit), identity, (call.agent, call.id, call.name, call.arguments), call.inherited
        )

    def _hit(self, log: Log, ref: CallRef, info: SessionInfo, location: Location) -> Hit | None:
        if not (self._scope.has_call(ref) and self._prefilter.allows_call(log, ref)):
            return None
        if not self._selection.takes(log, ref):
            return None
        call = log.load_call(ref)
        line = line_in_call(call, self._wanted, self._prefilter.allows_card) if self._wanted else None
        if self._wanted and line is None:
            return None
        return Hit(info, location, ref.position, line, present(call))

    def _line_in_message(self, log: Log, message: MessageRef) -> str | None:
        if not (self._takes_messages and self._wanted) or message.inherited or message.role == "reasoning":
            return None
        text, grep = log.load_message(message).text, self._selection.grep
        line = line_in(text, self._wanted) if grep is None or grep.search(text) else None
        return line if line is not None and self._is_in_time(log, message) else None

    def _is_in_time(self, log: Log, message: MessageRef) -> bool:
        """A message has no time of its own, and goes by the next call's, or else by the log's."""
        entries = log.index.entries
        later = (entries[at] for at in range(message.position, len(entries)))
        calls = (entry for entry in later if isinstance(entry, CallRef))
        if self._scope.limits_time and (call := next(calls, None)):
            return self._scope.has_call(call)
        return self._scope.was_written_in_time(log.location)


def line_in_entry(
    log: Log, entry: Ref, text: str, prefilter: SearchPrefilter, *, suspect: bool
) -> str | None:
    """Give the line of an entry that holds a text. With `suspect`, only of a call that looks failed."""
    if not isinstance(entry, CallRef):
        return None if suspect or entry.role == "reasoning" else line_in(log.load_message(entry).text, text)
    if not prefilter.allows_call(log, entry):
        return None
    call = log.load_call(entry)
    return (
        None
        if suspect and not present(call).looks_failed
        else line_in_call(call, text, prefilter.allows_card)
    )
