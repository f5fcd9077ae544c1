"""The chat of an older Gemini CLI, which is one JSON document."""

from collections.abc import Iterator

import msgspec
from msgspec import Raw

from toolview.logs.json_document import Document
from toolview.logs.records import decode, is_json_object

_MEMBERS = msgspec.json.Decoder(dict[str, Raw])
_LIST = msgspec.json.Decoder(list[Raw])


def _records(data: bytes) -> Iterator[bytes]:
    """Give the records that a newer version would have written, one a line."""
    first, _, rest = data.partition(b"\n")
    if rest.strip() and is_json_object(first):
        # A chat on one line, to which a newer version has added lines.
        yield from data.splitlines()
        return
    header = decode(_MEMBERS, data)
    messages = decode(_LIST, header.pop("messages", b"[]"))
    yield msgspec.json.encode(header)
    for message in messages:
        # The file's indentation would otherwise be a part of each call's arguments.
        yield msgspec.json.format(message, indent=-1)


# {"sessionId": "…", "projectHash": "…", "messages": [
_HEADER_FIRST = r'\s*\{(?=[^{}]*"(?:projectHash|lastUpdated)")[^{}]*"messages"\s*:\s*\['
_MESSAGES_FIRST = r'\s*\{[^{}]*"messages"\s*:\s*\[(?s:.*)"type"\s*:\s*"gemini"'

CHAT_FILE = Document(f"{_HEADER_FIRST}|{_MESSAGES_FIRST}", _records)
