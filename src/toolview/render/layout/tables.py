"""A table, with its most informative columns first and its plumbing folded."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec import UNSET

from toolview.cards import TableCard
from toolview.cards.summaries.json import HOLDER_KEYS
from toolview.core import exact_json
from toolview.core.record_keys import normalize_key
from toolview.render.control_characters import visible_line
from toolview.render.layout import field_ranking, json_nodes
from toolview.render.layout.budget import Budget
from toolview.render.layout.canvas import Canvas, gap_after
from toolview.render.parts import Grid, Heading, Node, Note, Part

_NARROW = 5
"""A table of up to this many columns is read at a glance, and keeps the order that it was asked in."""
_MOST_OPEN_COLUMNS = 8
_MOST_LIFTED = 60


class _Column(NamedTuple):
    """`key` is the last part of `name`. A cell is UNSET where the record lacks it."""

    name: str
    key: str
    cells: list[Any]

    @property
    def known(self) -> list[Any]:
        return [cell for cell in self.cells if cell is not UNSET]


def table(card: TableCard, canvas: Canvas) -> Iterator[Part]:
    if card.title:
        yield Heading(canvas.short(card.title), canvas.short(card.summary(canvas.say)) if card.cuts else "")
    shown = sum(canvas.budget.one_more() for _ in card.rows)
    if not shown or not card.columns:
        nothing = visible_line(card.contents(canvas.say))
        yield Note(f"{nothing} ({canvas.short(', '.join(card.columns))})" if card.columns else nothing)
        return
    first, rest = _ordered([lifted for column in _columns(card, shown) for lifted in _lifted(column)])
    columns = first + rest
    rows = []
    for at in range(shown):
        folded = canvas.folded(shares=shown)
        row = [_cell(column.cells[at], canvas.budget, folded, canvas) for column in first]
        rows.append(row + [_cell(column.cells[at], folded, folded, canvas) for column in rest])
    names = [canvas.short(column.name) for column in columns]
    values = [column.cells for column in columns]
    yield Grid(
        names, [_is_numeric(column) for column in columns], rows, len(first), card, values, gap_after(card)
    )


def _cell(value: Any, budget: Budget, folded: Budget, canvas: Canvas) -> Node | None:
    return None if value is UNSET else json_nodes.cell(value, budget, folded, canvas.say)


def _columns(card: TableCard, shown: int) -> list[_Column]:
    missing = set(card.missing)
    return [
        _Column(
            name, name, [UNSET if (r, c) in missing else row[c] for r, row in enumerate(card.rows[:shown])]
        )
        for c, name in enumerate(card.columns)
    ]


def _lifted(column: _Column) -> list[_Column]:
    """Give each member of a column such as `fields` or `properties` a column of its own."""
    if normalize_key(column.key) not in HOLDER_KEYS or not all(
        isinstance(c, dict) and c for c in column.cells
    ):
        return [column]
    keys = dict.fromkeys(key for cell in column.cells for key in cell)
    if len(keys) > _MOST_LIFTED:
        return [column]
    return [
        _Column(f"{column.name}.{key}", key, [cell.get(key, UNSET) for cell in column.cells]) for key in keys
    ]


def _ordered(columns: list[_Column]) -> tuple[list[_Column], list[_Column]]:
    """Divide the columns into those that show at once and those that are folded."""
    has_opaque = any(all(map(field_ranking.is_opaque, column.known)) for column in columns)
    if len(columns) <= _NARROW and not has_opaque:
        return columns, []
    positions = [
        at for at, column in enumerate(columns) if not field_ranking.is_plumbing(column.key, column.known)
    ]
    positions.sort(
        key=lambda at: (field_ranking.rank(columns[at].key), field_ranking.is_dull(columns[at].known))
    )
    is_named = bool(positions) and field_ranking.rank(columns[positions[0]].key) <= field_ranking.TITLE_RANK
    # With no name to go by, the first column is what tells the rows apart.
    if not is_named and 0 not in positions:
        positions.insert(0, 0)
    if len(positions) > _MOST_OPEN_COLUMNS + 1:
        positions = positions[:_MOST_OPEN_COLUMNS]
    shown = set(positions)
    return [columns[at] for at in positions], [column for at, column in enumerate(columns) if at not in shown]


def _is_numeric(column: _Column) -> bool:
    others = [cell for cell in column.cells if not exact_json.is_number(cell)]
    return len(others) < len(column.cells) and all(cell in (UNSET, None, "") for cell in others)
