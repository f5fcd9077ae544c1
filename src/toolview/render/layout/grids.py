"""Records as a grid: the columns that tell the rows apart first, and the rest folded."""

from collections.abc import Iterator
from string import ascii_uppercase

from msgspec import UNSET

from toolview.cards import TableCard
from toolview.fields import ranking
from toolview.fields.columns import telling_columns
from toolview.fields.field import Field
from toolview.fields.flattening import flatten, labels_of
from toolview.fields.readable_forms import without_bold
from toolview.fields.roles import Fields
from toolview.render.layout import under_rows
from toolview.render.layout.canvas import Canvas, gap_after
from toolview.render.layout.cells import Cells
from toolview.render.layout.column_fitting import fitting_columns
from toolview.render.parts import Grid, Node, Note, Part

_NARROW = 5
"""A plain table of up to this many columns is read at a glance, and keeps its order."""
_JUDGED_ROWS = 200
"""The columns are chosen by at least this many rows, so that they seldom change when more are loaded."""
# In characters, for a card in a host's column of chat.
CARD_WIDTH = 104
_COLUMN_GAP = 4
_WIDEST_CELL = 44
_FEWEST_COLUMNS = 3
_JUDGED_LETTERS = 3


def fields_of_table(card: TableCard, shown: int, canvas: Canvas) -> Fields:
    missing = set(card.missing)
    rows = card.rows[: max(shown, _JUDGED_ROWS)]
    columns = [
        (name, [UNSET if (r, c) in missing else row[c] for r, row in enumerate(rows)])
        for c, name in enumerate(card.columns)
    ]
    fields = (
        [Field((name,), values) for name, values in columns]
        if canvas.is_a_query
        else flatten(columns, canvas.request)
    )
    return Fields(fields, card.roles, canvas.request)


def grid(
    card: TableCard, fields: Fields, shown: int, canvas: Canvas, *, is_folded: bool = False
) -> Iterator[Part]:
    """Lay out the first `shown` rows, which the caller has counted against the budget."""
    keeps_order = canvas.is_a_query or _is_narrow_and_plain(fields) or _is_a_sheet(card.columns)
    telling = _in_their_order(card, fields, canvas) if keeps_order else telling_columns(fields)
    telling = telling or fields.all[:1]
    is_short = not (canvas.is_a_query or is_folded) and under_rows.has_room(card)
    under = under_rows.fields_under_rows(fields, telling) if is_short else under_rows.NOTHING
    if under.text_is_no_column and not keeps_order:
        telling = [field for field in telling if field is not under.text]
    is_telling = set(telling)
    spare = [field for field in fields.all if field not in is_telling and not field.is_a_detail]
    labels = labels_of([*telling, *spare])
    columns = [Cells(field, canvas.say, as_written=canvas.is_a_query) for field in labels]
    first = is_telling if keeps_order else set(_fitting(columns[: len(telling)], labels))
    columns.sort(key=lambda column: column.field not in first)
    rows = []
    for at in range(shown):
        folded = canvas.folded(shares=shown)
        budget = folded if is_folded else canvas.budget
        rows.append(
            [column.node(at, budget if column.field in first else folded, folded) for column in columns]
        )
    order = [column.field for column in columns]
    _link_titles(rows, order, fields)
    yield Grid(
        columns=[canvas.short(without_bold(labels[column.field])) for column in columns],
        numeric=[column.field.type in ("number", "amount") for column in columns],
        rows=rows,
        open_columns=len(first),
        source=card,
        values=[column.field.values[:shown] for column in columns],
        gap_after=gap_after(card),
        telling_columns=None if canvas.is_a_query else len(telling),
        text_column=order.index(under.text) if under.text else None,
        fact_columns=[order.index(field) for field in under.facts],
    )
    if not is_folded:
        yield from shared_line(card, fields, telling, canvas)


def shared_line(card: TableCard, fields: Fields, shown: list[Field], canvas: Canvas) -> Iterator[Part]:
    """Say once what every row has."""
    shared = ranking.shared_fields(fields, shown)
    if shared and len(shared[0].values) == len(card.rows):
        labels = labels_of(fields.all)
        words = {labels[field]: Cells(field, canvas.say).words(0) for field in shared}
        facts = canvas.facts_line(words, lines=2)
        if facts:
            yield Note(canvas.say("In every row: {facts}", facts=facts))


def _in_their_order(card: TableCard, fields: Fields, canvas: Canvas) -> list[Field]:
    """Leave out a column that is blank in every row, unless the call chose the columns."""
    if canvas.is_a_query or _is_a_sheet(card.columns) or not 1 < len(card.rows) <= _JUDGED_ROWS:
        return fields.all
    blank = [field for field in fields.all if field.is_constant and field.values[0] in (None, "")]
    unasked = [
        field for field in blank if not (field.is_named_by_the_call or canvas.request.asks_for(field.key))
    ]
    return [field for field in fields.all if field not in unasked]


def _is_narrow_and_plain(fields: Fields) -> bool:
    is_plain = all(len(f.path) == 1 and f.type not in ("opaque", "nested", "link") for f in fields.all)
    return is_plain and len(fields.all) <= _NARROW and not any(f.is_plumbing and f.filled for f in fields.all)


def _is_a_sheet(columns: list[str]) -> bool:
    """Take columns whose names are letters in the order of the alphabet, such as C, D and E."""
    names = list(filter(None, columns))[:_JUDGED_LETTERS]
    if len(names) < 2 or any(len(name) > 1 for name in names):
        return False
    return "".join(names) in ascii_uppercase


def _fitting(columns: list[Cells], labels: dict[Field, str]) -> list[Field]:
    widths = []
    for column in columns:
        rows = range(min(len(column.field.values), _JUDGED_ROWS))
        widths.append(max(len(labels[column.field]), *(len(column.words(row)) for row in rows)))
    chosen = fitting_columns(widths, CARD_WIDTH, gap=_COLUMN_GAP, fewest=_FEWEST_COLUMNS, widest=_WIDEST_CELL)
    return [columns[at].field for at in chosen]


def _link_titles(rows: list[list[Node | None]], columns: list[Field], fields: Fields) -> None:
    link, title = fields.get("link"), fields.get("title") or fields.get("identifier")
    if link is None or title not in columns:
        return
    at = columns.index(title)
    for row, address in zip(rows, link.values, strict=False):
        if (cell := row[at]) and isinstance(address, str):
            cell.url = address
