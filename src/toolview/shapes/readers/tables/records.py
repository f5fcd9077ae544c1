"""Records, grids and tables in text, as a table."""

import re
from typing import Any

from toolview.cards import Card, TableCard
from toolview.cards.summaries.affected_rows import is_a_write
from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, without_keys, words_of
from toolview.formats import csv_tables, text_tables
from toolview.formats.json_values import Record, are_records
from toolview.shapes.claims.unflagged_errors import is_an_error
from toolview.shapes.input.envelopes import Enveloped, is_a_thing
from toolview.shapes.input.sample import Sample

# Records that share few keys make a table of gaps, whose size grows with the square of the text's.
_MAX_CELLS_A_VALUE = 4
_COLUMN_KEYS = ("columns", "columnnames", "headers", "header", "cols", "fields")
_ROW_KEYS = ("rows", "data", "values", "records", "results")
# A list under one of these names labels the items of the lists beside it.
_LABEL_KEYS = ("ids", "names", "keys", "labels", "time", "times", "timestamps", "dates")
_PLURAL = re.compile(r"[a-z]{2,20}[^sui]s")
_NOT_THINGS = ("results", "contents", "details", "docs", "logs", "postgres", "kubernetes", "stats", "news")
# "SELECT count(*) FROM", "select distinct tea as name from"
_ONE_COLUMN = re.compile(r"\s*select\s(?:[^,]{0,200}?\s)?(?P<name>[^\s,]{1,100})\s+from\s", re.IGNORECASE)
_QUERY = re.compile(r"\s*(?:select|with|show|describe|desc|explain|pragma)\s", re.IGNORECASE)


def records(layer: Enveloped) -> Card | None:
    """Read a list of records, or an empty list where records were asked for."""
    value, sample = layer.value, layer.sample
    if value == []:
        is_asked_for = layer.keys or sample.argument("query", "sql")
        return TableCard([], []) if is_asked_for and not is_a_write(sample.call) else None
    if not are_records(value) or _is_sparse(value) or are_statements(value):
        return None
    return TableCard.of(
        value, title=None if layer.has_a_stock_name else ".".join(layer.keys), noun=_noun(layer)
    )


def labelled_records(layer: Enveloped) -> Card | None:
    """Read labelled groups, if there are several and they are alike."""
    groups: list[Record] = layer.value
    columns = {key for group in groups for key in group}
    is_alike = (
        not _is_sparse(groups)
        and len(groups) > 1
        and len(columns) > 1
        and len(columns) <= 2 * max(map(len, groups))
    )
    if not is_alike or sum(map(len, groups)) == len(groups):
        return None
    # A label that never has a value heads the ones under it, and a table would flatten them.
    if not all(any(group.get(key) for group in groups) for key in columns):
        return None
    numeric = {
        key for key in columns if all(exact_json.is_number_text(group.get(key, "0")) for group in groups)
    }
    typed = [
        {key: exact_json.Number(text) if key in numeric else text for key, text in group.items()}
        for group in groups
    ]
    return records(layer._replace(value=typed))


def _is_sparse(items: list[Record]) -> bool:
    columns = len({key for record in items for key in record})
    return columns * len(items) > _MAX_CELLS_A_VALUE * sum(map(len, items)) + 100


def _noun(layer: Enveloped) -> str | None:
    """Say what the records are, by their list's name or else by the name of a tool that lists them."""
    if not layer.has_a_stock_name:
        words = words_of(layer.key)
        return " ".join(words) if 0 < len(words) <= 2 and _PLURAL.fullmatch(words[-1]) else None
    if not layer.sample.tool_says("list", "search", "find"):
        return None
    words = layer.sample.tool.split("_")
    places = [at for at, word in enumerate(words) if _PLURAL.fullmatch(word) and word not in _NOT_THINGS]
    if not places:
        return None
    # "list_merge_requests" lists merge requests.
    at = places[-1]
    has_two_words = at > 1 and words[at - 2] == "list" and words[at - 1] not in ("all", "my")
    return " ".join(words[at - has_two_words : at + 1])


