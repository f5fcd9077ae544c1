"""Turns a session's spans into steps: prompts, answers and calls, in the order of their starts.

A span is written when it ends, so in a growing file a child comes before its parent.
"""

from collections.abc import Callable

from toolview.agents.otel.model_spans import ModelSpan, Part
from toolview.agents.otel.otlp import Span
from toolview.agents.otel.steps import Request, Step, Words
from toolview.agents.otel.tool_spans import ToolSpan, server_named_in_a_handshake
from toolview.agents.otel.trace_index import SpanRef, Trace
from toolview.agents.otel.traced_call import TracedCall

_Key = tuple[Trace, str | None]
"""A span, by its trace and its id."""


class Conversation:
    def __init__(self, load: Callable[[SpanRef], Span]) -> None:
        self._load = load
        self._entries: list[Step | TracedCall] = []
        self._changed: dict[int, None] = {}
        self._call_of: dict[_Key, TracedCall] = {}
        self._waiting: dict[TracedCall, SpanRef] = {}
        """The calls that the model has asked for and that have no result, each with the model's span."""
        self._without_content: dict[str | None, TracedCall] = {}
        self._orphans: dict[_Key, list[TracedCall]] = {}
        """The calls at the top, by the first of their ancestors that has not arrived."""
        self._read_requests: set[_Key] = set()
        self._holds_a_request: set[_Key] = set()
        self._held_back: list[SpanRef] = []
        self._offered: set[str] = set()
        self._last_prompt: list[str] = []

    def take(self, spans: list[SpanRef], *, is_growing: bool) -> None:
        """With `is_growing`, a span that may be a subagent's waits until its ancestors have said whose."""
        for span in spans:
            self._hand_orphans_to(span)
        spans, self._held_back = sorted([*self._held_back, *spans], key=_order), []
        for span in spans:
            if span.role not in ("model", "tool", "handshake") or _key(span) in self._call_of:
                continue
            if is_growing and self._may_be_inside_a_call(span):
                self._held_back.append(span)
            else:
                self._read(span)
        self._stop_abandoned_calls()

    def changes(self) -> list[tuple[int, Step]]:
        """Give the steps that are new or have changed, each with its place."""
        entries = [(place, self._entries[place]) for place in sorted(self._changed)]
        self._changed.clear()
        return [(place, each.step() if isinstance(each, TracedCall) else each) for place, each in entries]

    def _read(self, ref: SpanRef) -> None:
        span, caller = self._load(ref), self._caller_of(ref)
        if ref.role == "model":
            self._read_request(ref, ModelSpan(span), caller)
        elif ref.role == "tool":
            self._read_tool(ref, ToolSpan(span), caller)
        elif caller and (_key(ref)[0], ref.parent) in self._call_of:
            caller.greeted_server = server_named_in_a_handshake(span)
            self._changed[caller.place] = None

    def _caller_of(self, span: SpanRef) -> TracedCall | None:
        return next(filter(None, (self._call_of.get(_key(each)) for each in span.ancestors())), None)

    def _may_be_inside_a_call(self, ref: SpanRef) -> bool:
        if ref.outermost.parent is None or self._caller_of(ref):
            return False
        running = [call for call, asker in self._waiting.items() if asker.trace is ref.trace]
        if not running or ref.role == "handshake":
            return bool(running)
        if ref.role == "tool":
            span = ToolSpan(self._load(ref))
            # A subagent may call the same tool, so a span with no id waits while other spans do.
            is_a_framework_span = not span.is_of_mcp and (span.id or not self._held_back)
            return not (is_a_framework_span and any(call.is_asked_for(span) for call in running))
        answered = {part.id for part in ModelSpan(self._load(ref)).new_input if part.kind == "result"}
        return not any(call.request and call.request.id in answered for call in running)

    def _read_request(self, ref: SpanRef, span: ModelSpan, caller: TracedCall | None) -> None:
        # A framework and the model's own client may each trace the same request.
        parent = ref.trace, ref.parent
        is_a_copy = parent in self._read_requests or _key(ref) in self._holds_a_request
        self._read_requests.add(_key(ref))
        self._holds_a_request.add(parent)
        if is_a_copy:
            return
        tools = [tool for tool in span.offered_tools if tool["name"] not in self._offered]
        self._offered.update(tool["name"] for tool in tools)
        self._add(Request((span.tokens.input, span.tokens.cached, span.tokens.output), tools))
        for part in span.new_input:
            if part.kind == "result":
                self._read_response(part)
        if caller is None:
            self._read_prompt(span)
        for number, part in enumerate(span.output):
            if part.kind == "call":
                call = self._new_call(f"{ref.id}-{number}", caller)
                call.request, call.asked_ns = part, span.end_ns
                self._waiting[call] = ref
            elif part.kind == "result":
                self._read_response(part)
            elif part.content and caller is None:
                self._add(Words(part.kind, part.content))

    def _read_prompt(self, span: ModelSpan) -> None:
        prompt = [part.content for part in span.new_input if part.kind == "user" and part.content]
        # A request that failed is sent again.
        for text in prompt if prompt != self._last_prompt else ():
            self._add(Words("user", text))
        self._last_prompt = [] if span.output else prompt

    def _read_response(self, part: Part) -> None:
        def is_answered_by_it(call: TracedCall) -> bool:
            assert call.request is not None
            return call.request.id == part.id if part.id else part.name in (None, call.request.name)

        call = next(filter(is_answered_by_it, self._waiting), None) or self._without_content.pop(
            part.id, None
        )
        if call:
            self._waiting.pop(call, None)
            call.response = part
            self._changed[call.place] = None

    def _read_tool(self, ref: SpanRef, span: ToolSpan, caller: TracedCall | None) -> None:
        if caller and _is_the_same_call(caller, span) and not _has_an_agent_above(ref):
            call = caller
        else:
            call = self._request_for(span, caller) or self._new_call(ref.id, caller)
            if caller is None and (missing := ref.outermost.parent):
                self._orphans.setdefault((ref.trace, missing), []).append(call)
        call.spans.append(span)
        self._call_of[_key(ref)] = call
        self._changed[call.place] = None
        if span.answer is None and call.request and call.request.id:
            self._without_content[call.request.id] = call

    def _request_for(self, span: ToolSpan, caller: TracedCall | None) -> TracedCall | None:
        asked = [
            call for call in self._waiting if call.is_asked_for(span) and (span.id or call.parent is caller)
        ]
        call = next((each for each in asked if each.has_the_arguments_of(span)), asked[0] if asked else None)
        if call:
            del self._waiting[call]
        return call

    def _hand_orphans_to(self, ref: SpanRef) -> None:
        """Tell the calls that are already shown of an ancestor that has now arrived."""
        orphans = self._orphans.pop(_key(ref), [])
        above = (
            next((each for each in (ref, *ref.ancestors()) if each.role == "tool"), None) if orphans else None
        )
        if orphans and above is None and (missing := ref.outermost.parent):
            self._orphans.setdefault((ref.trace, missing), []).extend(orphans)
        if above is None:
            return
        if _key(above) not in self._call_of:
            span = ToolSpan(self._load(above))
            own = next((call for call in orphans if above is ref and _wraps(span, call.spans[0])), None)
            if own is None:
                self._read_tool(above, span, self._caller_of(above))
            else:
                own.spans.insert(0, span)
                self._call_of[_key(above)] = own
                self._orphans.setdefault((ref.trace, above.outermost.parent), []).append(own)
        caller = self._call_of[_key(above)]
        for call in orphans:
            call.parent = call.parent if call is caller else caller
            self._changed[call.place] = None

    def _stop_abandoned_calls(self) -> None:
        for call, asker in self._waiting.items():
            has_ended = any(each.role == "agent" or each.parent is None for each in asker.ancestors())
            if has_ended and not call.is_abandoned:
                call.is_abandoned = True
                self._changed[call.place] = None

    def _new_call(self, stand_in_id: str, caller: TracedCall | None) -> TracedCall:
        self._add(call := TracedCall(len(self._entries), stand_in_id, caller))
        return call

    def _add(self, entry: Step | TracedCall) -> None:
        self._changed[len(self._entries)] = None
        self._entries.append(entry)


def _key(span: SpanRef) -> _Key:
    return span.trace, span.id


def _order(span: SpanRef) -> tuple[int, int]:
    """A child comes after its parent, also where its own machine's clock is behind."""
    line = [span, *span.ancestors()]
    return max(each.start_ns for each in line), len(line)


def _is_the_same_call(call: TracedCall, inner: ToolSpan) -> bool:
    return any(_wraps(outer, inner) for outer in call.spans)


def _wraps(outer: ToolSpan, inner: ToolSpan) -> bool:
    if inner.id and outer.id:
        return inner.id == outer.id
    # A framework may put its name for the server before the tool's own.
    return inner.is_of_mcp and (outer.name or "").endswith(inner.name or "")


def _has_an_agent_above(span: SpanRef) -> bool:
    """Say whether an agent runs between a span and the nearest call above it."""
    return next((each.role for each in span.ancestors() if each.role in ("agent", "tool")), None) == "agent"
