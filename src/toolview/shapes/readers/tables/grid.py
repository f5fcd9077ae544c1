"""Rows that are lists, with their column names if the result gives any."""

from typing import Any

from toolview.cards import (
    TableCard,
)
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, without_keys
from toolview.formats.json_values import Record
from toolview.shapes import vocabulary
from toolview.shapes.evidence import PARSED, WORDED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.tables.records import table_of
from toolview.shapes.readers.tables.statements import is_one_statements_rows
from toolview.shapes.shape import (
    Example,
    Reading,
    ValueShape,
)

_MOST_UNNAMED_COLUMNS = 100


def read(given: Enveloped) -> Reading | None:
    table = _named_grid(given.value) if isinstance(given.value, dict) else _bare_grid(given)
    return Reading(table, PARSED | WORDED) if table else None


def _bare_grid(given: Enveloped) -> TableCard | None:
    rows = given.value
    if not rows or not _are_rows(rows) or any(isinstance(cell, list) for row in rows for cell in row):
        return None
    if is_one_statements_rows(given):
        return None
    # Hundreds of numbers in a row are a vector, whose places are no columns.
    if len(rows[0]) > _MOST_UNNAMED_COLUMNS and all(map(exact_json.is_number, rows[0])):
        return None
    # Where names were given and do not fit, or rows have labels, numbered columns would mislead.
    if has_any_key(given.outer, (*vocabulary.COLUMNS, "index")):
        return None
    # A spreadsheet leaves out the empty cells at the end of a row.
    if len(set(map(len, rows))) > 1 and given.key != "values":
        return None
    numbered = [{str(column): cell for column, cell in enumerate(row, 1)} for row in rows]
    return table_of(given._replace(value=numbered))


def _named_grid(value: Record) -> TableCard | None:
    columns_key = find_key(value, vocabulary.COLUMNS, lambda member: isinstance(member, list) and member)
    rows_key = find_key(value, vocabulary.ROWS, _are_rows)
    if columns_key is None or rows_key is None or "index" in value:
        return None
    columns, rows = value[columns_key], value[rows_key]
    names = [column.get("name") if isinstance(column, dict) else column for column in columns]
    if not all(isinstance(name, str) for name in names) or any(len(row) != len(names) for row in rows):
        return None
    # Columns that are more than names say more, such as their types, and stay among the fields.
    fields = without_keys(value, rows_key, columns_key if names == columns else None)
    return TableCard([str(name) for name in names], rows, fields=fields)


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


SHAPE = ValueShape(
    name="grid",
    read=read,
    takes=[Example({"columns": ["tea", "tins"], "rows": [["Sencha", 4]]}), Example([["a", 1], ["b", 2]])],
    leaves=[
        Example({"columns": ["tea", "tins"], "rows": [["Sencha", 4], ["Assam"]]}),
        Example([[0.5] * 384]),
    ],
)
