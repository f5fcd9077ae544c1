"""Tables drawn in text: between pipes, in a box, or as aligned columns."""

import re
from itertools import pairwise

from toolview.core import exact_json
from toolview.formats import markdown_blocks

Rows = list[list[str]]

# +----+----+ or ┌────┬────┐
_BORDER = r"[ \t]*+[+┌├└╭╰╞┏┡╒╘][-=─═━][-=+─═━┬┼┴┐┤┘╮╯╪╡┳╇┓┩╤╧╕╛]*+[ \t]*+"
BOX = re.compile(rf"^{_BORDER}(?:\n(?:{_BORDER}$|[ \t]*+[|│┃].*+))++", re.MULTILINE)
_BORDER_LINE = re.compile(_BORDER)
_WALL = re.compile(r"[|│┃]")

# NAME   READY   NOMINATED NODE
_CAPITALS = r"[A-Z][A-Z0-9_%()/.-]*+(?: [A-Z0-9(][A-Z0-9_%()/.-]*+)*+"
_CAPITAL_HEADER = rf"{_CAPITALS}(?: {{2,}}+{_CAPITALS})++ *+"
# Any names over a line such as "----  ------"
_DASHES = r" *+-{2,}+(?: ++-{2,}+)++ *+"
ALIGNED = re.compile(rf"^(?:{_CAPITAL_HEADER}|.++\n{_DASHES})(?:\n(?=.*?\S  ).++)++", re.MULTILINE)
_DASH_LINE = re.compile(_DASHES)
_COLUMN_START = re.compile(r"(?:^|(?<=  ))\S")

# "index | shard | docs", with rows straight under it
UNRULED = re.compile(r"^[A-Za-z][\w.]*+(?: \| [A-Za-z][\w.]*+){2,}+(?:\n(?=.* \| ).++)++", re.MULTILINE)
_NO_VALUE = ("", "None", "null", "NULL")

ROW_COUNT = re.compile(r"[^\w\n]{0,5}(?:and )?\d[\d,]*+ (?:more )?(?:rows?|records?|results?)\b")
"""The start of a line that counts a table's rows and is none of them: "(2 rows)", "... 98 more rows"."""
_ELLIPSES = {"...", "..", "…", "⋮"}


def rows(text: str) -> Rows | None:
    """Read a text that is wholly one table, header first. None unless every row has every column."""
    for pattern, read in (
        (markdown_blocks.PIPE_TABLE, markdown_blocks.pipe_rows),
        (BOX, _boxed),
        (ALIGNED, _aligned),
        (UNRULED, _unruled),
    ):
        if pattern.fullmatch(text):
            found = read(text)
            if not found or len(set(map(len, found))) != 1:
                return None
            return None if has_a_row_of_dots(found) else found
    return None


def has_a_row_of_dots(table: Rows) -> bool:
    """Such a row stands for rows that are left out, and must not be counted as one."""
    return any(_ELLIPSES.issuperset(row) for row in table[1:])


def _boxed(text: str) -> Rows:
    """Read a box whose header is the part above its first inner border. A type may stand under each name."""
    parts: list[Rows] = []
    for line in text.split("\n"):
        if _BORDER_LINE.fullmatch(line):
            parts.append([])
        else:
            *cells, outside = _WALL.split(line.strip())[1:]
            if outside:
                return []
            parts[-1].append([cell.strip() for cell in cells])
    header, *body = parts
    if len(body) < 2 or len(set(map(len, header))) != 1:
        return []
    # Where borders part the rows, several lines between two of them are one row.
    if len(body) > 2 and any(len(part) > 1 for part in body):
        return []
    names = ["\n".join(filter(None, lines)) for lines in zip(*header, strict=True)]
    return [names, *(row for part in body for row in part)]


def _unruled(text: str) -> Rows:
    """Read lines between pipes. Only a column of numbers shows that the first line is a header."""
    header, *body = [line.split(" | ") for line in text.split("\n")]
    columns = ([cell for cell in column if cell not in _NO_VALUE] for column in zip(*body, strict=False))
    has_numbers = any(column and all(map(exact_json.is_number_text, column)) for column in columns)
    return [header, *body] if has_numbers else []


def _aligned(text: str) -> Rows:
    header, *lines = text.split("\n")
    if _DASH_LINE.fullmatch(lines[0]):
        starts = [dashes.start() for dashes in re.finditer("-+", lines.pop(0))]
    else:
        starts = [name.start() for name in _COLUMN_START.finditer(header)]
    if len(starts) * len(lines) > len(text):
        return []
    # A value that runs across the start of a column means that the text is no such table.
    if any(line[start - 1 : start].strip() for line in (header, *lines) for start in starts[1:]):
        return []
    edges = list(pairwise([0, *starts[1:], None]))
    return [[line[start:end].strip() for start, end in edges] for line in (header, *lines)]
