"""What a page needs to sort, filter and copy the tables of a card: all of their rows, whatever was drawn."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct, structs

from toolview.cards import Card
from toolview.cards.row import Row
from toolview.cards.spreadsheet_cells import spreadsheet_cell
from toolview.core.phrases import Say, english
from toolview.fields.sort_keys import sort_ranks
from toolview.render.cut_notes import describe_cut
from toolview.render.html.rows import paint_part, sanitize
from toolview.render.html.tables import table_name
from toolview.render.layout import Body, lay_out_row
from toolview.render.parts import Fold, Grid, Part, unstyled_text


class WholeTable(Struct):
    """One table, as `table_view.js` takes it.

    `ranks` has a list for each column. `cells` has a spreadsheet's texts, with the headings as its first row.
    `cuts` say that the result itself is partial. `html` is None where the page has every row already.
    """

    name: str
    html: str | None
    ranks: list[list[int | None]]
    cells: list[list[str]]
    cuts: list[str]


def whole_tables(row: Row, say: Say) -> list[WholeTable]:
    """Give a row's tables in the order in which its card draws them, sanitized."""
    return [structs.replace(table, html=sanitize(table.html or "")) for table in _painted(row, say)]


def exported_tables(row: Row, drawn: Body, say: Say) -> list[WholeTable]:
    """Give the tables for a page that holds `drawn` and can ask for nothing more. They are only escaped."""
    grids = list(_grids_in(drawn.parts))
    if row.card is None or not grids:
        return []
    if drawn.has_undrawn_lines:
        return _painted(row, say)
    return [_whole_table(grid, row.card, None) for grid in grids]


def _painted(row: Row, say: Say) -> list[WholeTable]:
    if row.card is None:
        return []
    body = lay_out_row(row, None, say, colours=False)
    return [_whole_table(grid, row.card, paint_part(grid, say)) for grid in _grids_in(body.parts)]


def _grids_in(parts: Iterable[Part]) -> Iterator[Grid]:
    for part in parts:
        if isinstance(part, Grid):
            yield part
        elif isinstance(part, Fold):
            yield from _grids_in(part.parts)


def _whole_table(grid: Grid, card: Card, html: str | None) -> WholeTable:
    ranks = [sort_ranks(_compared_values(grid, at)) for at in range(len(grid.columns))]
    rows = [grid.columns, *zip(*grid.values, strict=True)]
    cells = [list(map(spreadsheet_cell, row)) for row in rows]
    cuts = [spreadsheet_cell(describe_cut(cut, english)) for cut in grid.source.cuts or card.cuts]
    return WholeTable(table_name(grid), html, ranks, cells, cuts)


def _compared_values(grid: Grid, at: int) -> list[Any]:
    """Give a column's values. An object that is shown by its name, such as a user, is sorted by that."""
    values = list(grid.values[at])
    for number, row in enumerate(grid.rows):
        node = row[at]
        if node and node.name and isinstance(values[number], dict | list):
            values[number] = unstyled_text(node.name)
    return values
