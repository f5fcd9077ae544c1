"""The text inside a JSON string whose middle or end was cut out."""

import json
import re

from toolview.core import exact_json

TORN_ESCAPE = re.compile(r"(?:\\(?:u[0-9a-fA-F]{0,3})?)?")

_NEXT_BLOCK = '"},{"type":"text","text":"'
_STRING_BODY = re.compile(r'(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_LONGEST_ESCAPE = 8


def unescaped(text: str, ending: re.Pattern[str]) -> str | None:
    """Read the inside of a JSON string, if only `ending` follows it."""
    text = text.replace(_NEXT_BLOCK, "\\n")
    body = _STRING_BODY.match(text)
    if body is None or not ending.fullmatch(text, body.end()):
        return None
    return str(json.loads(exact_json.mend_surrogates(f'"{body[0]}"')))


def unescaped_tail(tail: str, ending: re.Pattern[str]) -> str | None:
    """Read what follows a gap. The gap may have torn an escape, whose rest then starts the tail."""
    readings = (unescaped(tail[skipped:], ending) for skipped in range(_LONGEST_ESCAPE))
    return next((text for text in readings if text is not None), None)
