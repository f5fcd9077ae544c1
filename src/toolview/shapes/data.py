"""Records as a table, and other JSON as a tree."""

import re
from collections.abc import Iterable
from typing import Any, Literal

from toolview.cards import Card, Cut, JsonCard, TableCard
from toolview.core import exact
from toolview.formats import delimited, remains, values
from toolview.shapes.sample import Sample

_LIST_KEYS = {"items", "results", "result", "data", "rows", "records", "entries", "nodes", "hits", "value"}
_GRID_KEYS = ("rows", "data", "values")
_PAGING_KEY = re.compile(
    r"total|count$|page|cursor|next|more$|offset|limit|incomplete|meta(?:data)?$|^(?:ok|success)$", re.I
)
_TOTAL_KEYS = ("total_count", "totalCount", "total_results", "totalResults")
_PAGE_KEYS = ("page", "offset", "limit", "next", "query")
_MONEY_KEY = re.compile(r"price|amount|cost|currency|subtotal|discount|tax|qty|quantity", re.IGNORECASE)
_MORE_KEYS = ("truncated", "has_more", "hasMore", "hasNextPage", "incomplete_results")
_CURSOR_KEYS = ("next", "next_cursor", "nextCursor", "next_page_token", "nextPageToken")
_LABELLED = re.compile(r"- ([A-Za-z][\w -]{0,60}): (.*)")
_RULE = re.compile(r"^-{5,}$", re.MULTILINE)
# Records that share few keys make a table of gaps, whose size grows with the square of the text's.
_MAX_CELLS_A_VALUE = 4


def json_value(sample: Sample) -> Card | None:
    """A bare number, word or string is better read as text."""
    return card_of(sample, sample.value) if isinstance(sample.value, dict | list) else None


def card_of(sample: Sample, value: Any) -> Card:
    if value == [] and sample.call.string_argument("query", "sql"):
        return TableCard([], [])
    return _table(value) or _grid(value) or JsonCard(value)


def cut_records(head: Sample, tail: str) -> Card | None:
    try:
        return _table(remains.surviving(head.text, tail), cut_by_agent=True)
    except ValueError:
        return _cut_csv(head, tail)


def _cut_csv(head: Sample, tail: str) -> Card | None:
    """With quotes, a line's start may lie inside a cell."""
    whole_lines = head.text.rpartition("\n")[0] + "\n" + tail.partition("\n")[2]
    return None if '"' in whole_lines else csv_table(Sample(head.call, whole_lines))


def _table(value: Any, *, cut_by_agent: bool = False) -> TableCard | None:
    key = _records_key(value) if isinstance(value, dict) else None
    records = value if key is None else value[key]
    if not values.are_records(records) or _is_sparse(records):
        return None
    if key is None:
        return TableCard.of(records)
    fields = {name: field for name, field in value.items() if name != key}
    cuts = _paging(fields, records[0], len(records), "agent" if cut_by_agent else "tool")
    return TableCard.of(records, fields=fields, title=key, cuts=cuts)


def _grid(value: Any) -> TableCard | None:
    """`{columns, rows}`, as SQL servers give it. With an `index`, the rows have labels that would be lost."""
    if not isinstance(value, dict) or "index" in value:
        return None
    key = next((key for key in _GRID_KEYS if key in value), None)
    columns, rows = value.get("columns"), value.get(key)
    if not (isinstance(columns, list) and columns and all(isinstance(name, str) for name in columns)):
        return None
    if not (isinstance(rows, list) and all(isinstance(r, list) and len(r) == len(columns) for r in rows)):
        return None
    fields = {name: field for name, field in value.items() if name not in ("columns", key)}
    return TableCard(columns, rows, fields=fields, cuts=_paging(fields, columns, len(rows), "tool"))


def _is_sparse(records: list[values.Record]) -> bool:
    columns = len({key for record in records for key in record})
    return columns * len(records) > _MAX_CELLS_A_VALUE * sum(map(len, records)) + 100


def _records_key(envelope: dict[str, Any]) -> str | None:
    """A thing that happens to hold a list, like an order with its lines, is no envelope."""
    keys = [key for key, field in envelope.items() if values.are_records(field)]
    if len(keys) != 1:
        return None
    others = [key for key in envelope if key != keys[0]]
    is_a_thing = "id" in envelope or any(isinstance(envelope[key], list) and envelope[key] for key in others)
    return (
        keys[0]
        if all(map(_PAGING_KEY.search, others)) or (keys[0] in _LIST_KEYS and not is_a_thing)
        else None
    )


def _paging(
    fields: dict[str, Any], columns: Iterable[str], shown: int, by: Literal["agent", "tool"]
) -> list[Cut]:
    page = fields | (info if isinstance(info := fields.get("pageInfo"), dict) else {})
    # Beside prices, a bare `total` or `count` may be a sum of them.
    is_a_bill = any(map(_MONEY_KEY.search, [*fields, *columns]))
    keys = (
        _TOTAL_KEYS if is_a_bill and page.keys().isdisjoint(_PAGE_KEYS) else (*_TOTAL_KEYS, "total", "count")
    )
    total = next(filter(None, (exact.as_count(page.get(key)) for key in keys)), 0)
    cursors = (*_CURSOR_KEYS, "endCursor") if page.get("hasNextPage") is True else _CURSOR_KEYS
    resume = next(
        (f"{key}={page[key]}" for key in cursors if isinstance(page.get(key), str) and page[key]), None
    )
    counted = total > shown
    if not (counted or resume or any(page.get(key) is True for key in _MORE_KEYS)):
        return []
    return [Cut(by, shown, total if counted else None, resume, "rows")]


def csv_table(sample: Sample) -> Card | None:
    asked_for_csv = sample.tool_says("csv") or "csv" in sample.call.args.values()
    try:
        return TableCard.of(delimited.records(sample.text, 1 if asked_for_csv else 2))
    except ValueError:
        return None


def labelled_records(sample: Sample) -> Card | None:
    """Groups of `- Label: value` lines between rules, under a heading."""
    heading, _, body = sample.text.partition("\n\n- ")
    if not body or not heading.endswith(":") or "\n" in heading:
        return None
    records = []
    for group in _RULE.split(f"- {body}"):
        lines = group.strip().split("\n")
        record = {field[1]: field[2] for field in map(_LABELLED.fullmatch, lines) if field}
        if len(record) != len(lines):
            return None
        records.append(record)
    return TableCard.of(records, title=heading[:-1]) if len(records) > 1 and not _is_sparse(records) else None
