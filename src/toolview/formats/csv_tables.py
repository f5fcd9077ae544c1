"""CSV and TSV. Prose has commas too, so the header must look like one and every row must fit it."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from toolview.core import exact_json
from toolview.core.text import split_lines
from toolview.formats.json_values import Record

# Up to four words that are no file name, such as "Unit price (EUR)".
_COLUMN_NAME = re.compile(r"(?!.*\.\w{1,4}$)[^\W\d][\w.()*%#-]*(?: [\w./()%#-]+){0,3}")
# Some servers join cells with no quoting. The commas of "Harbour, Pier 3" and "decimal(6,2)" part no cells.
_BARE_COMMA = re.compile(r",(?! )(?![^()]{0,30}\))")
_LONGEST_NAME = 64
_USUAL_HEADING = re.compile(
    r"_|\b(?:id|name|title|type|status|state|date|url|email|key|value|user|sku)\b", re.I
)


def records(text: str, *, expected: bool = False) -> list[Record]:
    """Read a text that is wholly a header and rows. Raises ValueError.

    Where rows are `expected`, as from a query, one is enough, and the header need not prove itself.
    """
    header, *rows = _rows(text)
    if expected and '"' not in text and "\t" not in text and any(len(row) != len(header) for row in rows):
        rows = [_BARE_COMMA.split(line) for line in split_lines(text.rstrip("\r\n"))[1:]]
    if not _is_header(header) or len(rows) < (1 if expected else 2):
        raise ValueError("not CSV")
    columns = [_typed(column) for column in zip(*rows, strict=True)]
    named = list(zip(header, columns, strict=True))
    if any(name and name in column for name, column in named):
        raise ValueError("the first line is a record like the others")
    if not expected and not any(_is_heading(name, column) for name, column in named):
        raise ValueError("nothing shows that the first line is a header")
    return [dict(zip(header, row, strict=True)) for row in zip(*columns, strict=True)]


def _rows(text: str) -> list[list[str]]:
    text = text.rstrip("\r\n")
    first_line = text[:10_000].partition("\n")[0]
    if "\t" in first_line:
        # TSV has no quoting: a quote is a character like any other.
        return [line.split("\t") for line in split_lines(text)]
    if "," not in first_line:
        raise ValueError("not CSV")
    try:
        return list(csv.reader(io.StringIO(text, newline=""), strict=True))
    except csv.Error as error:
        raise ValueError(str(error)) from None


def _is_header(names: list[str]) -> bool:
    if len(names) < 2 or len(set(names)) < len(names):
        return False
    # pandas and others leave the first column, the index, with no name.
    named = names[1:] if len(names) > 2 and not names[0] else names
    return all(len(name) <= _LONGEST_NAME and _COLUMN_NAME.fullmatch(name) for name in named)


def _is_heading(name: str, column: list[Any]) -> bool:
    """Say whether a name is a word over numbers, or one such as columns have."""
    return (
        any(isinstance(cell, exact_json.Number) for cell in column) or _USUAL_HEADING.search(name) is not None
    )


def _typed(column: Sequence[str]) -> list[Any]:
    """Make numbers of a column that holds nothing else. Their text is kept either way."""
    if not all(exact_json.is_number_text(cell) for cell in column if cell):
        return list(column)
    return [exact_json.Number(cell) if cell else cell for cell in column]
