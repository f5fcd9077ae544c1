"""The spans of a file: where each lies, which is whose parent, and to which session it belongs."""

import threading
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from msgspec import Raw, Struct

from toolview.agents.otel.conventions import SpanRole, conversation_of, role_of
from toolview.agents.otel.otlp import Attributes, Span, spans_in
from toolview.logs.record_source import Place, RecordSource
from toolview.logs.records import DamagedRecord

_KEPT_RECORDS = 8
_MOST_ANCESTORS = 1000


class SpanRef(Struct, gc=False):
    trace: "Trace"
    id: str
    parent: str | None
    role: SpanRole | None
    conversation: str | None
    start_ns: int
    end_ns: int
    record: Place
    place_in_record: int
    arrival: int

    def ancestors(self) -> Iterator["SpanRef"]:
        """Give those that have arrived, the nearest first. A damaged file may have a circle of them."""
        span: SpanRef | None = self
        for _ in range(_MOST_ANCESTORS):
            if span is None or (span := self.trace.spans.get(span.parent or "")) is None or span is self:
                return
            yield span

    @property
    def outermost(self) -> "SpanRef":
        return [self, *self.ancestors()][-1]

    @property
    def session(self) -> str:
        """Its conversation, or else its trace. A subagent's own conversation is part of its caller's."""
        line = [self, *self.ancestors()]
        is_whole = line[-1].parent is None or line[-1].role == "agent"
        named = [span.conversation for span in line if span.conversation and is_whole]
        return named[-1] if named else self.trace.conversation or self.trace.id


class Trace:
    def __init__(self, trace_id: str) -> None:
        self.id = trace_id
        self.spans: dict[str, SpanRef] = {}
        self._first_of_a_conversation: SpanRef | None = None

    @property
    def conversation(self) -> str | None:
        first = self._first_of_a_conversation
        return first.conversation if first else None

    def add(self, span: SpanRef) -> None:
        self.spans[span.id] = span
        first = self._first_of_a_conversation
        if span.conversation and (first is None or span.start_ns < first.start_ns):
            self._first_of_a_conversation = span


class TraceIndex:
    """Several sessions of one file share it, each from its own thread."""

    def __init__(self, source: RecordSource) -> None:
        self.source = source
        self.arrived: list[SpanRef] = []
        """In the order of the file. A span that was sent again is there once."""
        self.problems: list[str] = []
        self._traces: dict[str, Trace] = {}
        self._traces_that_name: dict[str, set[Trace]] = {}
        self._lock = threading.Lock()
        self._spans_at = lru_cache(_KEPT_RECORDS)(self._split)

    def __del__(self) -> None:
        self.source.close()

    def refresh(self) -> None:
        with self._lock:
            while True:
                for record, place in self.source.advance(self.problems.append):
                    self._add_all(record, place)
                if self.source.at_end:
                    return

    def spans_of(self, session: str | None, arrivals: range) -> list[SpanRef]:
        """Give those of some arrivals that belong to a session. With no `session`, all do."""
        if session is None or not arrivals:
            return self.arrived[arrivals.start : arrivals.stop]
        with self._lock:
            traces = self._traces_that_name.get(session, ())
            spans = [span for trace in traces for span in trace.spans.values() if span.arrival in arrivals]
        # A trace's conversation may be named only by its last span.
        own = [span for span in spans if session in (span.trace.id, span.session)]
        return sorted(own, key=attrgetter("arrival"))

    def load(self, span: SpanRef) -> Span:
        """Raises DamagedRecord if the file has been rewritten."""
        try:
            return Span(*self._spans_at(span.record)[span.place_in_record])
        except IndexError:
            raise DamagedRecord("the span is no longer there") from None

    def _split(self, place: Place) -> list[tuple[Raw, Attributes]]:
        return list(spans_in(self.source.fetch(place)))

    def _add_all(self, record: bytes, place: Place) -> None:
        try:
            spans = list(spans_in(record)) if record.strip() else []
        except DamagedRecord as cause:
            self.problems.append(f"{self.source.where}: skipped a damaged record ({cause})")
            return
        for number, (source, resource) in enumerate(spans):
            try:
                self._add(Span(source, resource), place, number)
            except DamagedRecord as cause:
                self.problems.append(f"{self.source.where}: skipped a damaged span ({cause})")

    def _add(self, span: Span, record: Place, number: int) -> None:
        trace = self._traces.get(span.trace) or self._traces.setdefault(span.trace, Trace(span.trace))
        if span.id in trace.spans:
            return
        role = role_of(span.name, span.attributes)
        # A web server's span may have a `session.id` of its own.
        conversation = conversation_of(span.attributes) if role else None
        ref = SpanRef(
            trace,
            span.id,
            span.parent,
            role,
            conversation,
            span.start_ns,
            span.end_ns,
            record,
            number,
            len(self.arrived),
        )
        trace.add(ref)
        for name in filter(None, [conversation, trace.id]):
            self._traces_that_name.setdefault(name, set()).add(trace)
        self.arrived.append(ref)
