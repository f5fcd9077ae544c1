"""What one request to a model held: its messages, the offered tools, and its tokens."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any, Literal, NamedTuple

from toolview.agents.otel.otlp import Span, unflattened
from toolview.agents.otel.tool_spans import HIDDEN
from toolview.core import exact_json
from toolview.core.model import Role, Tokens
from toolview.logs.records import integer, items, members, string, value_of

_INPUT_TOKENS = ("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt")
_OUTPUT_TOKENS = (
    "gen_ai.usage.output_tokens",
    "gen_ai.usage.completion_tokens",
    "llm.token_count.completion",
)
_CACHED_TOKENS = (
    "gen_ai.usage.cache_read.input_tokens",
    "gen_ai.usage.cache_read_input_tokens",
    "llm.token_count.prompt_details.cache_read",
)


class Part(NamedTuple):
    """`content` is some words, a call's arguments, or its result. It is None if that was not captured."""

    kind: Role | Literal["call", "result"]
    content: Any
    id: str | None = None
    name: str | None = None


class ModelSpan:
    def __init__(self, span: Span) -> None:
        self._attributes = span.attributes
        self.start_ns, self.end_ns = span.start_ns, span.end_ns

    @cached_property
    def output(self) -> list[Part]:
        return self._parts("gen_ai.output.messages", "llm.output_messages", "gen_ai.completion", "assistant")

    @cached_property
    def new_input(self) -> list[Part]:
        """What came after the model's last answer. The rest is history, which earlier spans have."""
        parts = self._parts("gen_ai.input.messages", "llm.input_messages", "gen_ai.prompt", "user")
        answered = [at for at, part in enumerate(parts) if part.kind not in ("user", "result")]
        return parts[answered[-1] + 1 :] if answered else parts

    @property
    def tokens(self) -> Tokens:
        def count(keys: tuple[str, ...]) -> int:
            return integer(self._attributes.get(*keys)) or 0

        return Tokens(count(_INPUT_TOKENS), count(_CACHED_TOKENS), count(_OUTPUT_TOKENS))

    @property
    def offered_tools(self) -> list[dict[str, Any]]:
        """Each has `name`, and perhaps `description` and `parameters`."""
        listed = items(_parsed(self._attributes.get("gen_ai.tool.definitions")))
        listed += [_parsed(tool.get("tool.json_schema")) for tool in self._attributes.listed("llm.tools")]
        listed += self._attributes.listed("llm.request.functions")
        tools = [members(members(tool).get("function", tool)) for tool in listed]
        return [
            tool | {"parameters": _parsed(tool.get("parameters", tool.get("input_schema")))}
            for tool in tools
            if string(tool.get("name"))
        ]

    def _parts(self, key: str, openinference: str, openllmetry: str, usual_role: str) -> list[Part]:
        if key in self._attributes:
            messages = items(_parsed(self._attributes.get(key)))
            return [part for message in messages for part in _of_gen_ai(members(message))]
        flat = self._attributes.listed(openinference) or self._attributes.listed(openllmetry)
        return [part for message in flat for part in _of_flat_keys(message, usual_role)]


def _of_gen_ai(message: dict[str, Any]) -> Iterator[Part]:
    role = message.get("role")
    for part in map(members, items(message.get("parts"))):
        kind, call_id, name = part.get("type"), string(part.get("id")), string(part.get("name"))
        if kind in ("tool_call", "server_tool_call"):
            yield Part("call", _as_json(part.get("arguments", part.get("server_tool_call"))), call_id, name)
        elif kind in ("tool_call_response", "server_tool_call_response"):
            keys = ("response", "result", "server_tool_call_response")
            yield Part("result", next((part[key] for key in keys if key in part), None), call_id, name)
        elif kind in ("reasoning", "thinking"):
            yield Part("reasoning", string(part.get("content")))
        elif kind == "text" and role in ("user", "assistant"):
            yield Part(role, string(part.get("content")))


def _of_flat_keys(flat: dict[str, Any], usual_role: str) -> Iterator[Part]:
    """Read a message of OpenInference, or of older OpenLLMetry, whose keys only lack its prefixes."""
    fields = {key.removeprefix("message."): value for key, value in flat.items() if value != HIDDEN}
    role = fields.get("role", usual_role)
    pieces = [piece.get("message_content.text") for piece in unflattened(fields, "contents")]
    text = string(fields.get("content")) or "\n".join(filter(None, map(string, pieces))) or None
    if role == "tool":
        yield Part("result", text, string(fields.get("tool_call_id")), string(fields.get("name")))
    elif role in ("user", "assistant", "model"):
        yield Part("user" if role == "user" else "assistant", text)
    for keys in unflattened(fields, "tool_calls"):
        call = {key.rpartition(".")[2]: value for key, value in keys.items()}
        yield Part("call", _as_json(call.get("arguments")), string(call.get("id")), string(call.get("name")))


def _parsed(value: Any) -> Any:
    """An attribute may hold a structure, or that structure as JSON."""
    return value_of(value.encode()) if isinstance(value, str) else value


def _as_json(arguments: Any) -> str | None:
    return arguments if arguments is None or isinstance(arguments, str) else exact_json.dumps(arguments)
