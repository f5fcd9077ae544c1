"""Values that are secret because of the column that they stand in."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from toolview.masking import bracketed_values
from toolview.masking.rule import CuedText, rule
from toolview.masking.secret_names import Confidence, SecretName, confidence_of, is_made_by_a_machine
from toolview.masking.secret_values import has_a_secret_word, is_plain_words, is_secret_cell
from toolview.masking.value_bounds import Bounds, line_end, line_start, trimmed

# The bars of a box differ between its header and its rows.
_DELIMITERS = ("|", "│┃║", "\t", ",", ";")
# What follows a column's name in a header: a delimiter, a gap or the end of the line.
_AFTER_A_COLUMN_TITLE = re.compile(r"""["`*]{0,2}(?: \w+)?(?: ?[|│┃║\t,;\r\n]|  )""")
# `Access key ID` or `count(id)`.
_COLUMN_TITLE = re.compile(r"""[\w #./*`"%?-]{0,40}(?:\(\w+\))?""")
# A character that is neither in a title nor a delimiter, such as the `=` of code.
_IN_NO_HEADER = re.compile(r"""[^\w\s#./*`"%?()|│┃║,;-]""")
# A drawn line: `----+----` or `├──┼──┤`.
_BORDER = re.compile(r"[\s\u2500-\u257f+|:=-]*[\u2500\u2501\u2550=-]{2}[\s\u2500-\u257f+|:=-]*")
_ALIGNED_CELL = re.compile(r"(?:\S| (?=\S))+")

_LIST_OF_NAMES = re.compile(r"""(?:columns|column_?names|fields|headers)["']\s*+:\s*+(?=[\[(])""", re.I)
_LIST_OF_ROWS = re.compile(r"\[\s*+[\[(]")
# `INTO users (name, password) VALUES `.
_INSERT = re.compile(r"\binto\s+\S+?\s*\(([^()]{1,2000})\)\s*values\s*", re.IGNORECASE)
_NEXT_TUPLE = re.compile(r"[\s,]*(?=\()")
_COPY = re.compile(r"\bCOPY \S+ \(([^()]{1,2000})\) FROM stdin;\r?\n")
_HTML_ROW = re.compile(r"<tr\b", re.IGNORECASE)
# `<td class="a"><b>text`, up to the next tag.
_HTML_CELL = re.compile(r"<(t[hd])\b[^<>]{0,200}>\s*(?:<\w+>)?([^<]{0,4000})", re.IGNORECASE)

Columns = dict[int, SecretName]


@rule(
    "column of a table",
    masks="Access key ID,Secret access key\nID,«swordfish»",
    leaves="def f(a, password, b):\n    x = g(1, 2, 3)",
)
def text_tables(cued: CuedText) -> Iterator[Bounds]:
    """Find the secret columns of CSV, and of the tables that programs draw with bars or with spaces."""
    text = cued.text
    end = 0
    for name in cued.names:
        if name.start < end or not _AFTER_A_COLUMN_TITLE.match(text, name.end):
            continue
        header = line_start(text, name.start), line_end(text, name.end)
        end = header[1]
        if _IN_NO_HEADER.search(text, *header):
            continue
        delimiter = _delimiter_of(text[slice(*header)])
        columns = _columns_of_header(text, header, delimiter)
        if not columns:
            continue
        cells: list[tuple[int, Bounds]] = []
        for row, row_end in _rows(text, header, delimiter):
            end = row_end
            cells += [cell for cell in enumerate(row) if cell[0] in columns]
        yield from _secret_cells(text, cells, columns)


def _delimiter_of(header: str) -> str | None:
    for marks in _DELIMITERS:
        if any(mark in header for mark in marks):
            return marks
    return None


def _columns_of_header(text: str, header: Bounds, delimiter: str | None) -> Columns:
    titles = [text[start:end] for start, end in _cells(text, header, delimiter)]
    if sum(map(bool, titles)) < 2 or not all(map(_COLUMN_TITLE.fullmatch, titles)):
        return {}
    if _has_a_row_above(text, header[0], delimiter, len(titles)):
        return {}
    line = text[slice(*header)]
    has_a_border = _BORDER.fullmatch(text, header[1], line_end(text, header[1] + 1))
    is_packed = delimiter and not re.search(f"[{delimiter}] ", line) and not line[0].isspace()
    if has_a_border or is_packed or line.isupper():
        return _secret_columns(enumerate(titles))
    # Arguments in code, or a record with a key on each line, can pass for a header of any other kind.
    return _secret_columns(enumerate(titles), highest=Confidence.MEDIUM)


def _has_a_row_above(text: str, start: int, delimiter: str | None, width: int) -> bool:
    for _ in range(2):
        above = line_start(text, max(0, start - 1)), max(0, start - 1)
        if not _BORDER.fullmatch(text, *above):
            return len(_cells(text, above, delimiter)) == width
        start = above[0]
    return False


def _rows(text: str, header: Bounds, delimiter: str | None) -> Iterator[tuple[list[Bounds], int]]:
    """Give the cells of each row under a header, and where the row ends."""
    titles = _cells(text, header, delimiter)
    at = header[1] + 1
    while at < len(text):
        line = at, line_end(text, at)
        at = line[1] + 1
        if _BORDER.fullmatch(text, *line):
            continue
        cells = _cells(text, line, delimiter)
        if delimiter is None and len(cells) > 1 and len(cells) != len(titles):
            cells = [_cell_under(title, cells, line[0] - header[0]) for title in titles]
        if len(cells) != len(titles):
            return
        yield cells, line[1]


def _cell_under(title: Bounds, cells: list[Bounds], distance: int) -> Bounds:
    start, end = title[0] + distance, title[1] + distance
    return next((cell for cell in cells if cell[0] < end and cell[1] > start), (start, start))


