"""The fields of a chat's records that toolview reads."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.core.model import Role
from toolview.logs.records import NOTHING, items, members, string, value_of

_INJECTED = ("<session_context>", "<loaded_context>", "<state_snapshot>")


class ToolCall(Struct, rename="camel", gc=False):
    id: str
    name: str | None = None
    args: Raw = NOTHING
    status: str = ""
    timestamp: str | None = None
    display_name: str | None = None
    result: Raw = NOTHING
    result_display: Raw = NOTHING
    agent_id: str | None = None


class Record(Struct, rename="camel", gc=False):
    id: str | None = None
    type: str = ""
    content: Raw = NOTHING
    thoughts: Any = None
    tokens: Any = None
    tool_calls: list[ToolCall] = []
    session_id: str | None = None
    directories: Any = None
    changed: Any = field(default=None, name="$set")

    def words(self, role: Role) -> str:
        if role == "reasoning":
            thoughts = [members(thought) for thought in items(self.thoughts)]
            texts = [
                ": ".join(filter(None, map(string, map(t.get, ("subject", "description"))))) for t in thoughts
            ]
            return "\n\n".join(texts)
        content = value_of(self.content)
        parts = [{"text": content}] if isinstance(content, str) else map(members, items(content))
        written = (string(part.get("text")) for part in parts if not part.get("thought"))
        return "\n\n".join(text for text in written if text and not text.lstrip().startswith(_INJECTED))

    @property
    def is_rewritten_history(self) -> bool:
        """Whether a compaction wrote it. The model's own turns have a string, or a count of tokens."""
        return self.type == "gemini" and self.tokens is None and bytes(self.content).startswith(b"[")


RECORD = msgspec.json.Decoder(Record)
