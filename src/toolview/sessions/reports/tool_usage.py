"""What each server and tool has done and cost, in one session or over many."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Self

import msgspec
from msgspec import Struct

from toolview.core import times
from toolview.core.text import encodable
from toolview.core.token_estimates import NOTHING_YET, Estimate
from toolview.core.wire_names import Label
from toolview.logs.location import Location
from toolview.sessions import workers
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn, skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.reports.counts_cache import CountsCache
from toolview.sessions.reports.repeats import find_repeats, measure_calls
from toolview.sessions.reports.tool_totals import (
    CountedCall,
    OwnTimes,
    Totals,
    group_by_server,
    would_be_listed,
)
from toolview.sessions.server_aliases import server_aliases
from toolview.sessions.tool_groups import group_of

# Each time zone is a whole number of these from UTC.
_QUARTER_HOUR_MS = 15 * 60 * 1000


class UsedCall(CountedCall):
    """A counted call, with what this report adds."""

    number: int
    position: int
    identity: int | None
    started_ms: int | None
    result_bytes: int
    estimate: Estimate
    would_be_listed: bool
    is_a_repeat: bool
    fails_again: bool


class _Offer(Struct, array_like=True):
    name: str
    label: Label
    group: str
    definition_tokens: int | None


class _LogUsage(Struct):
    session_id: str | None = None
    calls: list[UsedCall] = []
    offers: list[_Offer] = []
    problems: list[str] = []


_UNPACK = msgspec.json.Decoder(_LogUsage)


class PlacedCall(NamedTuple):
    """`session` is the place of the call's log among those of the report."""

    call: UsedCall
    session: int
    session_id: str | None

    @property
    def tokens(self) -> int:
        return self.call.estimate.tokens or 0


@dataclass
class Usage(Totals):
    """A server's `definitions` are those of one session, which offered the tools that are `measured`."""

    result_bytes: int = 0
    results: Estimate = NOTHING_YET
    definitions: Estimate = NOTHING_YET
    measured: bool = False
    repeated: int = 0
    last_used_ms: int | None = None
    durations: list[int] = field(default_factory=list)
    sessions: set[int] = field(default_factory=set)

    def add(self, call: UsedCall, session: int) -> None:
        self.count(call)
        self.result_bytes += call.result_bytes
        self.results = self.results.plus(call.estimate)
        self.repeated += call.is_a_repeat
        self.sessions.add(session)
        self._note_use(call.started_ms)
        if call.own_ms is not None:
            self.durations.append(call.own_ms)

    def include(self, tool: Self) -> None:
        super().include(tool)
        self.result_bytes += tool.result_bytes
        self.results = self.results.plus(tool.results)
        self.definitions = self.definitions.plus(tool.definitions)
        self.repeated += tool.repeated
        self.sessions |= tool.sessions
        self._note_use(tool.last_used_ms)
        self.durations += tool.durations

    def _note_use(self, time_ms: int | None) -> None:
        if time_ms is not None:
            self.last_used_ms = max(time_ms, self.last_used_ms or 0)

    @property
    def result_tokens(self) -> int | None:
        return self.results.tokens

    @property
    def definition_tokens(self) -> int | None:
        return self.definitions.tokens

    @property
    def p95_ms(self) -> int | None:
        return sorted(self.durations)[math.ceil(0.95 * len(self.durations)) - 1] if self.durations else None

    def as_json(self) -> dict[str, object]:
        return super().as_json() | {
            "sessions": len(self.sessions),
            "resultBytes": self.result_bytes,
            "p95Ms": self.p95_ms,
            "lastUsed": times.iso(self.last_used_ms),
            "resultTokens": self.result_tokens if self.called else 0,
            "resultTokensAtLeast": self.results.is_lower_bound,
            "definitionTokens": self.definition_tokens,
            "repeated": self.repeated,
        }


Order = Callable[[Usage], tuple[object, ...]]
ORDERS: dict[str, Order] = {
    "tokens": lambda usage: (-(usage.result_tokens or 0) - (usage.definition_tokens or 0), -usage.called),
    "results": lambda usage: (-(usage.result_tokens or 0), -usage.called),
    "definitions": lambda usage: (-(usage.definition_tokens or 0), -usage.called),
    "calls": lambda usage: (-usage.called,),
    "failures": lambda usage: (-usage.failed, -usage.called),
    "time": lambda usage: (-usage.total_ms, -usage.called),
    "name": lambda usage: (),
}


