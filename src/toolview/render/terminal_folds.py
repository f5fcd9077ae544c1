"""A terminal cannot open a fold, so a card is printed with all its folds closed, or with all of them open."""

from collections.abc import Iterator

from msgspec import structs

from toolview.core.phrases import Say
from toolview.core.text import one_line
from toolview.render.parts import Fold, Grid, Node, Note, Pairs, Part

_CELL_CHARACTERS = 160


def opened(parts: list[Part]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Fold):
            yield from opened(part.parts)
        else:
            yield part


def closed(parts: list[Part], say: Say) -> Iterator[Part]:
    """Put a line that names each fold in its place, and show each cell by its name or its start."""
    for part in parts:
        if isinstance(part, Fold):
            yield Note(f"+ {part.label}")
        elif isinstance(part, Pairs):
            yield Pairs(
                [(key, _named(value) if isinstance(value, Node) else value) for key, value in part.pairs]
            )
        elif isinstance(part, Grid):
            yield _telling_columns(part)
            if part.columns[part.telling :]:
                yield Note(f"+ {part.spare_label(say)}")
        else:
            yield part


def _telling_columns(grid: Grid) -> Grid:
    end = grid.telling
    rows = [[cell and _short(_named(cell)) for cell in row[:end]] for row in grid.rows]
    return structs.replace(grid, columns=grid.columns[:end], numeric=grid.numeric[:end], rows=rows)


def _named(node: Node) -> Node:
    return Node(None, node.name, "string") if node.name else node


def _short(node: Node) -> Node:
    text = node.text if node.children is None else node.compact()
    if len(text) <= _CELL_CHARACTERS and text.count("\n") < 3:
        return node
    return Node(None, one_line(text, _CELL_CHARACTERS).removesuffix("…") + "…", "string")
