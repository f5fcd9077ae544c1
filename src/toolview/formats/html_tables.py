"""Tables in HTML, as servers for spreadsheets and documents write them."""

import re

from toolview.fields.html_text import words_of_html
from toolview.formats.text_tables import Rows, has_a_row_of_dots

# Attributes that only lay a table out. A `colspan` makes it no plain grid, and a cell's `class` may be news.
_LOOKS = r"""(?:\s++(?:(?:border|v?align|width|cell\w+|scope)="[^"<>]*+"|style="text-align: \w+;?"))*+"""
_LOOKS_OF_A_TABLE = r"""(?:\s++(?:border|align|width|cell\w+|class|id|style)="[^"<>]*+")*+"""
TABLE = re.compile(rf"<table{_LOOKS_OF_A_TABLE}>((?:[^<]++|<(?!/?table\b))*+)</table>")
_SECTION_TAG = re.compile(rf"</?t(?:head|body){_LOOKS}>")
_ROW = re.compile(rf"<tr{_LOOKS}>((?:[^<]++|<(?!/?tr\b))*+)</tr>")
_CELL = re.compile(rf"<(t[dh]){_LOOKS}>((?:[^<]++|<(?!/?t[dh]\b))*+)</\1>")
_SYNTAX = re.compile(rf"<table{_LOOKS_OF_A_TABLE}|</?[a-z]\w*+{_LOOKS}|&#?\w++;")


def rows(inside: str) -> Rows | None:
    """Read what stands between a table's tags, header first. None unless every row has every column."""
    inside = _SECTION_TAG.sub("", inside)
    lines = _ROW.findall(inside)
    if len(lines) < 2 or _ROW.sub("", inside).strip() or any(_CELL.sub("", line).strip() for line in lines):
        return None
    cells = [_CELL.findall(line) for line in lines]
    has_a_header = bool(cells[0]) and all(tag == "th" for tag, _ in cells[0])
    if not has_a_header or any(len(row) != len(cells[0]) for row in cells):
        return None
    try:
        found = [[words_in(markup) for _, markup in row] for row in cells]
    except ValueError:
        return None
    return None if has_a_row_of_dots(found) else found


def words_in(markup: str) -> str:
    """Give the words of a cell, or of what stands around a table. Raises ValueError if any would be lost."""
    if "<" not in markup and "&" not in markup:
        return markup.strip()
    if markup.strip() == "&nbsp;":
        return ""
    words = words_of_html(f"<p>{markup}</p>")
    if words is None:
        raise ValueError("markup that says more than its words")
    return words


def syntax_in(markup: str) -> list[str]:
    """List the tags and entities that a card draws. An address or any other attribute is none of them."""
    return list(set(_SYNTAX.findall(markup)))
