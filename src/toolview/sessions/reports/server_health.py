"""How each server and tool has done, over many sessions."""

import math
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from typing import Self

import msgspec
from msgspec import Struct

from toolview.core import times
from toolview.core.text import encodable
from toolview.core.wire_names import Label
from toolview.logs.location import Location
from toolview.sessions import workers
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn, skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.reports.tool_totals import CountedCall, OwnTimes, Totals, group_by_server

# Each time zone is a whole number of these from UTC.
_QUARTER_HOUR_MS = 15 * 60 * 1000


class _DatedCall(CountedCall):
    """A counted call, with what the totals over many sessions add."""

    identity: int | None
    started_ms: int | None
    result_bytes: int


class _LogCalls(Struct):
    calls: list[_DatedCall] = []
    offered: dict[str, Label] = {}
    problems: list[str] = []


_UNPACK = msgspec.json.Decoder(_LogCalls)


@dataclass
class Health(Totals):
    result_bytes: int = 0
    last_used_ms: int | None = None
    durations: list[int] = field(default_factory=list)
    sessions: set[int] = field(default_factory=set)

    def add(self, call: _DatedCall, session: int) -> None:
        self.count(call)
        self.result_bytes += call.result_bytes
        self.sessions.add(session)
        self._note_use(call.started_ms)
        if call.own_ms is not None:
            self.durations.append(call.own_ms)

    def include(self, tool: Self) -> None:
        super().include(tool)
        self.result_bytes += tool.result_bytes
        self.sessions |= tool.sessions
        self._note_use(tool.last_used_ms)
        self.durations += tool.durations

    def _note_use(self, time_ms: int | None) -> None:
        if time_ms is not None:
            self.last_used_ms = max(time_ms, self.last_used_ms or 0)

    @property
    def p95_ms(self) -> int | None:
        return sorted(self.durations)[math.ceil(0.95 * len(self.durations)) - 1] if self.durations else None

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {
            "sessions": len(self.sessions),
            "resultBytes": self.result_bytes,
            "p95Ms": self.p95_ms,
            "lastUsed": times.iso(self.last_used_ms),
        }


class HealthReport:
    def __init__(self, logs: list[Location], scope: Scope, warn: Warn, *, all_cores: bool = False) -> None:
        self._tools: dict[Label, Health] = {}
        self._seen: set[int | None] = set()
        self._by_quarter_hour: Counter[tuple[int, bool]] = Counter()
        packed = workers.map_logs(partial(_read_packed, scope), logs, all_cores=all_cores)
        for session, read in enumerate(map(_UNPACK.decode, packed)):
            for problem in read.problems:
                warn(problem)
            self._add(read, session)

    def by_server(self) -> list[tuple[Health, list[Health]]]:
        """Give each server with its tools. What failed most comes first, and the agents' own tools last."""
        servers = group_by_server(sorted(self._tools.values(), key=_worst_first))
        return sorted(servers, key=lambda group: (group[0].server is None, _worst_first(group[0])))

    def by_day(self) -> dict[str, Counter[bool]]:
        """Count the calls of each local day, by whether they failed."""
        days: dict[str, Counter[bool]] = {}
        for (start_ms, failed), calls in sorted(self._by_quarter_hour.items()):
            days.setdefault(times.local(start_ms, "%Y-%m-%d"), Counter())[failed] += calls
        return days

    def _add(self, read: _LogCalls, session: int) -> None:
        for name, label in read.offered.items():
            self._totals_of(name, label).offered = 1
        for call in read.calls:
            if call.identity is not None and call.identity in self._seen:
                continue
            self._seen.add(call.identity)
            self._totals_of(call.name, call.label).add(call, session)
            if call.started_ms is not None:
                self._by_quarter_hour[call.started_ms - call.started_ms % _QUARTER_HOUR_MS, call.failed] += 1

    def _totals_of(self, name: str | None, label: Label) -> Health:
        if label not in self._tools:
            self._tools[label] = Health(name, *label)
        return self._tools[label]


def _worst_first(totals: Health) -> tuple[int, int, str, str]:
    return -totals.failed, -totals.called, totals.server or "", totals.tool or ""


def _read_packed(scope: Scope, location: Location) -> bytes:
    """Read a log for another process. Pickling as many values would take far longer."""
    return msgspec.json.encode(_read(scope, location))


def _read(scope: Scope, location: Location) -> _LogCalls:
    read = _LogCalls()
    if not scope.may_have(location):
        return read
    with skipping_unreadable(location, read.problems.append), Log.open(location) as log:
        index = log.read_whole().index
        own_times = OwnTimes(index.calls())
        read.calls = [
            _DatedCall(
                label=call.label,
                failed=call.failed,
                own_ms=own_times.of(call),
                identity=call.identity(index.info.agent),
                name=call.name,
                started_ms=call.started_ms,
                result_bytes=log.result_bytes(call),
            )
            for call in index.calls()
            if not call.inherited and scope.has_call(call)
        ]
        read.offered = index.offered
        read.problems += [encodable(f"{location}: {problem}") for problem in index.problems[:1]]
    return read