def _cells(text: str, line: Bounds, delimiter: str | None) -> list[Bounds]:
    if delimiter is None:
        return [trimmed(text, *cell.span()) for cell in _ALIGNED_CELL.finditer(text, *line)]
    cell = re.compile(rf'(?: *"(?:[^"]|"")*+" *|(?:\\\||[^{delimiter}])*+)(?=[{delimiter}]|\r?$)')
    cells = []
    at = line[0]
    while at <= line[1] and (found := cell.match(text, at, line[1])):
        cells.append(trimmed(text, *found.span(), ' \r"`'))
        at = found.end() + 1
    return cells


@rule(
    "column of a list of rows",
    cues=["column", "fields", "headers"],
    masks='{"columns": ["id", "password"], "rows": [[1, "«swordfish»"]]}',
    leaves='{"columns": ["id", "name"], "rows": [[1, "password"]]}',
)
def lists_of_rows(cued: CuedText) -> Iterator[Bounds]:
    """Find the secret columns of `{"columns": […], "rows": [[…]]}`, in which either may come first."""
    text = cued.text
    at = after_names = 0
    while header := _LIST_OF_NAMES.search(text, at):
        before = after_names
        names, at = bracketed_values.values_inside(text, header.end())
        after_names = at
        named = ((name.place[0], text[slice(*name.bounds)]) for name in names if name.key in (None, "name"))
        if not (columns := _secret_columns(named)):
            continue
        rows = _LIST_OF_ROWS.search(text, at)
        if rows is None or "}" in text[at : rows.start()]:
            yield from _secret_cells(text, _last_rows(text, before, header.start()), columns)
        if rows is None:
            return
        cells, at = bracketed_values.values_inside(text, rows.start())
        yield from _secret_cells(text, _in_rows(cells), columns)


def _last_rows(text: str, at: int, end: int) -> Iterator[tuple[int, Bounds]]:
    cells: list[bracketed_values.BracketedValue] = []
    while rows := _LIST_OF_ROWS.search(text, at, end):
        cells, at = bracketed_values.values_inside(text, rows.start())
    return _in_rows(cells)


def _in_rows(cells: list[bracketed_values.BracketedValue]) -> Iterator[tuple[int, Bounds]]:
    return ((cell.place[1], cell.bounds) for cell in cells if len(cell.place) > 1)


@rule(
    "column in SQL",
    cues=["into", "from stdin"],
    masks="INSERT INTO users (name, password) VALUES ('ann', '«swordfish»');",
    leaves="INSERT INTO users (name, password) VALUES (?, ?);",
)
def sql_rows(cued: CuedText) -> Iterator[Bounds]:
    """Find the secret columns of an INSERT, and of a COPY in a dump."""
    text = cued.text
    for insert in cued.matches(_INSERT, ["into"]):
        columns = _secret_columns(enumerate(insert[1].split(",")))
        at = insert.end()
        while columns and (gap := _NEXT_TUPLE.match(text, at)):
            cells, at = bracketed_values.values_inside(text, gap.end())
            yield from _secret_cells(text, ((cell.place[0], cell.bounds) for cell in cells), columns)
    for copy in _COPY.finditer(text):
        names = copy[1].split(",")
        columns = _secret_columns(enumerate(names))
        at = copy.end()
        while columns and len(names) > 1:
            row = _cells(text, (at, line_end(text, at)), "\t")
            if len(row) != len(names):
                break
            yield from _secret_cells(text, enumerate(row), columns)
            at = line_end(text, at) + 1


@rule(
    "column in HTML",
    cues=["<th"],
    masks="<tr><th>User</th><th>Password</th></tr><tr><td>ann</td><td>«swordfish»</td></tr>",
    leaves="<tr><th>Field</th><th>Type</th></tr><tr><td>password</td><td>text</td></tr>",
)
def html_tables(cued: CuedText) -> Iterator[Bounds]:
    text = cued.text
    starts = [row.start() for row in _HTML_ROW.finditer(text)]
    columns: Columns = {}
    body: list[tuple[int, Bounds]] = []
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        cells = list(_HTML_CELL.finditer(text, start, end))
        if all(cell[1].lower() == "th" for cell in cells):
            yield from _secret_cells(text, body, columns)
            columns, body = _secret_columns(enumerate(cell[2] for cell in cells)), []
        else:
            body += enumerate(trimmed(text, *cell.span(2)) for cell in cells)
    yield from _secret_cells(text, body, columns)


def _secret_columns(titles: Iterable[tuple[int, str]], highest: Confidence = Confidence.HIGH) -> Columns:
    names = {index: SecretName(0, 0, title, min(highest, confidence_of(title))) for index, title in titles}
    return {index: name for index, name in names.items() if name.confidence}


def _secret_cells(text: str, cells: Iterable[tuple[int, Bounds]], columns: Columns) -> Iterator[Bounds]:
    by_column: defaultdict[int, list[Bounds]] = defaultdict(list)
    for index, (start, end) in cells:
        if index in columns and is_secret_cell(text[start:end], columns[index]):
            by_column[index].append((start, end))
    for index, suspects in by_column.items():
        is_descriptive = _is_descriptive(columns[index], [text[start:end] for start, end in suspects])
        for start, end in suspects:
            if not is_descriptive or has_a_secret_word(text[start:end]):
                yield start, end


def _is_descriptive(column: SecretName, values: list[str]) -> bool:
    """Say whether a column describes keys, as a comparison of ways to log in does, and lists none."""
    return is_made_by_a_machine(column.text) and 2 * sum(map(is_plain_words, values)) >= len(values)


RULES = [text_tables, lists_of_rows, sql_rows, html_tables]
