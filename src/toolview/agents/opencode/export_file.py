"""The file that `opencode export` writes."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct

from toolview.agents.opencode import version_2
from toolview.logs.json_document import Document
from toolview.logs.records import NOTHING, decode, members, value_of


class _Message(Struct):
    info: Raw = NOTHING
    parts: list[Raw] = []


class _Export(Struct):
    info: Raw
    messages: list[Raw]


_MESSAGE = msgspec.json.Decoder(_Message)
_EXPORT = msgspec.json.Decoder(_Export)


def _records(data: bytes) -> Iterator[bytes]:
    export = decode(_EXPORT, data)
    session_id = members(value_of(export.info)).get("id")
    yield msgspec.json.encode({"sessionID": session_id, "session": export.info})
    for number, message in enumerate(export.messages):
        # The file's indentation would otherwise be a part of each call's arguments.
        for index, record in enumerate(_records_of(msgspec.json.format(message, indent=-1))):
            # Each part stands once, and a tool that scrubs secrets may have made their own ids equal.
            yield msgspec.json.encode({"sessionID": session_id, "partID": f"{number}.{index}", **record})


def _records_of(data: bytes) -> list[dict[str, Any]]:
    message = decode(_MESSAGE, data)
    if not len(message.info):
        return version_2.records_of(data)
    return [{"message": message.info, "part": part} for part in message.parts]


EXPORT = Document(r'(?s)\s*\{\s*(?:"messages"\s*:\s*\[\s*\{\s*)?"(?:info|parts)"\s*:.*"ses_', _records)
