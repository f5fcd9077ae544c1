"""What one span says of a tool call."""

import re
from contextlib import suppress
from typing import Any

from msgspec import Struct

from toolview.agents.langchain_messages import langchain_message, structured_content_of
from toolview.agents.otel.otlp import Span
from toolview.core import exact_json
from toolview.formats import json_values
from toolview.logs import mcp_content
from toolview.logs.records import exact_members, items, members, string

_ARGUMENTS = ("gen_ai.tool.call.arguments", "tool_arguments", "input.value", "traceloop.entity.input")
_RESULT = ("gen_ai.tool.call.result", "tool_response", "output.value", "traceloop.entity.output")
HIDDEN = "__REDACTED__"
"""What OpenInference writes in place of content that it was told to hide."""
# "execute_tool stock", "MCP send tools/call stock", "stock.tool"
_NAME_OF_THE_SPAN = re.compile(r"(?:.*(?:execute_tool|tools/call) )?(.*?)(?:\.tool)?", re.DOTALL)
_CONTENT_KEY = re.compile(r'"(?:content|text|data)"')
_KEYS_OF_AN_MCP_RESULT = {
    "content",
    "isError",
    "is_error",
    "structuredContent",
    "meta",
    "_meta",
    "resultType",
}


class Answer(Struct):
    """`content` is a text or a list of blocks."""

    content: Any
    structured: Any = None
    has_failed: bool = False
    call_id: str | None = None


class ToolSpan:
    """`arguments` and `answer` are None where the span's content was not captured."""

    def __init__(self, span: Span) -> None:
        attributes = span.attributes
        self._is_of_openllmetry = "traceloop.entity.name" in attributes
        self.is_of_mcp = "mcp.method.name" in attributes
        self.name = attributes.text("gen_ai.tool.name", "tool.name", "traceloop.entity.name") or _named_by(
            span
        )
        self.arguments = self._arguments_in(_captured(attributes.text(*_ARGUMENTS)))
        self.answer = self._answer_in(_captured(attributes.text(*_RESULT)))
        id_in_the_answer = self.answer.call_id if self.answer else None
        self.id = attributes.text("gen_ai.tool.call.id", "tool.id") or id_in_the_answer
        self.has_failed = span.has_failed or bool(self.answer and self.answer.has_failed)
        self.error = span.error_message or attributes.text("error.type") if span.has_failed else None
        self.start_ns, self.end_ns = span.start_ns, span.end_ns
        self.server = attributes.text("mcp.server.name", "fastmcp.server.name")
        self.service = _service_of(span)
        self.is_of_a_server = span.is_of_a_server
        self.address = attributes.text("server.address") if self.is_of_mcp else None

    @property
    def has_named_arguments(self) -> bool:
        return self.arguments is not None and self.arguments.lstrip().startswith("{")

    def _arguments_in(self, text: str | None) -> str | None:
        if text is None:
            return None
        if text.startswith("{'"):
            with suppress(ValueError):
                return exact_json.dumps(json_values.parse(text))
        envelope = exact_members(text.encode()) if self._is_of_openllmetry else {}
        if envelope.keys() == {"tool_name", "arguments"}:
            self.is_of_mcp = True
            return exact_json.dumps(envelope["arguments"] or {})
        if envelope.keys() == {"args", "kwargs"}:
            by_place = {"args": envelope["args"]} if envelope["args"] else {}
            return exact_json.dumps(by_place | members(envelope["kwargs"]))
        if "input_str" in envelope and isinstance(envelope.get("inputs"), dict):
            return exact_json.dumps(envelope["inputs"])
        if "input_str" in envelope:
            return self._arguments_in(string(envelope["input_str"]))
        return text

    def _answer_in(self, text: str | None) -> Answer | None:
        if text is None:
            return None
        # Most results are in no envelope, and stay exactly as they were written.
        if not self._is_of_openllmetry and not (text.startswith(("{", "[")) and _CONTENT_KEY.search(text)):
            return Answer(text)
        try:
            value = exact_json.loads(text)
        except ValueError:
            return Answer(text)
        fields = members(value) if self._is_of_openllmetry else {}
        if fields.keys() == {"output", "kwargs"}:
            return _unwrapped(fields["output"]) or Answer(_as_text(fields["output"]))
        if self.is_of_mcp and "result" in fields:
            return Answer(_as_text(fields["result"]), has_failed=fields.get("is_error") is True)
        return _unwrapped(value) or Answer(value if isinstance(value, str) else text)


def answer_of(value: Any) -> Answer:
    """Read a result as a model's span repeats it."""
    return _unwrapped(value) or Answer(_as_text(value))


def server_named_in_a_handshake(span: Span) -> str | None:
    answer = span.attributes.text("traceloop.entity.output") or ""
    return mcp_content.server_name_in(exact_members(answer.encode()))


def _unwrapped(value: Any) -> Answer | None:
    """Take the content out of a LangChain message, an MCP result, or MCP's blocks."""
    message = langchain_message(value)
    if message and "tool_call_id" in message:
        content = message["content"]
        has_failed = message.get("status") == "error"
        return Answer(content, structured_content_of(message), has_failed, string(message["tool_call_id"]))
    fields = members(value)
    if fields.keys() <= _KEYS_OF_AN_MCP_RESULT and mcp_content.are_blocks(fields.get("content")):
        has_failed = True in (fields.get("isError"), fields.get("is_error"))
        return Answer(fields["content"], fields.get("structuredContent"), has_failed)
    blocks = [*map(_as_mcp_block, [value] if fields else items(value))]
    return Answer(blocks) if mcp_content.are_blocks(blocks) else None


def _as_mcp_block(part: Any) -> Any:
    """Give a picture or a sound of the GenAI conventions as MCP writes it, and anything else as it is."""
    fields = members(part)
    if fields.get("type") == "blob" and fields.get("modality") in ("image", "audio"):
        return {
            "type": fields["modality"],
            "mimeType": fields.get("mime_type"),
            "data": fields.get("content"),
        }
    return part


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else exact_json.dumps(value)


def _captured(text: str | None) -> str | None:
    return None if text == HIDDEN else text


def _named_by(span: Span) -> str | None:
    named = _NAME_OF_THE_SPAN.fullmatch(span.name)
    return named[1] if named and named[1] not in ("", "execute_tool", "tools/call") else None


def _service_of(span: Span) -> str | None:
    name = span.resource.text("service.name")
    return None if name is None or name.startswith("unknown_service") else name
