"""Calls found across sessions, newest first."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from msgspec import Struct, structs

from toolview.cards.row import Row
from toolview.core import exact_json
from toolview.core.model import Role, SessionInfo
from toolview.core.text import encodable
from toolview.core.wire_names import Label
from toolview.logs.index import CallRef, MessageRef, Ref
from toolview.logs.location import Location
from toolview.sessions import workers
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn, skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.search.filters import Selection
from toolview.sessions.search.search_prefilter import SearchPrefilter
from toolview.sessions.search.text_matching import line_in, matching_line
from toolview.sessions.server_aliases import server_aliases


class _Found(Struct, frozen=True):
    session: SessionInfo
    location: Location
    position: int
    line: str | None

    @property
    def path(self) -> str:
        return encodable(str(self.location.path))

    def _place_in_json(self) -> dict[str, object]:
        about: dict[str, Any] = {key: getattr(self.session, key) for key in ("agent", "id", "title", "cwd")}
        return {"session": about | {"path": self.path}, "line": self.line}


class Hit(_Found, frozen=True):
    """A call that was found, and the `line` of it that matches."""

    row: Row

    def to_json(self) -> str:
        """Give the line that `toolview find --json` prints."""
        return exact_json.dumps(self.row.json_fields() | self._place_in_json())

    def _repr_html_(self) -> str:
        return self.row._repr_html_()


class MessageHit(_Found, frozen=True):
    """A prompt or an answer that was found."""

    role: Role

    def to_json(self) -> str:
        return exact_json.dumps({"role": self.role} | self._place_in_json())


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
        self._wanted = text or selection.grep
        # Prompts and answers have no server, tool or state.
        self._takes_messages = messages and not structs.replace(selection, grep=None).narrows
        self._as_counted = as_counted
        self._prefilter = SearchPrefilter(text)
        self._taken: set[int | None] = set()
        self.labels: set[Label] = set()
        """The tools that were called in the logs that were read."""

    def hits(self, logs: list[Location], *, all_cores: bool = False) -> Iterator[Hit | MessageHit]:
        """Give each call once. An inherited copy comes last, and only if its original was not found."""
        own: set[int] = set()
        inherited: dict[int, Hit] = {}
        allowed = workers.map_logs(
            partial(_may_hold, self._prefilter, self._scope), logs, all_cores=all_cores
        )
        for hit in self._in_logs(log for log, is_allowed in zip(logs, allowed, strict=True) if is_allowed):
            if isinstance(hit, MessageHit):
                yield hit
                continue
            call = hit.row.call
            key = hash((call.agent, call.id, call.name, call.arguments))
            if not call.inherited:
                own.add(key)
                yield hit
            elif not self._as_counted:
                inherited.setdefault(key, hit)
        yield from (hit for key, hit in inherited.items() if key not in own)

    def _in_logs(self, logs: Iterable[Location]) -> Iterator[Hit | MessageHit]:
        for location in logs:
            with skipping_unreadable(location, self._warn), Log.open(location) as log:
                info = log.read_whole().info()
                for problem in log.index.problems[:1]:
                    self._warn(f"{log.name}: {problem}")
                if self._scope.has_session(info):
                    yield from self._in_log(log, info, location)
                if log.source.was_replaced():
                    self._warn(f"{log.name} was rewritten while it was being read, so hits may be missing")

    def _in_log(self, log: Log, info: SessionInfo, location: Location) -> Iterator[Hit | MessageHit]:
        # A message has no time of its own, and goes by the next call's.
        is_in_time = True
        passed_over: list[int | None] = []
        for entry in reversed(log.index.entries):
            if isinstance(entry, MessageRef):
                if is_in_time and (line := self._line_in_message(log, entry)) is not None:
                    yield MessageHit(info, location, entry.position, line, entry.role)
                continue
            is_in_time = self._scope.has_call(entry)
            self.labels.add(entry.label)
            key = None if entry.inherited else entry.identity(info.agent)
            if key is not None and key in self._taken:
                continue
            passed_over.append(key)
            if is_in_time and (hit := self._hit(log, entry, info, location)):
                self._taken.add(key)
                yield hit
        if self._as_counted:
            self._taken.update(passed_over)

    def _hit(self, log: Log, ref: CallRef, info: SessionInfo, location: Location) -> Hit | None:
        may_hold = not self._text or may_match(self._prefilter, log, ref)
        if not (may_hold and self._selection.takes(log, ref)):
            return None
        call = log.load_call(ref)
        line = matching_line(call, self._wanted) if self._wanted else None
        if self._wanted and line is None:
            return None
        return Hit(info, location, ref.position, line, present(call))

    def _line_in_message(self, log: Log, message: MessageRef) -> str | None:
        if not (self._takes_messages and self._wanted) or message.inherited or message.role == "reasoning":
            return None
        text, grep = log.load_message(message).text, self._selection.grep
        return line_in(text, self._wanted) if grep is None or grep.search(text) else None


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
