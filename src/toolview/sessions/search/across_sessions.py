"""Calls found across sessions, newest first."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct

from toolview.cards.row import Row
from toolview.core import exact_json
from toolview.core.model import SessionInfo
from toolview.core.text import encodable
from toolview.core.wire_names import Label
from toolview.logs.index import CallRef, Ref
from toolview.logs.location import Location
from toolview.sessions import workers
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn, skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.search_prefilter import SearchPrefilter
from toolview.sessions.search.text_matching import line_in, matching_line


class Hit(Struct, frozen=True):
    """A call that was found, and the `line` of it that matches."""

    row: Row
    session: SessionInfo
    location: Location
    position: int
    line: str | None

    @property
    def path(self) -> str:
        return encodable(str(self.location.path))

    def to_json(self) -> str:
        """Give the line that `toolview find --json` prints."""
        about: dict[str, Any] = {key: getattr(self.session, key) for key in ("agent", "id", "title", "cwd")}
        return exact_json.dumps(
            self.row.json_fields() | {"session": about | {"path": self.path}, "line": self.line}
        )

    def _repr_html_(self) -> str:
        return self.row._repr_html_()


class Search:
    def __init__(self, text: str, selection: Selection, scope: Scope, warn: Warn) -> None:
        self._text, self._selection, self._scope, self._warn = text, selection, scope, warn
        self._prefilter = SearchPrefilter(text)
        self._found: set[int | None] = set()
        self.labels: set[Label] = set()
        """The tools that were called in the logs that were read."""

    def hits(self, logs: list[Location], *, all_cores: bool = False) -> Iterator[Hit]:
        """Give each call once. An inherited copy comes last, and only if its original was not found."""
        own: set[int] = set()
        inherited: dict[int, Hit] = {}
        allowed = workers.map_logs(
            partial(_may_hold, self._prefilter, self._scope), logs, all_cores=all_cores
        )
        for hit in self._in_logs(log for log, is_allowed in zip(logs, allowed, strict=True) if is_allowed):
            call = hit.row.call
            key = hash((call.agent, call.id, call.name, call.arguments))
            if call.inherited:
                inherited.setdefault(key, hit)
            else:
                own.add(key)
                yield hit
        yield from (hit for key, hit in inherited.items() if key not in own)

    def _in_logs(self, logs: Iterable[Location]) -> Iterator[Hit]:
        for location in logs:
            with skipping_unreadable(location, self._warn), Log.open(location) as log:
                info = log.read_whole().info()
                for problem in log.index.problems[:1]:
                    self._warn(f"{log.name}: {problem}")
                if self._scope.has_session(info):
                    yield from self._in_log(log, info, location)

    def _in_log(self, log: Log, info: SessionInfo, location: Location) -> Iterator[Hit]:
        for ref in reversed(list(log.index.calls())):
            self.labels.add(ref.label)
            key = None if ref.inherited else ref.identity(info.agent)
            if (key is not None and key in self._found) or not self._is_worth_loading(log, ref):
                continue
            call, wanted = log.load_call(ref), self._text or self._selection.grep
            line = matching_line(call, wanted) if wanted else None
            if line is not None or not wanted:
                self._found.add(key)
                yield Hit(present(call), info, location, ref.position, line)

    def _is_worth_loading(self, log: Log, ref: CallRef) -> bool:
        may_hold = not self._text or may_match(self._prefilter, log, ref)
        return may_hold and self._scope.has_call(ref) and self._selection.takes(log, ref)


def may_match(prefilter: SearchPrefilter, log: Log, ref: CallRef) -> bool:
    return prefilter.allows(b"\n".join([(ref.name or "").encode(), *log.records_of(ref)]))


def line_in_entry(
    log: Log, entry: Ref, text: str, prefilter: SearchPrefilter, *, suspect: bool
) -> str | None:
    """Give the line of an entry that holds a text. With `suspect`, only of a call that looks failed."""
    if not isinstance(entry, CallRef):
        return None if suspect or entry.role == "reasoning" else line_in(log.load_message(entry).text, text)
    if not may_match(prefilter, log, entry):
        return None
    call = log.load_call(entry)
    return None if suspect and not present(call).looks_failed else matching_line(call, text)


def _may_hold(prefilter: SearchPrefilter, scope: Scope, location: Location) -> bool:
    return prefilter.allows_log(location) and scope.may_have(location)
