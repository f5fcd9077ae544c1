"""One call, put together from all the spans that tell of it."""

from dataclasses import dataclass, field

from msgspec import Raw

from toolview.agents.otel.model_spans import Part
from toolview.agents.otel.steps import CallStep
from toolview.agents.otel.tool_spans import Answer, ToolSpan, answer_of
from toolview.core import exact_json
from toolview.core.model import State
from toolview.logs.records import NOTHING, value_of

_NS_IN_A_MS = 1_000_000
_OUTPUT_TOOL = "final_result"
"""Pydantic AI's model gives a structured answer as a call of this tool, which ends the run with no span."""
_STATE_BY_START: dict[str, State] = {
    "Unknown tool name: ": "error",
    "The tool call was denied.": "denied",
}
"""Pydantic AI's words for a call that it did not run. A model's span has no flag for that."""


@dataclass(eq=False)
class TracedCall:
    """`spans` start with the framework's own, and go on to an MCP client's and its server's."""

    place: int
    stand_in_id: str
    parent: "TracedCall | None"
    request: Part | None = None
    asked_ns: int = 0
    spans: list[ToolSpan] = field(default_factory=list)
    response: Part | None = None
    """The result as the model's next request has it."""
    greeted_server: str | None = None
    is_abandoned: bool = False

    @property
    def is_answered(self) -> bool:
        return bool(self.spans or self.response)

    def is_asked_for(self, span: ToolSpan) -> bool:
        assert self.request is not None
        if span.id and self.request.id:
            return span.id == self.request.id
        return span.name == self.request.name and not self.is_abandoned

    def has_the_arguments_of(self, span: ToolSpan) -> bool:
        asked = self.request.content if self.request else None
        return bool(asked and span.arguments) and _value(asked) == _value(span.arguments)

    def step(self) -> CallStep:
        said = self.request or self.response or Part("call", None)
        outer = self.spans[0] if self.spans else None
        answer, started_ns = self._answer(), outer.start_ns if outer else self.asked_ns
        is_timed = outer is not None and 0 < outer.start_ns <= outer.end_ns
        return CallStep(
            id=next(filter(None, [said.id, *(span.id for span in self.spans)]), self.stand_in_id),
            state=self._state(answer),
            name=said.name or (outer.name if outer else None),
            server=self._server(),
            tool=next((span.name for span in self.spans if span.is_of_mcp), None),
            parent=self.parent.place if self.parent else None,
            started_ms=started_ns // _NS_IN_A_MS or None,
            duration_ms=(outer.end_ns - outer.start_ns) // _NS_IN_A_MS if outer and is_timed else None,
            arguments=self._arguments(),
            content=_raw(answer.content) if answer else NOTHING,
            structured=_raw(answer.structured) if answer else NOTHING,
        )

    @property
    def _has_failed(self) -> bool:
        """Whether its span failed, or the last attempt inside it, whose error it may not pass on."""
        last_of_each_side = {span.is_of_a_server: span for span in sorted(self.spans[1:], key=_end_of)}
        return any(span.has_failed for span in (*self.spans[:1], *last_of_each_side.values()))

    def _state(self, answer: Answer | None) -> State:
        if not self.is_answered:
            return self._state_with_no_answer()
        if not self.spans and (state := _state_in_words(answer)):
            return state
        return "error" if self._has_failed or (answer and answer.has_failed) else "ok"

    def _state_with_no_answer(self) -> State:
        if not self.is_abandoned:
            return "running"
        name = (self.request and self.request.name) or ""
        return "ok" if name.startswith(_OUTPUT_TOOL) else "stopped"

    def _answer(self) -> Answer | None:
        if answer := next((span.answer for span in self.spans if span.answer), None):
            return answer
        if self.response and self.response.content is not None:
            return answer_of(self.response.content)
        # An inner span is nearer to the cause.
        errors = [span.error for span in reversed(self.spans) if span.error] if self._has_failed else []
        return Answer(errors[0]) if errors else None

    def _arguments(self) -> str:
        named = [span.arguments for span in self.spans if span.has_named_arguments]
        if arguments := next(filter(None, [*named, self.request and self.request.content]), None):
            return str(arguments)
        # Some instrumentations write a call's only argument with no name.
        bare = next(filter(None, (span.arguments for span in self.spans)), None)
        return exact_json.dumps({"input": bare}) if bare else ""

    def _server(self) -> str | None:
        callers = {span.service for span in self.spans if not span.is_of_a_server}
        # A server inside the agent's own process has the agent's name.
        services = [
            span.service for span in self.spans if span.is_of_a_server and span.service not in callers
        ]
        addresses = [span.address for span in self.spans if not span.is_of_a_server]
        stated = [span.server for span in self.spans]
        return next(filter(None, [*stated, self.greeted_server, *services, *addresses]), None)


def _state_in_words(answer: Answer | None) -> State | None:
    text = answer.content if answer and isinstance(answer.content, str) else ""
    return next((state for start, state in _STATE_BY_START.items() if text.startswith(start)), None)


def _end_of(span: ToolSpan) -> int:
    return span.end_ns


def _raw(value: object) -> Raw:
    return NOTHING if value is None else Raw(exact_json.dumps_bytes(value))


def _value(arguments: str | None) -> object:
    return value_of((arguments or "").encode())
