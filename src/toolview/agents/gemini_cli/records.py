"""The fields of a chat's records that toolview reads."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.core.model import Role
from toolview.logs.records import NOTHING, DamagedRecord, decode, items, members, string, value_of

_INJECTED = ("<session_context>", "<loaded_context>", "<hook_context>", "<state_snapshot>")


class ToolCall(Struct, rename="camel", gc=False):
    id: str = ""
    name: str | None = None
    args: Raw = NOTHING
    status: str = ""
    timestamp: str | None = None
    display_name: str | None = None
    result: Raw = NOTHING
    result_display: Raw = NOTHING
    agent_id: str | None = None


class _Function(Struct, gc=False):
    id: str = ""
    name: str | None = None
    args: Raw = NOTHING
    response: dict[str, Raw] = {}


class _Part(Struct, rename="camel", gc=False):
    function_call: _Function | None = None
    function_response: _Function | None = None


class Changes(Struct, gc=False):
    summary: Any = None
    messages: list[Raw] = []


class Record(Struct, rename="camel", gc=False):
    id: str | None = None
    type: str = ""
    content: Raw = NOTHING
    thoughts: Any = None
    tokens: Any = None
    tool_calls: list[ToolCall] = []
    session_id: str | None = None
    directories: Any = None
    summary: Any = None
    messages: list[Raw] = []
    changed: Changes | None = field(default=None, name="$set")
    patch: Raw = field(default=NOTHING, name="$patch")

    def calls_in_content(self) -> list[ToolCall]:
        """Give the calls and results that stand among the parts, as the model's history has them."""
        try:
            parts = decode(_PARTS, self.content)
        except DamagedRecord:
            return []
        calls = []
        for part in parts:
            if asked := part.function_call:
                calls.append(ToolCall(asked.id, asked.name, asked.args))
            elif told := part.function_response:
                status = "error" if "error" in told.response else "success"
                calls.append(ToolCall(told.id, told.name, status=status, result=self.content))
        return calls

    def words(self, role: Role) -> str:
        if role == "reasoning":
            thoughts = [members(thought) for thought in items(self.thoughts)]
            texts = [
                ": ".join(filter(None, map(string, map(t.get, ("subject", "description"))))) for t in thoughts
            ]
            return "\n\n".join(texts)
        # Most of a chat's bytes are results that the model is told again, which need no decoding here.
        source = bytes(self.content)
        if source.startswith(b'[{"functionResponse"') and b'"text"' not in source:
            return ""
        content = value_of(self.content)
        given = content if isinstance(content, list) else [content]
        parts = [{"text": part} if isinstance(part, str) else members(part) for part in given]
        written = (string(part.get("text")) for part in parts if not part.get("thought"))
        return "\n\n".join(text for text in written if text and not text.lstrip().startswith(_INJECTED))

    @property
    def is_rewritten_history(self) -> bool:
        """Whether a compaction wrote it. The model's own turns have a string, or a count of tokens."""
        if self.type != "gemini" or self.tokens is not None or self.tool_calls:
            return False
        return bytes(self.content).startswith(b"[")


_PARTS = msgspec.json.Decoder(list[_Part])
RECORD = msgspec.json.Decoder(Record)
