"""What a program printed. Where its last lines say how it went, they show first and the middle is folded."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from toolview.cards import LogBlock, TextBlock
from toolview.cards.log_levels import Level, level_of
from toolview.cards.summaries.text import verdict_of
from toolview.core.text import screen_lines
from toolview.render.control_characters import visible
from toolview.render.layout.ansi_colours import ansi_spans
from toolview.render.layout.budget import Budget
from toolview.render.layout.canvas import Canvas
from toolview.render.parts import Fold, Lines, Part, Span, StyledLine

LEVEL_COLOURS: dict[Level | None, str] = {"error": "red", "warning": "yellow", "debug": "dim"}
_FIRST_LINES = 2
_LAST_LINES = 17
_FEWEST_FOLDED = 6
"""An output that is only a little longer than its two ends is read whole, where it fits."""

_Draw = Callable[[Sequence[str], Budget], Lines]


def output(text: str, canvas: Canvas, *, has_failed: bool = False) -> Iterator[Part]:
    return blocks([TextBlock(text)], canvas, has_failed=has_failed)


def blocks(
    run: Sequence[TextBlock | LogBlock], canvas: Canvas, *, has_failed: bool = False
) -> Iterator[Part]:
    """Lay out one output, of which some stretches may be a log."""
    pieces = [(_way_to_draw(block), screen_lines(block.text)) for block in run]
    count = sum(len(lines) for _, lines in pieces)
    is_long = count > min(_FIRST_LINES + _FEWEST_FOLDED + _LAST_LINES, canvas.budget.lines_left)
    has_room = canvas.budget.lines_left >= _FIRST_LINES + _LAST_LINES and not canvas.shows_everything
    if not (is_long and has_room and (has_failed or _ends_in_its_outcome(run[-1], pieces[-1][1]))):
        yield from (draw(lines, canvas.budget) for draw, lines in pieces)
        return
    every_line = [(draw, line) for draw, lines in pieces for line in lines]
    middle = every_line[_FIRST_LINES:-_LAST_LINES]
    yield from _drawn(every_line[:_FIRST_LINES], canvas.budget)
    label = canvas.say("{n} line in between|{n} lines in between", n=len(middle))
    yield Fold(label, _drawn(middle, canvas.folded()))
    yield from _drawn(every_line[-_LAST_LINES:], canvas.budget)


def _ends_in_its_outcome(last: TextBlock | LogBlock, lines: list[str]) -> bool:
    if verdict_of(last.text):
        return True
    if not isinstance(last, LogBlock):
        return False
    return "error" in map(level_of, lines[-_LAST_LINES:]) and "error" not in map(
        level_of, lines[:_LAST_LINES]
    )


def _drawn(lines: list[tuple[_Draw, str]], budget: Budget) -> list[Part]:
    stretches = groupby(lines, key=itemgetter(0))
    drawn = [draw([line for _, line in stretch], budget) for draw, stretch in stretches]
    return [part for part in drawn if part.lines]


def _way_to_draw(block: TextBlock | LogBlock) -> _Draw:
    return _in_colours_by_level if isinstance(block, LogBlock) else _in_its_own_colours


def _in_its_own_colours(lines: Sequence[str], budget: Budget) -> Lines:
    return Lines(ansi_spans(budget.lines(lines)), role="text")


def _in_colours_by_level(lines: Sequence[str], budget: Budget) -> Lines:
    coloured: list[StyledLine] = []
    level = None
    for line in budget.lines(lines):
        level = level_of(line) or level
        coloured.append([Span(visible(line), LEVEL_COLOURS.get(level, ""))])
    return Lines(coloured)
