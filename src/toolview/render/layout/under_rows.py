"""The lines under each row of a short list, with its text and the fields that found no room beside it."""

from collections.abc import Container
from typing import NamedTuple

from toolview.cards import TableCard
from toolview.core.text import one_line
from toolview.fields.dullness import dullness, is_a_setting, is_for_people, only_dates_a_change
from toolview.fields.field import Field
from toolview.fields.readable_forms import readable_text, start_of
from toolview.fields.roles import Fields
from toolview.render.layout.canvas import gap_after
from toolview.render.parts import Grid, Node, unstyled_text

_MOST_ROWS = 10
"""A longer list is scanned and not read, so each of its rows stays one line."""
_FEW_ROWS = 4
_LONGEST_VALUE = 48
_SEPARATOR = " · "
_LONGEST_TEXT_IN_A_COLUMN = 60
_SAYS_NOTHING = ("", "–", "null")


class UnderRows(NamedTuple):
    """What may stand under the rows. With `text_is_no_column`, the text does so even if it would fit."""

    text: Field | None
    facts: list[Field]
    text_is_no_column: bool


NOTHING = UnderRows(None, [], text_is_no_column=False)


def has_room(card: TableCard) -> bool:
    return len(card.rows) <= _MOST_ROWS and gap_after(card) is None


def fields_under_rows(fields: Fields, columns: list[Field]) -> UnderRows:
    facts = [field for field in columns if _is_worth_a_line(field)]
    text = next(filter(_is_a_text, facts), None)
    if text is None:
        return UnderRows(None, facts, text_is_no_column=False)
    is_long = any(len(readable_text(value)) > _LONGEST_TEXT_IN_A_COLUMN for value in text.filled)
    # Rows that have no title are known by their text.
    names_the_rows = fields.get("title") is None and text in columns[:2]
    is_no_column = is_long and not names_the_rows and not text.is_constant and len(columns) > 2
    return UnderRows(text, [field for field in facts if field is not text], is_no_column)


def _is_a_text(field: Field) -> bool:
    return field.role == "body" or (field.key == "summary" and field.type == "prose")


def _is_worth_a_line(field: Field) -> bool:
    """An id, an address or a setting is shown only where a column has room to spare."""
    if field.role:
        return field.role not in ("link", "identifier")
    if field.is_plumbing or is_a_setting(field) or only_dates_a_change(field):
        return False
    if dullness(field) == 2:
        return is_for_people(field) or not field.depth
    return dullness(field) < 2


def lines_under_rows(grid: Grid, shown: Container[int], width: int) -> list[list[str]]:
    """Give each row's lines of at most `width` characters. They repeat none of the `shown` columns."""
    facts = [_labelled_cells(grid, at) for at in grid.fact_columns if at not in shown]
    lines_of_facts = 2 if len(grid.rows) <= _FEW_ROWS else 1
    columns_by_line = _fitting(facts, width, lines_of_facts)
    text_column = None if grid.text_column in shown else grid.text_column
    if text_column is None:
        count = sum(map(len, columns_by_line))
        # One fact is not worth half the rows of the first screen.
        if count == 0 or (count == 1 and len(grid.rows) > _FEW_ROWS):
            return []
    under = []
    for number, row in enumerate(grid.rows):
        text = "" if text_column is None else start_of(_words(row[text_column]), width)
        lines = [_facts_line(columns, number) for columns in columns_by_line]
        under.append([line for line in (text, *lines) if line])
    return under


def _labelled_cells(grid: Grid, at: int) -> list[str]:
    """Give "name: value" for each row of a column, and "" where it has no value."""
    cells = (_words(row[at]) for row in grid.rows)
    return [words and f"{grid.columns[at]}: {one_line(words, _LONGEST_VALUE)}" for words in cells]


def _fitting(facts: list[list[str]], width: int, lines: int) -> list[list[list[str]]]:
    """Put each column on the first line where it fits in every row, so that all rows read alike."""
    columns_by_line: list[list[list[str]]] = [[] for _ in range(lines)]
    for column in facts:
        for columns in columns_by_line:
            if all(len(_facts_line([*columns, column], row)) <= width for row in range(len(column))):
                columns.append(column)
                break
    return columns_by_line


def _facts_line(columns: list[list[str]], row: int) -> str:
    return _SEPARATOR.join(column[row] for column in columns if column[row])


def _words(node: Node | None) -> str:
    if node is None or (node.children == [] and not node.name):
        return ""
    words = unstyled_text(node.name or node.text).strip()
    return "" if words in _SAYS_NOTHING else words
