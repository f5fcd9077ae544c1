"""The file that `opencode export` writes."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

from toolview.logs.json_document import Document
from toolview.logs.records import decode, members, value_of


class _Message(Struct):
    info: Raw
    parts: list[Raw] = []


class _Export(Struct):
    info: Raw
    messages: list[_Message]


_EXPORT = msgspec.json.Decoder(_Export)


def _records(data: bytes) -> Iterator[bytes]:
    export = decode(_EXPORT, data)
    session_id = members(value_of(export.info)).get("id")
    yield msgspec.json.encode({"sessionID": session_id, "session": export.info})
    for message in export.messages:
        for part in message.parts:
            # The file's indentation would otherwise be a part of each call's arguments.
            compact = Raw(msgspec.json.format(part, indent=-1))
            yield msgspec.json.encode({"sessionID": session_id, "message": message.info, "part": compact})


EXPORT = Document(r'(?s)\s*\{\s*(?:"messages"\s*:\s*\[\s*\{\s*)?"(?:info|parts)"\s*:.*"ses_', _records)
