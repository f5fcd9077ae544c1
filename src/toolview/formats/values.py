"""Structured values in a result's text: one, one after another, or what survives of a list that was cut."""

import csv
import io
import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from toolview.core import exact
from toolview.formats import python_repr

ValueAt = Callable[[str, int], tuple[Any, int]]
Record = dict[str, Any]

_SYNTAXES: tuple[ValueAt, ...] = (exact.value_at, python_repr.value_at)
_SPACE = re.compile(r"\s*")
_SEPARATOR = re.compile(r"\s*+,?\s*")
_LIST_OF_RECORDS = re.compile(r"\[\s*+(?=\{)")
_COLUMN_NAME = re.compile(r"(?!.*\.\w{1,4}$)[^\W\d][\w.()%#-]*(?: [\w./()%#-]+){0,3}")
_USUAL_HEADING = re.compile(
    r"_|\b(?:id|name|title|type|status|state|date|url|email|key|value|user|sku)\b", re.I
)
_MAX_TAIL_ATTEMPTS = 20


def parse(text: str) -> Any:
    """One JSON value or Python literal. Records that follow each other come as a list. Raises ValueError."""
    text = text.strip()
    for value_at in _SYNTAXES if text.startswith(("[", "{")) else _SYNTAXES[:1]:
        values, end = _run(text, 0, value_at, _SPACE)
        if end == len(text) and len(values) == 1:
            return values[0]
        if end == len(text) and are_records(values):
            return values
    raise ValueError("not a structured value")


def are_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value) and any(value)


def _run(
    text: str, at: int, value_at: ValueAt, between: re.Pattern[str], opening: str = ""
) -> tuple[list[Any], int]:
    """As many values as follow each other from here, and where they end."""
    values = []
    while at < len(text) and text.startswith(opening, at):
        try:
            value, end = value_at(text, at)
        except ValueError:
            break
        values.append(value)
        at = gap.end() if (gap := between.match(text, end)) else end
    return values, at


def surviving(head: str, tail: str) -> Any:
    """A value whose list of records lost its middle, rebuilt from the whole ones. Raises ValueError."""
    head = head.lstrip()
    for value_at in _SYNTAXES:
        lines, _ = _run(head, 0, value_at, _SPACE)
        if are_records(lines):
            return lines + _tail_records(tail, value_at, lines[0], "")[0]
        opening = _LIST_OF_RECORDS.search(head)
        first = _run(head, opening.end(), value_at, _SEPARATOR)[0] if opening else []
        if opening and are_records(first):
            before = head[: opening.end()]
            last, after = _tail_records(tail, value_at, first[0], before)
            return _filled(parse(before + (after or ("]" if before[0] == "[" else "]}"))), first + last)
    raise ValueError("no whole record survives")


def _tail_records(tail: str, value_at: ValueAt, model: Record, before: str) -> tuple[list[Record], str]:
    """The records that end the list, and the text after them.

    Nested records can look the same. The right ones are followed by exactly what closes `before`.
    """
    key = re.escape(next(iter(model), ""))
    resume = 0
    starts = (m.start() for m in re.finditer(rf"""\{{\s*+["']{key}["']""", tail) if m.start() >= resume)
    for start in islice(starts, _MAX_TAIL_ATTEMPTS):
        records, resume = _run(tail, start, value_at, _SEPARATOR, "{")
        if are_records(records) and _closes(before, tail[resume:]):
            return records, tail[resume:]
    return [], ""


def _closes(before: str, after: str) -> bool:
    try:
        return parse(before + after) is not None if before else not after
    except ValueError:
        return False


def _filled(frame: Any, records: list[Record]) -> Any:
    if frame == []:
        return records
    empty = [key for key, value in frame.items() if value == []] if isinstance(frame, dict) else []
    if len(empty) != 1:
        raise ValueError("the records' place is unclear")
    return frame | {empty[0]: records}


def csv_records(text: str, least_rows: int) -> list[Record]:
    """Prose has commas too, so the header must look like one and every row must fit it. Raises ValueError."""
    first_line = text[:10_000].partition("\n")[0]
    delimiter = "\t" if "\t" in first_line else ","
    if delimiter not in first_line:
        raise ValueError("not CSV")
    try:
        header, *rows = csv.reader(
            io.StringIO(text.rstrip("\r\n"), newline=""), delimiter=delimiter, strict=True
        )
    except csv.Error as error:
        raise ValueError(str(error)) from None
    named = all(len(name) <= 64 and _COLUMN_NAME.fullmatch(name) for name in header)
    if not named or not 2 <= len(header) == len(set(header)) or len(rows) < least_rows:
        raise ValueError("not CSV")
    columns = [_typed(column) for column in zip(*rows, strict=True)]
    if not any(map(_has_a_heading, header, columns)) or any(map(list.__contains__, columns, header)):
        raise ValueError("the first line is a record like the others")
    return [dict(zip(header, row, strict=True)) for row in zip(*columns, strict=True)]


def _has_a_heading(name: str, column: list[Any]) -> bool:
    """A word over numbers, or a name such as columns have."""
    return any(isinstance(cell, exact.Number) for cell in column) or _USUAL_HEADING.search(name) is not None


def _typed(column: tuple[str, ...]) -> list[Any]:
    """A column of nothing but numbers aligns as numbers. Their text is kept either way."""
    numeric = all(exact.is_number_text(cell) for cell in column if cell)
    return [exact.Number(cell) if numeric and cell else cell for cell in column]
