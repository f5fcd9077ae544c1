"""Which columns of a grid fit side by side."""

from collections.abc import Sequence

_WIDEST_TITLE = 56
_WIDEST_COLUMN = 36


def fitting_columns(
    widths: Sequence[int], room: int, *, gap: int, fewest: int, widest: int = _WIDEST_TITLE
) -> list[int]:
    """Give the places of the columns to show. One that is too wide gives way to those after it.

    A wide column may wrap. The first, which is usually the title, is given `widest`, and the rest less.
    """
    chosen: list[int] = []
    for at, width in enumerate(widths):
        if min(width, _WIDEST_COLUMN) + gap <= room or len(chosen) < fewest:
            chosen.append(at)
            room -= min(width, widest) + gap
            if width > _WIDEST_COLUMN:
                widest = _WIDEST_COLUMN
    return chosen
