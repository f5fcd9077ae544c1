"""The records of a session. The database and the export file are read as records like the stream's."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.logs.records import NOTHING, items, value_of


class ToolState(Struct, gc=False):
    status: str = ""
    input: Raw = NOTHING
    output: Raw = NOTHING
    error: Any = None
    metadata: Raw = NOTHING
    attachments: Raw = NOTHING
    time: Any = None

    # Only opencode 2 has these.
    content: Raw = NOTHING
    error_type: Any = field(default=None, name="errorType")

    def facts_and_blocks(self) -> tuple[Any, list[Any]]:
        """Give the tool's metadata, and its blocks of content. The stream of opencode 2 wraps the two."""
        facts = value_of(self.metadata)
        if isinstance(facts, dict) and "providerCall" in facts:
            return facts.get("metadata", {}), items(facts.get("content"))
        return facts, items(value_of(self.content))


class Part(Struct, gc=False):
    type: str = ""
    id: str | None = None
    text: Raw = NOTHING
    synthetic: bool = False
    ignored: bool = False
    tool: str | None = None
    call_id: str | None = field(default=None, name="callID")
    state: ToolState = field(default_factory=ToolState)
    tokens: Any = None


class Message(Struct, gc=False):
    role: str = "assistant"
    summary: Any = None
    time: Any = None


class Session(Struct, gc=False):
    title: str | None = None
    directory: str | None = None
    parent: str | None = field(default=None, name="parentID")
    location: Any = None
    time: Any = None


class Record(Struct, gc=False):
    """The session itself, or a part with its message. `part_id` is unique, and the stream has none."""

    session_id: str | None = field(default=None, name="sessionID")
    session: Session | None = None
    message: Message = field(default_factory=Message)
    part: Part | None = None
    part_id: str | None = field(default=None, name="partID")
    error: Any = None


RECORD = msgspec.json.Decoder(Record)
