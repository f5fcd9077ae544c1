"""The lines under each row of a short list, with its text and the fields that found no room beside it."""

from collections.abc import Container

from toolview.core.text import one_line
from toolview.fields.readable_forms import start_of
from toolview.render.parts import Grid, Node, unstyled_text

MOST_ROWS = 10
"""A longer list is scanned and not read, so each of its rows stays one line."""
_FEW_ROWS = 4
_LONGEST_VALUE = 48
_SEPARATOR = " · "
_NOTHING = ("", "–", "null", "false", "0")


def lines_under_rows(grid: Grid, shown: Container[int], width: int) -> list[list[str]]:
    """Give each row's lines of at most `width` characters. They repeat none of the `shown` columns."""
    candidates = [at for at in grid.fact_columns if at not in shown]
    lines_of_facts = 2 if len(grid.rows) <= _FEW_ROWS else 1
    columns_by_line = _fitting(grid, candidates, width, lines_of_facts)
    text_column = None if grid.text_column in shown else grid.text_column
    under = []
    for row in grid.rows:
        text = "" if text_column is None else start_of(_words(row[text_column]), width)
        facts = [_facts_line(grid, row, columns) for columns in columns_by_line]
        under.append([line for line in (text, *facts) if line])
    return under


def _fitting(grid: Grid, candidates: list[int], width: int, lines: int) -> list[list[int]]:
    """Put each column on the first line where it fits in every row, so that all rows read alike."""
    columns_by_line: list[list[int]] = [[] for _ in range(lines)]
    for at in candidates:
        for columns in columns_by_line:
            if all(len(_facts_line(grid, row, [*columns, at])) <= width for row in grid.rows):
                columns.append(at)
                break
    return columns_by_line


def _facts_line(grid: Grid, row: list[Node | None], columns: list[int]) -> str:
    facts = [(grid.columns[at], _words(row[at])) for at in columns]
    return _SEPARATOR.join(f"{name}: {one_line(words, _LONGEST_VALUE)}" for name, words in facts if words)


def _words(node: Node | None) -> str:
    if node is None or (node.children == [] and not node.name):
        return ""
    words = unstyled_text(node.name or node.text).strip()
    return "" if words in _NOTHING else words