class UsageReport:
    def __init__(self, keeps: Callable[[str], bool] = lambda group: True) -> None:
        """Start a report on the groups of tools that `keeps` takes."""
        self.largest: PlacedCall | None = None
        self.repeats: list[PlacedCall] = []
        self.repeated_failures: list[PlacedCall] = []
        self.all_groups: set[str] = set()
        self.all_result_tokens = 0
        self._keeps = keeps
        self._tools: dict[tuple[str | None, ...], Usage] = {}
        self._measured: dict[str, tuple[int, list[Usage]]] = {}
        self._seen: set[int | None] = set()
        self._by_quarter_hour: Counter[tuple[int, bool]] = Counter()

    def add_log(self, log: Log) -> None:
        self._add(_usage_in(log, Scope()), 0, has_copies=False)

    def add_logs(
        self,
        logs: list[Location],
        scope: Scope,
        warn: Warn,
        *,
        all_cores: bool = False,
        check: Callable[[], object] = lambda: None,
    ) -> None:
        """Count logs, the newest first. A call that several have is counted once. `check` may raise."""
        # A fault in the settings would be one in every log.
        server_aliases()
        cache = CountsCache("usage", wanted=not scope.limits_time)
        packed = workers.map_logs(
            partial(_packed, scope, cache), logs, all_cores=all_cores, size=Location.file_size
        )
        for session, read in enumerate(map(_UNPACK.decode, packed)):
            check()
            for problem in read.problems:
                warn(problem)
            self._add(read, session, has_copies=True)

    def by_server(self, order: Order) -> list[tuple[Usage, list[Usage]]]:
        def key(usage: Usage) -> tuple[object, ...]:
            return *order(usage), usage.group.lower(), usage.tool or ""

        return sorted(group_by_server(sorted(self._tools.values(), key=key)), key=lambda group: key(group[0]))

    def by_day(self) -> dict[str, Counter[bool]]:
        """Count the calls of each local day, by whether they failed."""
        days: dict[str, Counter[bool]] = {}
        for (start_ms, failed), calls in sorted(self._by_quarter_hour.items()):
            days.setdefault(times.local(start_ms, "%Y-%m-%d"), Counter())[failed] += calls
        return days

    def _add(self, read: _LogUsage, session: int, *, has_copies: bool) -> None:
        offered: dict[str, list[tuple[Usage, int | None]]] = {}
        for offer in read.offers:
            if usage := self._usage_of(offer, has_copies):
                usage.offered = 1
                offered.setdefault(offer.group, []).append((usage, offer.definition_tokens))
        for group, tools in offered.items():
            self._measure_definitions(group, tools)
        for call in read.calls:
            if has_copies and call.identity is not None and call.identity in self._seen:
                continue
            self._seen.add(call.identity)
            self.all_result_tokens += call.estimate.tokens or 0
            if usage := self._usage_of(call, has_copies):
                if usage.offered is None and call.would_be_listed and not has_copies:
                    usage.offered = 0
                usage.add(call, session)
                self._note(PlacedCall(call, session, read.session_id))

    def _measure_definitions(self, group: str, tools: list[tuple[Usage, int | None]]) -> None:
        """Take a server's definitions from this session, unless a newer one tells as much of them."""
        rank = _how_much_is_told([tokens for _, tokens in tools])
        best_rank, earlier = self._measured.get(group, (0, []))
        if rank <= best_rank:
            return
        for usage in earlier:
            usage.definitions, usage.measured = NOTHING_YET, False
        for usage, tokens in tools:
            usage.definitions = usage.definitions.plus(Estimate(tokens, lacks_a_part=tokens is None))
            usage.measured = True
        self._measured[group] = rank, [usage for usage, _ in tools]

    def _note(self, placed: PlacedCall) -> None:
        call = placed.call
        if call.started_ms is not None:
            self._by_quarter_hour[call.started_ms - call.started_ms % _QUARTER_HOUR_MS, call.failed] += 1
        if placed.tokens > (self.largest.tokens if self.largest else 0):
            self.largest = placed
        if call.fails_again:
            self.repeated_failures.append(placed)
        elif call.is_a_repeat:
            self.repeats.append(placed)

    def _usage_of(self, tool: UsedCall | _Offer, is_among_sessions: bool) -> Usage | None:
        # Agents spell one tool's wire name differently. In one session, two wire names are two tools.
        key = tool.group, tool.label.tool, None if is_among_sessions else tool.name
        self.all_groups.add(tool.group)
        if key not in self._tools and self._keeps(tool.group):
            self._tools[key] = Usage(tool.group, tool.name, *tool.label)
        return self._tools.get(key)


def _how_much_is_told(definition_tokens: list[int | None]) -> int:
    """Rank a session's offer: it has definitions, or only defers them, or names tools and no more."""
    if any(definition_tokens):
        return 3
    return 2 if 0 in definition_tokens else 1


def _packed(scope: Scope, cache: CountsCache, location: Location) -> bytes:
    if not scope.may_have(location):
        return msgspec.json.encode(_LogUsage())
    return cache.counts(location, partial(_read_packed, scope, location))


def _read_packed(scope: Scope, location: Location) -> tuple[bytes, bool]:
    """Read a log for another process. Pickling as many values would take far longer."""
    read = _LogUsage()
    problems: list[str] = []
    with skipping_unreadable(location, problems.append), Log.open(location) as log:
        read = _usage_in(log.read_whole(), scope)
        problems += [encodable(f"{location}: {problem}") for problem in log.index.problems[:1]]
    read.problems = problems
    # A problem may pass, and its message may quote the log, so such counts are not kept.
    return msgspec.json.encode(read), not problems


def _usage_in(log: Log, scope: Scope) -> _LogUsage:
    index, agent = log.index, log.index.info.agent
    own_times, measured = OwnTimes(index.calls()), measure_calls(log)
    repeats = find_repeats(log, measured)
    exact = {call.ref.position for repeat in repeats for call in repeat.identical}
    again = {call.ref.position for repeat in repeats for call in repeat.calls[1:] if call.ref.failed}
    calls = [
        UsedCall(
            name=ref.name,
            label=ref.label,
            group=group_of(ref.label, agent),
            failed=ref.failed,
            own_ms=own_times.of(ref),
            number=ref.number,
            position=ref.position,
            identity=ref.identity(agent),
            started_ms=ref.started_ms,
            result_bytes=result_bytes,
            estimate=estimate,
            would_be_listed=would_be_listed(ref, index),
            is_a_repeat=ref.position in exact,
            fails_again=ref.position in again,
        )
        for ref, estimate, result_bytes, _ in measured
        if scope.has_call(ref)
    ]
    # A session outside the scope's time may have been offered other tools.
    if not calls and (measured or not scope.was_written_in_time(log.location)):
        return _LogUsage(index.info.id)
    offers = [
        _Offer(name, label, group_of(label, agent), log.definition_tokens(name))
        for name, label in index.offered.items()
    ]
    return _LogUsage(index.info.id, calls, offers)