def are_statements(value: Any) -> bool:
    """Say whether each record is the answer to one statement, with its own rows."""
    return are_records(value) and all(
        isinstance(record.get("rows"), list) and not has_any_key(record, ("id", "name", "title"))
        for record in value
    )


def grid(layer: Enveloped) -> Card | None:
    """Read rows that are lists, with their column names if the result gives any."""
    if isinstance(layer.value, dict):
        return _named_grid(layer.value, layer.sample)
    rows = layer.value
    # Where names were given and do not fit, or rows have labels, numbered columns would mislead.
    if has_any_key(layer.outer, (*_COLUMN_KEYS, "index")) or not _are_rows(rows) or not rows:
        return None
    if any(isinstance(cell, list) for row in rows for cell in row):
        return None
    numbered = [{str(column): cell for column, cell in enumerate(row, 1)} for row in rows]
    # A spreadsheet leaves out the empty cells at the end of a row.
    is_even = len(set(map(len, rows))) == 1 or layer.key == "values"
    return records(layer._replace(value=numbered)) if is_even else None


def _named_grid(value: Record, sample: Sample) -> Card | None:
    columns_key = find_key(value, _COLUMN_KEYS, lambda member: isinstance(member, list) and member)
    rows_key = find_key(value, _ROW_KEYS, _are_rows)
    if columns_key is None or rows_key is None or "index" in value:
        return None
    given, rows = value[columns_key], value[rows_key]
    names = [column.get("name") if isinstance(column, dict) else column for column in given]
    if not all(isinstance(name, str) for name in names) or any(len(row) != len(names) for row in rows):
        return None
    # Columns that are more than names say more, such as their types, and stay among the fields.
    fields = without_keys(value, rows_key, columns_key if names == given else None)
    return TableCard([str(name) for name in names], rows, fields=fields)


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def parallel_lists(layer: Enveloped) -> Card | None:
    """Read lists of one length as columns, where one of them labels the rest."""
    value = layer.value
    label_key = (
        find_key(value, _LABEL_KEYS, lambda m: isinstance(m, list)) if isinstance(value, dict) else None
    )
    if label_key is None or is_a_thing(value):
        return None
    lists = {
        key: member
        for key, member in value.items()
        if isinstance(member, list) and not _names_keys(member, value)
    }
    # The answer to one query of a batch lies one list deeper.
    if all(len(member) == 1 and isinstance(member[0], list) for member in lists.values()):
        lists = {key: member[0] for key, member in lists.items()}
    if len(lists) < 2 or len(set(map(len, lists.values()))) != 1:
        return None
    rows = [list(row) for row in zip(*lists.values(), strict=True)]
    return TableCard(list(lists), rows, fields=without_keys(value, *lists))


def _names_keys(items: list[Any], envelope: Record) -> bool:
    return bool(items) and all(isinstance(item, str) and item in envelope for item in items)


def drawn(sample: Sample) -> Card | None:
    """Read a table between pipes, in a box, or in aligned columns."""
    rows = text_tables.rows(sample.text.strip("\n"))
    if rows is None:
        return None
    header, *body = rows
    cells = [
        [exact_json.Number(cell) if exact_json.is_number_text(cell) else cell for cell in row] for row in body
    ]
    return TableCard(header, cells, noun=_noun(Enveloped(sample, cells)))


def one_column(sample: Sample) -> Card | None:
    """Read the answer to a query for one column: its name as the query has it, then a value a line."""
    asked = _ONE_COLUMN.match(sample.argument("query", "sql") or "")
    if asked is None or len(sample.lines) < 2 or sample.lines[0] != asked["name"]:
        return None
    cells = [
        exact_json.Number(cell) if exact_json.is_number_text(cell) else cell for cell in sample.lines[1:]
    ]
    return TableCard([asked["name"]], [[cell] for cell in cells]) if all(sample.lines) else None


def csv(sample: Sample) -> Card | None:
    says_csv = sample.tool_says("csv") or "csv" in sample.call.args.values() or sample.lang in ("csv", "tsv")
    is_a_query = _QUERY.match(sample.argument("query", "sql") or "") and not is_an_error(sample.text)
    try:
        return TableCard.of(csv_tables.records(sample.text, expected=bool(says_csv or is_a_query)))
    except ValueError:
        return None
