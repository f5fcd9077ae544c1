"""Lines as a terminal shows them, in its own sixteen colours.

A card may have a million of them, so they are given to Rich as segments, which it need not lay out.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.style import Style

from toolview.render import parts
from toolview.render.terminal.aligned_columns import width_of

STYLES = {
    "keyword": "magenta",
    "string": "green",
    "number": "cyan",
    "constant": "cyan",
    "function": "blue",
    "comment": "dim",
    "omitted": "dim",
    "mark": "reverse",
}
NEW_LINE = Segment.line()
_SIGN_STYLES = {"+": "green", "-": "red", " ": ""}
_TAB = 4
# A character with what joins it into one emoji: a selector, a skin tone, or a joiner and the next.
_CLUSTER = re.compile(".(?:[\ufe0f\U0001f3fb-\U0001f3ff]|\u200d.)*", re.DOTALL)

Line = list[Segment]


def segment(text: str, style: str = "") -> Segment:
    return Segment(text, Style.parse(style) if style else None)


class WrappedLines:
    """A long line continues under itself, and loses no space. Text is cut between words, code at the edge."""

    def __init__(self, part: parts.Lines) -> None:
        self._part = part

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        part = self._part
        for at, line in enumerate(part.lines):
            sign = part.signs[at] if part.signs else " "
            tint = "dim" if part.role == "remark" else _SIGN_STYLES[sign]
            for piece in self._pieces(line, options.max_width):
                yield from wrapped(self._margin(at, sign), styled(piece, tint), options.max_width)

    def _pieces(self, line: parts.StyledLine, width: int) -> Iterable[parts.StyledLine]:
        if isinstance(line, str):
            is_cut = len(line) > width and self._part.role in ("text", "remark")
            return _between_words(line, width) if is_cut else (line,)
        if self._part.role == "log" and len(line[0].text) > width:
            return ([line[0]._replace(text=words)] for words in _between_words(line[0].text, width))
        return (line,)

    def _margin(self, at: int, sign: str) -> Line:
        part = self._part
        margin = []
        if part.role == "command":
            margin.append(segment("  " if at else "$ ", "dim"))
        if part.gutters:
            margin.append(segment(f"{part.gutters[at]}  ", "dim"))
        if part.signs:
            margin.append(segment(f"{sign} ", _SIGN_STYLES[sign]))
        return margin


def _between_words(line: str, width: int) -> Iterator[str]:
    """Cut a line after a space near each edge. Tabs and wide characters are left to `wrapped`."""
    if "\t" in line or width_of(line) != len(line):
        yield line
        return
    start = 0
    while len(line) - start > width:
        end = line.rfind(" ", start + width * 2 // 3, start + width) + 1 or start + width
        yield line[start:end]
        start = end
    yield line[start:]


def wrapped(margin: Line, line: Line, width: int) -> Iterator[Segment]:
    """Give a line after its margin, with a line break wherever it reaches the edge."""
    indent = sum(len(piece.text) for piece in margin)
    room = max(8, width - indent)
    used = 0
    yield from margin
    for piece in _without_tabs(line):
        size = width_of(piece.text)
        if used + size <= room:
            used += size
            yield piece
            continue
        first, *others = _cut(piece.text, room - used, room)
        yield Segment(first, piece.style)
        for text in others:
            yield from (NEW_LINE, Segment(" " * indent), Segment(text, piece.style))
        used = width_of(others[-1]) if others else room
    yield NEW_LINE


def _without_tabs(line: Line) -> Line:
    if not any("\t" in piece.text for piece in line):
        return line
    expanded = []
    column = 0
    for piece in line:
        text = (" " * (column % _TAB) + piece.text).expandtabs(_TAB)[column % _TAB :]
        expanded.append(Segment(text, piece.style))
        column += width_of(text)
    return expanded


def _cut(text: str, first_room: int, room: int) -> list[str]:
    starts = [0, *_breaks(text, first_room, room)]
    return [text[start:end] for start, end in zip(starts, [*starts[1:], len(text)], strict=True)]


def _breaks(text: str, first_room: int, room: int) -> Iterable[int]:
    if text.isascii():
        return range(first_room, len(text), room)
    breaks = []
    left = first_room
    for cluster in _CLUSTER.finditer(text):
        size = cell_len(cluster[0])
        if size > left:
            breaks.append(cluster.start())
            left = room
        left -= size
    return breaks


def styled(line: parts.StyledLine, tint: str) -> Line:
    """Style a line. A diff's tint replaces the syntax colours."""
    if isinstance(line, str):
        return [segment(line, tint)]
    return [Segment(span.text, _style_of(span.roles, tint, span.ansi)) for span in line]


@lru_cache(maxsize=1024)
def _style_of(roles: str, tint: str, ansi: Style | None) -> Style | None:
    if ansi:
        return Style.parse(tint or "none") + ansi
    kept = [STYLES.get(role, role) for role in roles.split() if not tint or role == "mark"]
    return Style.parse(" ".join([tint, *kept])) if tint or kept else None
