"""JSON-RPC messages, read only as far as the relay needs."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.logs.records import NOTHING, DamagedRecord, decode, members, string

DRAW_TOOL = "toolview_draw"
"""The tool with which a card in a host asks to be drawn. The model does not see it."""

_SPACE = b" \t\r\n"


class Params(Struct, rename="camel", gc=False):
    name: Any = None
    uri: Any = None
    request_id: Any = None
    capabilities: Any = None
    client_info: Any = None
    meta: Any = field(default=None, name="_meta")
    arguments: Raw = NOTHING

    @property
    def own_capabilities(self) -> object:
        """What the host can do. Since 2026-07-28, it says so in each request."""
        return members(self.meta).get("io.modelcontextprotocol/clientCapabilities")

    @property
    def host_name(self) -> str | None:
        info = self.client_info or members(self.meta).get("io.modelcontextprotocol/clientInfo")
        return string(members(info).get("name"))


class Message(Struct, gc=False):
    id: str | int | float | None = None
    method: str | None = None
    params: Params | None = None
    error: Any = None


_MESSAGE = msgspec.json.Decoder(Message)
_BATCH = msgspec.json.Decoder(list[Raw])


def read(line: bytes | Raw) -> Message | None:
    try:
        return decode(_MESSAGE, line)
    except DamagedRecord:
        return None


def messages_in(line: bytes) -> list[Raw]:
    """Give the messages of a line, and copy none. One revision of the protocol allowed a list of them."""
    if line[:100].lstrip(_SPACE).startswith(b"["):
        try:
            return decode(_BATCH, line)
        except DamagedRecord:
            return []
    end = len(line)
    while end and line[end - 1] in _SPACE:
        end -= 1
    return [Raw(memoryview(line)[:end])]
