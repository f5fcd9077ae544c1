"""Several lists of one record share the card's lines, so that a long one does not hide the next."""

from collections.abc import Iterator

from toolview.fields.field import Field
from toolview.fields.series import points_in
from toolview.render.layout.canvas import Canvas
from toolview.render.layout.charts import LINES_OF_A_CHART
from toolview.render.parts import Note, Part

_FEWEST_ROWS = 3


def leaving_room(section: Iterator[Part], size: int, later: list[int], canvas: Canvas) -> Iterator[Part]:
    """Lay out a list in the lines that the `later` ones leave it. If that cuts it, give its size under it.

    The sizes are those that `lines_wanted` gives.
    """
    budget = canvas.budget
    sizes = list(filter(None, later))
    share = budget.lines_left // (len(sizes) + 1)
    kept_back = sum(min(each, share) for each in sizes)
    if not sizes or share < _FEWEST_ROWS or size <= budget.lines_left - kept_back:
        yield from section
        return
    missing_before = budget.total - budget.shown
    with budget.holding_back(kept_back):
        parts = list(section)
    yield from parts
    if budget.total - budget.shown > missing_before:
        yield Note(canvas.say("… {n} in all", n=size))


def lines_wanted(field: Field) -> int:
    """Give the lines of a list or a chart. A text takes no share."""
    value = field.values[0]
    if points_in(value):
        return LINES_OF_A_CHART
    return len(value) if isinstance(value, list) else 0
