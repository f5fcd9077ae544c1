"""A list of records: as a chart, as a thread, or as a grid."""

from collections.abc import Iterator

from toolview.cards import TableCard
from toolview.fields import series
from toolview.fields.roles import Fields
from toolview.fields.threads import is_a_thread
from toolview.render.control_characters import visible_line
from toolview.render.layout import charts, threads
from toolview.render.layout.canvas import Canvas, gap_after
from toolview.render.layout.grids import fields_of_table, grid
from toolview.render.parts import Fold, Heading, Note, Part

_MOST_CHARTED_COLUMNS = 8
_TWO_UNNAMED_COLUMNS = ["1", "2"]


def table(card: TableCard, canvas: Canvas) -> Iterator[Part]:
    if card.title:
        yield Heading(canvas.short(card.title), canvas.short(card.summary(canvas.say)) if card.cuts else "")
    shown = sum(canvas.budget.one_more() for _ in card.rows)
    if not shown or not card.columns:
        nothing = visible_line(card.contents(canvas.say))
        yield Note(f"{nothing} ({canvas.short(', '.join(card.columns))})" if card.columns else nothing)
        return
    fields = fields_of_table(card, shown, canvas)
    # A chart or a thread would hide that the middle is missing.
    is_unbroken = gap_after(card) is None
    if is_unbroken and (found := series.series_in_cells(fields.all)):
        yield from charts.charts_of_rows(found[1][:shown], canvas)
        yield Fold(canvas.say("As a table"), list(grid(card, fields, shown, canvas, is_folded=True)))
    elif is_unbroken and not canvas.is_a_query and is_a_thread(fields):
        yield from threads.thread(card, fields, shown, canvas)
        yield Fold(canvas.say("As a table"), list(grid(card, fields, shown, canvas, is_folded=True)))
    else:
        if is_unbroken and _may_be_charted(card):
            yield from charts.charts_of_columns(_series_in(card, fields, canvas), canvas)
        yield from grid(card, fields, shown, canvas)


def _series_in(card: TableCard, shown_fields: Fields, canvas: Canvas) -> list[series.Series]:
    if card.columns == _TWO_UNNAMED_COLUMNS and (points := series.points_in_unnamed_columns(card.rows)):
        return [series.Series(card.title or canvas.say("Values"), points)]
    if not series.series_in_columns(shown_fields.all):
        return []
    every_row = fields_of_table(card, len(card.rows), canvas)
    return series.series_in_columns(every_row.all) or []


def _may_be_charted(card: TableCard) -> bool:
    return len(card.columns) <= _MOST_CHARTED_COLUMNS and len(card.rows) <= series.MOST_POINTS
