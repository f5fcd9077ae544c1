"""A terminal cannot open a fold, so a card is printed with all its folds closed, or with all of them open."""

from collections.abc import Iterator

from msgspec import structs

from toolview.core.phrases import Say
from toolview.fields.readable_forms import start_of
from toolview.render.layout.column_fitting import fitting_columns
from toolview.render.layout.under_rows import lines_under_rows
from toolview.render.parts import (
    Fold,
    Grid,
    Lines,
    Node,
    Note,
    Pairs,
    Part,
    Thread,
    more_columns_label,
    unstyled_text,
)
from toolview.render.terminal.aligned_columns import fit
from toolview.render.terminal.tables import UNDER_A_ROW, cell_of, column_widths, headings

_CELL_CHARACTERS = 110
_POST_CHARACTERS = 400
_MOST_LINES = 3
_COLUMN_GAP = 2
_FEWEST_COLUMNS = 2


def with_open_folds(parts: list[Part]) -> Iterator[Part]:
    """Give every value as its source has it. A thread is left out, since its table follows."""
    for part in parts:
        if isinstance(part, Fold):
            yield from with_open_folds(part.parts)
        elif isinstance(part, Pairs):
            yield Pairs(
                [(key, _own(value) if isinstance(value, Node) else value) for key, value in part.pairs]
            )
        elif isinstance(part, Grid):
            yield structs.replace(part, rows=[[cell and _own(cell) for cell in row] for row in part.rows])
        elif not isinstance(part, Thread):
            yield part


def with_closed_folds(parts: list[Part], width: int, say: Say) -> Iterator[Part]:
    """Put a line that names each fold in its place, and show a long cell by its start."""
    for part in parts:
        if isinstance(part, Fold):
            yield Note(fit(f"+ {part.label}", width))
        elif isinstance(part, Grid):
            yield from _fitting_columns(part, width, say)
        elif isinstance(part, Pairs):
            yield Pairs([pair for key, value in part.pairs for pair in _by_path(key, value)])
        elif isinstance(part, Thread):
            yield Thread(
                [structs.replace(p, text=p.text and _short(p.text, _POST_CHARACTERS)) for p in part.posts]
            )
        else:
            yield part


def _by_path(path: str, value: Node | Lines) -> Iterator[tuple[str, Node | Lines]]:
    """Give each member of an object a line of its own, as in `fields.status`."""
    if isinstance(value, Lines) or not _is_one_object(value):
        yield path, value
        return
    for child in value.children or []:
        yield from _by_path(f"{path}.{child.key}" if child.key else path, child)


def _is_one_object(node: Node) -> bool:
    """A longer list stays on its line, or it would push the result off the screen."""
    if node.name or not node.children:
        return False
    return node.role == "object" or (len(node.children) == 1 and _is_one_object(node.children[0]))


def _own(node: Node) -> Node:
    return structs.replace(node, name=None) if node.name else node


def _fitting_columns(grid: Grid, width: int, say: Say) -> Iterator[Part]:
    """Show as many of the telling columns as fit side by side, and name the rest."""
    end = grid.telling_columns or len(grid.columns)
    rows = [[cell and _short(cell, _CELL_CHARACTERS) for cell in row[:end]] for row in grid.rows]
    widths = column_widths([headings(grid.columns[:end]), *([cell_of(cell) for cell in row] for row in rows)])
    chosen = list(range(end))
    if grid.telling_columns is not None:
        chosen = fitting_columns(widths, width, gap=_COLUMN_GAP, fewest=_FEWEST_COLUMNS)
    yield structs.replace(
        grid,
        columns=[grid.columns[at] for at in chosen],
        numeric=[grid.numeric[at] for at in chosen],
        rows=[[row[at] for at in chosen] for row in rows],
        under_rows=lines_under_rows(grid, chosen, width - len(UNDER_A_ROW)),
    )
    is_chosen = set(chosen)
    if folded := [name for at, name in enumerate(grid.columns) if at not in is_chosen]:
        yield Note(fit(f"+ {more_columns_label(folded, say)}", width))


def _short(node: Node, characters: int) -> Node:
    text = unstyled_text(node.name or node.text)
    if len(text) <= characters and text.count("\n") < _MOST_LINES:
        return node
    return structs.replace(node, name=start_of(text, characters).removesuffix("…") + "…")
