"""An MCP result that Codex wrote as JSON in a text, and then cut in the middle."""

import json
import re

from toolview.core import exact_json

_OPENING = '{"content":[{"type":"text","text":"'
_NEXT_BLOCK = '"},{"type":"text","text":"'
# Its count is one of escaped characters, and so says little of the text.
_MARK = re.compile(r"…\d{1,18} (?:chars|tokens) truncated…")
_UNCOUNTED_MARK = "…chars truncated…"
_STRING_BODY = re.compile(r'(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_CLOSING = re.compile(r'"\}\](?:,"isError":false)?\}')
_TORN_ESCAPE = re.compile(r"(?:\\(?:u[0-9a-fA-F]{0,3})?)?")
_MOST_LAYERS = 2
_LONGEST_ESCAPE = 8


def text_in(serialised: str) -> str:
    """Give the text inside, with a mark at its gap. Anything else is given back as it is."""
    mark = _MARK.search(serialised) if serialised.startswith(_OPENING) else None
    sides = [serialised[: mark.start()], serialised[mark.end() :]] if mark else [serialised]
    layers = 0
    while layers < _MOST_LAYERS and (inner := _opened(sides)):
        sides, layers = inner, layers + 1
    return _UNCOUNTED_MARK.join(sides) if layers else serialised


def _opened(sides: list[str]) -> list[str] | None:
    if not sides[0].startswith(_OPENING):
        return None
    head = sides[0].removeprefix(_OPENING)
    if len(sides) == 1:
        whole = _unescaped(head, _CLOSING)
        return None if whole is None else [whole]
    before = _unescaped(head, _TORN_ESCAPE)
    if before is None:
        return None
    # The gap may have torn an escape, whose rest then starts the tail.
    tails = (_unescaped(sides[1][skipped:], _CLOSING) for skipped in range(_LONGEST_ESCAPE))
    return [before, next((tail for tail in tails if tail is not None), sides[1])]


def _unescaped(text: str, ending: re.Pattern[str]) -> str | None:
    """Read the inside of a JSON string, if only `ending` follows it."""
    text = text.replace(_NEXT_BLOCK, "\\n")
    body = _STRING_BODY.match(text)
    if body is None or not ending.fullmatch(text, body.end()):
        return None
    return str(json.loads(exact_json.mend_surrogates(f'"{body[0]}"')))
