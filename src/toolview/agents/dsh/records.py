"""The fields of dsh's events that toolview reads. Bulky ones stay undecoded until a call is loaded."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from toolview.logs.records import NOTHING


class _Fields(Struct, rename="camel", gc=False):
    pass


class Block(_Fields):
    type: str = ""
    id: str | None = None
    name: str | None = None
    arguments: Raw = NOTHING
    text: Raw = NOTHING
    attachment: Raw = NOTHING
    content: "list[Block]" = []
    is_error: bool = False


class Origin(_Fields):
    kind: str | None = None
    call_id: str | None = None
    sender_session_id: str | None = None


class Message(_Fields):
    content: list[Block] = []
    source: Origin | None = None
    is_error: bool = False


class Error(_Fields):
    code: Any = None


class Tool(_Fields):
    name: str
    description: Raw = NOTHING
    parameters: Raw = NOTHING


class Header(_Fields):
    tools: list[Tool] = []


class Data(Message):
    """One shape for all event types, so that a line is decoded once. Some events are the message."""

    message: Message | None = None
    call_id: str | None = None
    sub_call_id: str | None = None
    parent_call_id: str | None = None
    name: str | None = None
    arguments: Raw = NOTHING
    meta: Raw = NOTHING
    error: Error | None = None
    header: Header | None = None
    title: str | None = None
    label: str | None = None
    child_id: str | None = None
    inherited: bool = False
    cwd: str | None = None
    usage: Any = None

    def outcome(self) -> Message | Block:
        """Give the part of a result that has its content and `isError`, in any format."""
        message = self.message or self
        if message.content and message.content[0].type == "tool-result":
            return message.content[0]
        return message


class Event(_Fields):
    type: str
    seq: Any = None
    time: Any = None
    surface_op: Any = None
    data: Data = msgspec.field(default_factory=Data)


class SessionHeader(_Fields):
    version: Any = 0
    id: str | None = None
    cwd: str | None = None
    parent_session: str | None = None
    seed_length: int = 0


EVENT = msgspec.json.Decoder(Event)
SESSION_HEADER = msgspec.json.Decoder(SessionHeader)
