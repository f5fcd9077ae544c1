"""The text inside a JSON string whose middle or end was cut out."""

import json
import re

from toolview.core import exact_json

TORN_ESCAPE = re.compile(r"(?:\\(?:u[0-9a-fA-F]{0,3})?)?")

_TEXT_BLOCK = r'\{\s*"type":\s*"text",\s*"text":\s*"'
_NEXT_BLOCK = re.compile(rf'"\s*\}},\s*{_TEXT_BLOCK}')
# What opens and closes each frame that holds nothing but a text
_FRAMES = [
    (re.compile(opening), re.compile(closing))
    for opening, closing in [
        (r'"', r'"\s*'),
        (r'\{\s*"result":\s*"', r'"\s*\}\s*'),
        (rf"\[\s*{_TEXT_BLOCK}", r'"\s*\}\s*\]\s*'),
        (rf'\{{\s*"content":\s*\[\s*{_TEXT_BLOCK}', r'"\s*\}\s*\](?:,\s*"isError":\s*false)?\s*\}\s*'),
    ]
]
_STRING_BODY = re.compile(r'(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_LONGEST_ESCAPE = 8


def without_its_frame(head: str, tail: str) -> tuple[str, str] | None:
    """Give the text on each side of a gap in `{"result": "…"}`, or in another frame around one text."""
    for opening, closing in _FRAMES:
        if opened := opening.match(head):
            before = unescaped(head[opened.end() :], TORN_ESCAPE)
            after = unescaped_tail(tail, closing) if tail else ""
            return None if before is None or after is None else (before, after)
    return None


def unescaped(text: str, ending: re.Pattern[str]) -> str | None:
    """Read the inside of a JSON string, if only `ending` follows it."""
    text = _NEXT_BLOCK.sub(r"\\n", text)
    body = _STRING_BODY.match(text)
    if body is None or not ending.fullmatch(text, body.end()):
        return None
    return str(json.loads(exact_json.mend_surrogates(f'"{body[0]}"')))


def unescaped_tail(tail: str, ending: re.Pattern[str]) -> str | None:
    """Read what follows a gap. The gap may have torn an escape, whose rest then starts the tail."""
    readings = (unescaped(tail[skipped:], ending) for skipped in range(_LONGEST_ESCAPE))
    return next((text for text in readings if text is not None), None)
