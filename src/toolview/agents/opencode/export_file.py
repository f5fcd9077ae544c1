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
    for number, message in enumerate(export.messages):
        for index, part in enumerate(message.parts):
            # The file's indentation would otherwise be a part of each call's arguments.
            compact = Raw(msgspec.json.format(part, indent=-1))
            # Each part stands once, and a tool that scrubs secrets may have made their own ids equal.
            record = {"partID": f"{number}.{index}", "message": message.info, "part": compact}
            yield msgspec.json.encode({"sessionID": session_id, **record})


EXPORT = Document(r'(?s)\s*\{\s*(?:"messages"\s*:\s*\[\s*\{\s*)?"(?:info|parts)"\s*:.*"ses_', _records)
