"""Values that are secret because of the column they stand in."""

import re
from collections.abc import Iterator
from typing import Any

from toolview.masking.keyed import WORD_STARTS, is_secret_key
from toolview.masking.nested import QUOTE, Scalar, Span, scalars

_HEADER_KEYS = ("columns", "column_names", "columnNames", "fields", "headers")
_HEADER = re.compile(rf"(?:{'|'.join(_HEADER_KEYS)}){QUOTE}\s*+:\s*+(?=[\[(])")
_ROWS = re.compile(r"\[\s*+[\[(]")
_RULE = re.compile(r"[-+|: ]++\r?(?:\n|\Z)")


def column_spans(text: str, lowered: str) -> Iterator[Span]:
    yield from _in_delimited_text(text)
    if any(start in lowered for start in WORD_STARTS):
        yield from _in_lists(text)


def secret_columns(table: dict[str, Any]) -> set[int]:
    """Of parsed `{columns, rows}`, where a column is its name or an object with one."""
    return {
        index
        for key in _HEADER_KEYS
        if isinstance(table.get(key), list)
        for index, column in enumerate(table[key])
        if is_secret_key(str(column.get("name") if isinstance(column, dict) else column))
    }


def _in_lists(text: str) -> Iterator[Span]:
    """The same in text: the first list of lists after the names holds the rows."""
    at = after_names = 0
    while header := _HEADER.search(text, at):
        before = after_names
        names, after_names = scalars(text, header.end())
        at = after_names
        secret = {
            n.place[0] for n in names if n.key in (None, "name") and is_secret_key(text[slice(*n.span)])
        }
        if not secret:
            continue
        rows = _ROWS.search(text, at)
        # Where the object may end before any such list, its rows may have come first.
        if rows is None or "}" in text[at : rows.start()]:
            yield from _in_earlier_rows(text[before : header.start()], before, secret)
        if rows is None:
            return
        cells, at = scalars(text, rows.start())
        yield from _in_columns(cells, secret)


def _in_earlier_rows(text: str, offset: int, secret: set[int]) -> Iterator[Span]:
    cells: list[Scalar] = []
    at = 0
    while rows := _ROWS.search(text, at):
        cells, at = scalars(text, rows.start())
    return ((offset + start, offset + end) for start, end in _in_columns(cells, secret))


def _in_columns(cells: list[Scalar], secret: set[int]) -> Iterator[Span]:
    return (cell.span for cell in cells if secret.intersection(cell.place[1:2]))


def _in_delimited_text(text: str) -> Iterator[Span]:
    """CSV, TSV, or a table as Markdown, psql or mysql draws it, that starts within the first few lines."""
    at = 0
    for header in text[:4000].split("\n")[:5]:
        at += len(header) + 1
        for delimiter in (mark for mark in "|\t," if mark in header):
            names = [name.strip(' "\r') for name in header.split(delimiter)]
            secret = [len(name) < 40 and " " not in name and is_secret_key(name) for name in names]
            if any(secret):
                yield from _cells(text, at, delimiter, secret)


def _cells(text: str, at: int, delimiter: str, secret: list[bool]) -> Iterator[Span]:
    cell = re.compile(
        rf' *(?:"((?:[^"\n]|"")*+)"|([^{delimiter}\r\n]*))[^{delimiter}\n]*([{delimiter}\n]|\Z)'
    )
    while at < len(text):
        if rule := _RULE.match(text, at):
            at = rule.end()
            continue
        row: list[re.Match[str]] = []
        while len(row) <= len(secret) and (found := cell.match(text, at)):
            row.append(found)
            at = found.end()
            if found[3] != delimiter:
                break
        if len(row) != len(secret):
            return
        for found in (found for found, hidden in zip(row, secret, strict=True) if hidden):
            group = 1 if found[1] is not None else 2
            if found[group].strip():
                yield found.start(group), found.start(group) + len(found[group].rstrip())
