"""Aligned text with no colours, measured in terminal cells so that CJK lines up."""

import re
from collections.abc import Iterator, Sequence

from toolview.render.control_characters import visible_line

_NARROWEST = 10
_MAY_BE_WIDE_OR_EMPTY = re.compile("[^ -~·–…▸▾]")


def width_of(text: str) -> int:
    # Most text is ASCII, or is but for a few marks, and needs no table of widths.
    if text.isascii() or not _MAY_BE_WIDE_OR_EMPTY.search(text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def fit(text: str, width: int) -> str:
    """Cut with an ellipsis if the text is wider than `width`."""
    if width_of(text) <= width:
        return text
    if width <= 0:
        return ""
    if not _MAY_BE_WIDE_OR_EMPTY.search(text):
        return text[: width - 1] + "…"
    from rich.cells import set_cell_size

    return set_cell_size(text, width - 1) + "…"


def aligned(rows: Sequence[Sequence[str]], alignments: str, width: int, *, gives_way: int) -> Iterator[str]:
    """Pad cells into columns, each aligned by `<` or `>`. One of them `gives_way` to fit the width."""
    cells = [[visible_line(cell) for cell in row] for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*cells, strict=True)]
    excess = sum(widths) + 2 * (len(widths) - 1) - width
    widths[gives_way] = max(min(widths[gives_way], _NARROWEST), widths[gives_way] - max(0, excess))
    for row in cells:
        row[gives_way] = fit(row[gives_way], widths[gives_way])
        padded = (_pad(*column) for column in zip(row, widths, alignments, strict=True))
        yield "  ".join(padded).rstrip()


def _pad(cell: str, width: int, alignment: str) -> str:
    padding = " " * (width - width_of(cell))
    return cell + padding if alignment == "<" else padding + cell
