"""How each server and tool has done, over many sessions."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial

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
from toolview.sessions.reports.tool_totals import own_times

# Each time zone is a whole number of these from UTC.
_QUARTER_HOUR_MS = 15 * 60 * 1000


class _Made(Struct, array_like=True, gc=False):
    """As much of a call as the totals need."""

    identity: int | None
    name: str | None
    label: Label
    failed: bool
    started_ms: int | None
    duration_ms: int | None
    result_bytes: int


class _Read(Struct):
    calls: list[_Made] = []
    offered: dict[str, Label] = {}
    problems: list[str] = []


_UNPACK = msgspec.json.Decoder(_Read)


@dataclass
class Health:
    """The totals of one tool, or of all the tools of a server."""

    name: str | None
    server: str | None
    tool: str | None
    offered: bool = False
    called: int = 0
    failed: int = 0
    result_bytes: int = 0
    last_used_ms: int | None = None
    durations: list[int] = field(default_factory=list)
    sessions: set[int] = field(default_factory=set)

    def add(self, call: _Made, session: int) -> None:
        self.called += 1
        self.failed += call.failed
        self.result_bytes += call.result_bytes
        self.sessions.add(session)
        if call.duration_ms is not None:
            self.durations.append(call.duration_ms)
        if call.started_ms is not None:
            self.last_used_ms = max(call.started_ms, self.last_used_ms or 0)

    @property
    def p95_ms(self) -> int | None:
        return sorted(self.durations)[math.ceil(0.95 * len(self.durations)) - 1] if self.durations else None

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "server": self.server,
            "tool": self.tool,
            "offered": self.offered or None,
            "called": self.called,
            "failed": self.failed,
            "durationMs": sum(self.durations) if self.durations else None,
            "sessions": len(self.sessions),
            "resultBytes": self.result_bytes,
            "p95Ms": self.p95_ms,
            "lastUsed": times.iso(self.last_used_ms),
        }


class Survey:
    def __init__(self, logs: list[Location], scope: Scope, warn: Warn, *, all_cores: bool = False) -> None:
        self._servers: dict[str | None, Health] = {}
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
        tools = _worst_first(self._tools.values())
        servers = sorted(_worst_first(self._servers.values()), key=lambda server: server.server is None)
        return [(server, [tool for tool in tools if tool.server == server.server]) for server in servers]

    def by_day(self) -> dict[str, Counter[bool]]:
        """Count the calls of each local day, by whether they failed."""
        days: dict[str, Counter[bool]] = {}
        for (start_ms, failed), calls in sorted(self._by_quarter_hour.items()):
            days.setdefault(times.local(start_ms, "%Y-%m-%d"), Counter())[failed] += calls
        return days

    def _add(self, read: _Read, session: int) -> None:
        for name, label in read.offered.items():
            for totals in self._totals_of(name, label):
                totals.offered = True
        for call in read.calls:
            if call.identity is not None and call.identity in self._seen:
                continue
            self._seen.add(call.identity)
            for totals in self._totals_of(call.name, call.label):
                totals.add(call, session)
            if call.started_ms is not None:
                self._by_quarter_hour[call.started_ms - call.started_ms % _QUARTER_HOUR_MS, call.failed] += 1

    def _totals_of(self, name: str | None, label: Label) -> tuple[Health, Health]:
        if label not in self._tools:
            self._tools[label] = Health(name, *label)
            self._servers.setdefault(label.server, Health(None, label.server, None))
        return self._servers[label.server], self._tools[label]


def _worst_first(totals: Iterable[Health]) -> list[Health]:
    return sorted(totals, key=lambda each: (-each.failed, -each.called, each.server or "", each.tool or ""))


def _read_packed(scope: Scope, location: Location) -> bytes:
    """Read a log for another process. Pickling as many values would take far longer."""
    return msgspec.json.encode(_read(scope, location))


def _read(scope: Scope, location: Location) -> _Read:
    read = _Read()
    if not scope.may_have(location):
        return read
    with skipping_unreadable(location, read.problems.append), Log.open(location) as log:
        index = log.read_whole().index
        durations = own_times(index)
        read.calls = [
            _Made(
                call.identity(index.info.agent),
                call.name,
                call.label,
                call.failed,
                call.started_ms,
                durations.get(call.position),
                log.result_bytes(call),
            )
            for call in index.calls()
            if not call.inherited and scope.has_call(call)
        ]
        read.offered = index.offered
        read.problems += [encodable(f"{location}: {problem}") for problem in index.problems[:1]]
    return read
