"""Cells in columns, for a terminal. Rich's own table wraps every cell, which is too slow for a long one."""

from collections.abc import Iterator, Sequence

from rich.console import Console, ConsoleOptions, RenderResult
from rich.segment import Segment
from rich.text import Text

from toolview.render import parts
from toolview.render.terminal.aligned_columns import fit, width_of
from toolview.render.terminal.lines import NEW_LINE, STYLES, Line, segment, styled

_WRAPPED_COLUMN = 24
_GAP = 2
UNDER_A_ROW = "    "

Cell = Line
"""It may hold line breaks."""


def cell_of(node: parts.Node | None) -> Cell:
    if node is None:
        return []
    tint = "red" if node.is_bad else ""
    if node.name:
        return styled(node.name, tint)
    if node.role == "string" and not node.needs_quotes:
        return [segment(node.text, tint)]
    return [segment(node.compact(), "dim" if node.text == "null" else STYLES.get(node.role, ""))]


def column_widths(rows: Sequence[Sequence[Cell]]) -> list[int]:
    return [max(map(_width, column)) for column in zip(*rows, strict=True)]


def _width(cell: Cell) -> int:
    text = cell[0].text if len(cell) == 1 else "".join(piece.text for piece in cell)
    if text.isprintable():
        return width_of(text)
    return max(width_of(line.expandtabs(4)) for line in text.split("\n"))


def fits(widths: list[int], room: int) -> bool:
    """Say whether columns of these widths can be read side by side, if the long ones wrap."""
    return sum(min(width, _WRAPPED_COLUMN) + _GAP for width in widths) <= room


def headings(names: Sequence[str]) -> list[Cell]:
    return [[segment(name, "bold")] for name in names]


class Columns:
    """With `is_ruled`, a rule stands under the first row. The widest columns give way, and wrap at spaces.

    `under_rows` has the lines that follow each row.
    """

    def __init__(
        self,
        rows: Sequence[Sequence[Cell]],
        widths: list[int],
        numeric: Sequence[bool] = (),
        *,
        is_ruled: bool = False,
        under_rows: Sequence[Sequence[str]] = (),
    ) -> None:
        self._under_rows = under_rows
        self._rows, self._widths, self._is_ruled = rows, widths, is_ruled
        self._numeric = numeric or [False] * len(widths)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        gaps = _GAP * (len(self._widths) - 1)
        widths = _narrowed(self._widths, options.max_width - gaps)
        for number, row in enumerate(self._rows):
            cells = [_lines_of(cell, width, console) for cell, width in zip(row, widths, strict=True)]
            for at in range(max(map(len, cells), default=0)):
                yield from self._line([lines[at] if at < len(lines) else [] for lines in cells], widths)
            for line in self._under_rows[number] if self._under_rows else ():
                yield from (segment(fit(UNDER_A_ROW + line, options.max_width), "dim"), NEW_LINE)
            if self._is_ruled and number == 0:
                yield from (segment("─" * (sum(widths) + gaps), "dim"), NEW_LINE)

    def _line(self, cells: list[Line], widths: list[int]) -> Iterator[Segment]:
        owed = 0
        for cell, width, is_numeric in zip(cells, widths, self._numeric, strict=True):
            padding = width - _width(cell)
            if cell:
                yield Segment(" " * (owed + padding if is_numeric else owed))
                yield from cell
                owed = _GAP if is_numeric else padding + _GAP
            else:
                owed += width + _GAP
        yield NEW_LINE


def _narrowed(widths: list[int], room: int) -> list[int]:
    """Give the narrow columns what they need, and share the rest evenly."""
    narrowed = list(widths)
    for done, at in enumerate(sorted(range(len(widths)), key=widths.__getitem__)):
        narrowed[at] = min(widths[at], max(2, room // (len(widths) - done)))
        room -= narrowed[at]
    return narrowed


def _lines_of(cell: Cell, width: int, console: Console) -> list[Line]:
    if all(piece.text.isprintable() for piece in cell) and _width(cell) <= width:
        return [cell]
    text = Text.assemble(*((piece.text, piece.style or "") for piece in cell))
    return [list(line.render(console)) for line in _wrapped(text, width, console)]


def _wrapped(text: Text, width: int, console: Console) -> Iterator[Text]:
    for line in text.wrap(console, max(width, 1), overflow="fold", tab_size=4):
        line.rstrip()
        yield line
