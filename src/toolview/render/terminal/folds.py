"""A terminal cannot open a fold, so a card is printed with all its folds closed, or with all of them open."""

from collections.abc import Iterator

from msgspec import structs

from toolview.core.phrases import Say
from toolview.core.text import one_line
from toolview.render.parts import Fold, Grid, Node, Note, Pairs, Part
from toolview.render.terminal.aligned_columns import fit
from toolview.render.terminal.tables import cell_of, column_widths, fits, headings

_CELL_CHARACTERS = 160
_FEWEST_COLUMNS = 2


def with_open_folds(parts: list[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Fold):
            yield from with_open_folds(part.parts)
        else:
            yield part


def with_closed_folds(parts: list[Part], width: int, say: Say) -> Iterator[Part]:
    """Put a line that names each fold in its place, and show each cell by its name or its start."""
    for part in parts:
        if isinstance(part, Fold):
            yield Note(fit(f"+ {part.label}", width))
        elif isinstance(part, Pairs):
            yield Pairs(
                [(key, _named(value) if isinstance(value, Node) else value) for key, value in part.pairs]
            )
        elif isinstance(part, Grid):
            yield from _open_columns(part, width, say)
        else:
            yield part


def _open_columns(grid: Grid, width: int, say: Say) -> Iterator[Part]:
    """Show as many of the open columns as fit side by side, and name the rest."""
    rows = [[cell and _short(_named(cell)) for cell in row[: grid.open_columns]] for row in grid.rows]
    cells = [[cell_of(cell) for cell in row] for row in rows]
    widths = column_widths([headings(grid.columns[: grid.open_columns]), *cells])
    end = grid.open_columns
    while end > _FEWEST_COLUMNS and not fits(widths[:end], width):
        end -= 1
    yield Grid(
        grid.columns[:end],
        grid.numeric[:end],
        [row[:end] for row in rows],
        end,
        grid.source,
        grid.values[:end],
        grid.gap_after,
    )
    if grid.columns[end:]:
        yield Note(fit(f"+ {structs.replace(grid, open_columns=end).spare_label(say)}", width))


def _named(node: Node) -> Node:
    return Node(None, node.name, "string") if node.name else node


def _short(node: Node) -> Node:
    text = node.text if node.children is None else node.compact()
    if len(text) <= _CELL_CHARACTERS and text.count("\n") < 3:
        return node
    return Node(None, one_line(text, _CELL_CHARACTERS).removesuffix("…") + "…", "string")
