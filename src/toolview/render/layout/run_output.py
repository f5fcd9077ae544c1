"""What a program printed. Where its last lines say how it went, they show first and the middle is folded."""

import re
from collections.abc import Callable, Iterator

from toolview.cards import LogBlock
from toolview.cards.log_levels import Level, has_a_stamp, level_of
from toolview.cards.summaries.verdicts import verdict_of
from toolview.core.ansi import strip_ansi
from toolview.core.text import screen_lines
from toolview.render.control_characters import visible
from toolview.render.layout.ansi_colours import ansi_spans
from toolview.render.layout.canvas import Canvas
from toolview.render.layout.json_nodes import left_out_words
from toolview.render.parts import Fold, Lines, Note, Part, Span, StyledLine

LEVEL_COLOURS: dict[Level | None, str] = {"error": "red", "warning": "yellow", "debug": "dim"}
_FIRST_LINES = 2
_LAST_LINES = 17
_FIRST_SCREEN = 20
_READ_WHOLE = 25
"""An output that is only a little longer than its two ends is not folded, where it fits."""
# "cart.c:3:1: error: unknown type", "error[E0308]: …", "cart.ts(3,1): error TS2304: …"
_COMPILER_ERROR = re.compile(r"\d\)?:? (?:fatal |- )?error(?: [A-Z]+\d+)?:|^error\[\w+\]:")

_Colouring = Callable[[list[str]], Lines]


def output(text: str, canvas: Canvas, *, has_failed: bool = False) -> Iterator[Part]:
    if verdict_of(text) or (has_failed and not _opens_with_an_error(text)):
        yield from _start_and_end(text, _in_its_own_colours, canvas)
    else:
        yield canvas.text(text)


def log(block: LogBlock, canvas: Canvas) -> Iterator[Part]:
    lines = screen_lines(block.text)
    if verdict_of(block.text) or (
        _has_an_error(lines[-_LAST_LINES:]) and not _has_an_error(lines[:_FIRST_SCREEN])
    ):
        yield from _start_and_end(block.text, _in_colours_by_level, canvas)
    else:
        yield _in_colours_by_level(canvas.budget.lines(lines))


def around_a_log(text: str, canvas: Canvas) -> Iterator[Part]:
    """Lay out a long run of which only some lines are a log's, so that no line takes the level of another."""
    return _start_and_end(text, _in_its_own_colours if "\x1b" in text else _each_by_its_level, canvas)


def is_long(lines: int, canvas: Canvas) -> bool:
    return not canvas.shows_everything and lines > min(_READ_WHOLE, canvas.budget.lines_left)


def _opens_with_an_error(text: str) -> bool:
    """A compiler's first error is the cause of those after it."""
    start = text.split("\n", _FIRST_SCREEN)[:_FIRST_SCREEN]
    return any(_COMPILER_ERROR.search(strip_ansi(line)) for line in start)


def _has_an_error(lines: list[str]) -> bool:
    return "error" in map(level_of, lines)


def _start_and_end(text: str, coloured: _Colouring, canvas: Canvas) -> Iterator[Part]:
    budget = canvas.budget
    lines = screen_lines(text.rstrip())
    start, middle, end = lines[:_FIRST_LINES], lines[_FIRST_LINES:-_LAST_LINES], lines[-_LAST_LINES:]
    if not is_long(len(lines), canvas) or not middle or not budget.has_room_for([*start, *end]):
        yield coloured(budget.lines(screen_lines(text)))
        return
    yield coloured(budget.lines(start))
    budget.in_folds += len(middle)
    # Where the fold cannot hold all of the middle, it holds the lines that lead up to the end.
    kept = canvas.folded().last_lines(middle)
    # A colour that starts in the fold goes on after it.
    drawn = coloured([*kept, *budget.lines(end)])
    folded: list[Part] = [Lines(drawn.lines[: len(kept)], role=drawn.role)]
    if len(kept) < len(middle):
        folded.insert(0, Note(left_out_words(len(middle) - len(kept), canvas.say), "gap"))
    yield Fold(canvas.say("{n} line in between|{n} lines in between", n=len(middle)), folded)
    yield Lines(drawn.lines[len(kept) :], role=drawn.role)


def _in_its_own_colours(lines: list[str]) -> Lines:
    return Lines(ansi_spans(lines), role="text")


def _in_colours_by_level(lines: list[str]) -> Lines:
    coloured: list[StyledLine] = []
    level = None
    for line in lines:
        level = level_of(line) or (None if has_a_stamp(line) else level)
        coloured.append([Span(visible(line), LEVEL_COLOURS.get(level, ""))])
    return Lines(coloured, role="log")


def _each_by_its_level(lines: list[str]) -> Lines:
    return Lines([[Span(visible(line), LEVEL_COLOURS.get(level_of(line), ""))] for line in lines], role="log")
