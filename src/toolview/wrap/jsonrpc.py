"""JSON-RPC messages, read only as far as the relay needs."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.logs.records import NOTHING, DamagedRecord, decode

DRAW_TOOL = "toolview_draw"
"""The tool with which a card in a host asks to be drawn. The model does not see it."""


class Params(Struct, gc=False):
    name: Any = None
    uri: Any = None
    request_id: Any = field(default=None, name="requestId")
    capabilities: Any = None
    meta: Any = field(default=None, name="_meta")
    arguments: Raw = NOTHING


class Message(Struct, gc=False):
    id: str | int | float | None = None
    method: str | None = None
    params: Params | None = None


_MESSAGE = msgspec.json.Decoder(Message)
_BATCH = msgspec.json.Decoder(list[Raw])


def read(line: bytes) -> Message | None:
    try:
        return decode(_MESSAGE, line)
    except DamagedRecord:
        return None


def unbatched(line: bytes) -> list[bytes]:
    """Give the messages of a line. One revision of the protocol allowed a list of them."""
    try:
        return [bytes(message) for message in decode(_BATCH, line)] if line.startswith(b"[") else [line]
    except DamagedRecord:
        return []
