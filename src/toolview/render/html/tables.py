"""A table's markup. All text goes through `escape`."""

from html import escape

from markupsafe import Markup

from toolview.cards.spreadsheet_cells import is_signed_number
from toolview.core.phrases import Say
from toolview.render.control_characters import visible_line
from toolview.render.html.parts import cell
from toolview.render.layout.grids import CARD_WIDTH
from toolview.render.layout.under_rows import lines_under_rows
from toolview.render.parts import GAP_IN_A_LIST, Grid, Node, unstyled_text

_LONGEST_NAME = 40
_MEASURED_ROWS = 20
# In characters
_LONG_TEXT = 32
_WIDEST_CELL = 50
_COLUMN_GAP = 6
"""A cell's padding, and the mark of a sorted column."""
_ROOM_BY_WIDTH_BESIDE = ((24, "tv-much-room"), (52, "tv-some-room"))


def table_name(part: Grid) -> str:
    """Give what tells a table from the others of its card, if anything does."""
    return visible_line((part.source.title or part.source.noun or "")[:_LONGEST_NAME])


def is_wordy(part: Grid) -> bool:
    """Say whether the open columns have several long texts, and together more than a card's width."""
    widths = _open_widths(part)
    long_texts = sum(width > _LONG_TEXT for width in widths)
    return long_texts > 1 and sum(min(width, _WIDEST_CELL) for width in widths) > CARD_WIDTH


def _room_of_the_long_column(part: Grid) -> dict[int, str]:
    """Give the only column of long texts a class that says how much room the others leave it."""
    widths = _open_widths(part)
    long_columns = [at for at, width in enumerate(widths) if width > _LONG_TEXT]
    if len(long_columns) != 1:
        return {}
    named = zip(widths, part.columns, strict=False)
    beside = sum(max(width, len(name)) + _COLUMN_GAP for width, name in named if width <= _LONG_TEXT)
    return next(({long_columns[0]: name} for most, name in _ROOM_BY_WIDTH_BESIDE if beside <= most), {})


def _open_widths(part: Grid) -> list[int]:
    columns = list(zip(*part.rows[:_MEASURED_ROWS], strict=True))[: part.open_columns]
    return [max(map(_width_of, column)) for column in columns]


def _width_of(value: Node | None) -> int:
    return len(unstyled_text(value.name or value.text)) if value else 0


def table_headings(part: Grid) -> Markup:
    cells = (
        f'<th scope="col"{_column_classes(part, at)}>{escape(name)}</th>'
        for at, name in enumerate(part.columns)
    )
    return Markup("".join(cells))


def table_rows(part: Grid, say: Say) -> Markup:
    rooms = _room_of_the_long_column(part)
    openings = [f"<td{_column_classes(part, at, rooms.get(at))}" for at in range(len(part.columns))]
    spares = [" tv-spare" if at >= part.open_columns else "" for at in range(len(part.columns))]
    missing = [f'<td class="tv-missing{spare}" title="{escape(say("missing"))}"></td>' for spare in spares]
    under_rows = lines_under_rows(part, range(part.open_columns), CARD_WIDTH)
    count = len(part.source.rows)
    rows = []
    for number, row in enumerate(part.rows):
        lines = under_rows[number] if under_rows else []
        cells = [
            missing[at]
            if value is None
            else f"{openings[at]}{_number_mark(part.values[at][number])}>{cell(value, rows=count)}</td>"
            for at, value in enumerate(row)
        ]
        rows.append(f"<tr>{''.join(cells)}</tr>{_under_a_row(part, lines)}")
    if part.gap_after and part.gap_after <= len(rows):
        words = escape(say(GAP_IN_A_LIST))
        rows.insert(part.gap_after, f'<tr><td class="tv-gap" colspan="{part.open_columns}">{words}</td></tr>')
    return Markup("".join(rows))


def _under_a_row(part: Grid, lines: list[str]) -> str:
    if not lines:
        return ""
    content = "".join(f"<div>{escape(line)}</div>" for line in lines)
    # One more column holds the table's spare width.
    return f'<tr class="tv-under-row"><td colspan="{part.open_columns + 1}">{content}</td></tr>'


def _column_classes(part: Grid, at: int, room: str | None = None) -> str:
    classes = [room] if room else []
    if part.numeric[at]:
        classes.append("tv-numeric")
    if at >= part.open_columns:
        classes.append("tv-spare")
    return f' class="{" ".join(classes)}"' if classes else ""


def _number_mark(value: object) -> str:
    """Mark a cell such as `-20`, so that a copy of selected rows does not take it for a formula."""
    text = "" if isinstance(value, (dict, list)) else str(value)
    return " data-signed" if text.startswith(("-", "+")) and is_signed_number(text) else ""
