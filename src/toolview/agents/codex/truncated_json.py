"""An MCP result that Codex wrote as JSON in a text, and then cut in the middle."""

import re

from toolview.formats.truncated_strings import TORN_ESCAPE, unescaped, unescaped_tail

_OPENING = '{"content":[{"type":"text","text":"'
# Its count is one of escaped characters, and so says little of the text.
_MARK = re.compile(r"…\d{1,18} (?:chars|tokens) truncated…")
_UNCOUNTED_MARK = "…chars truncated…"
_CLOSING = re.compile(r'"\}\](?:,"isError":false)?\}')
_MOST_LAYERS = 2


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
        whole = unescaped(head, _CLOSING)
        return None if whole is None else [whole]
    before = unescaped(head, TORN_ESCAPE)
    if before is None:
        return None
    after = unescaped_tail(sides[1], _CLOSING)
    return [before, sides[1] if after is None else after]
