"""Rows that are an iterator, and that show themselves."""

from collections.abc import Callable, Iterator
from typing import Any

from toolview.cards.notebook_display import Displayable
from toolview.cards.row import Row


class Rows(Iterator[Row]):
    """Showing the rows uses none of them up."""

    def __init__(self, start: Callable[[], Iterator[Row]]) -> None:
        self._start = start
        self._rows = start()

    def __next__(self) -> Row:
        return next(self._rows)

    def _repr_html_(self) -> str:
        return _Shown(self._start)._repr_html_()

    def __rich__(self) -> Any:
        return _Shown(self._start).__rich__()


class _Shown(Displayable):
    """Has a length, which an iterator must not have: `list()` would go through the rows twice."""

    def __init__(self, start: Callable[[], Iterator[Row]]) -> None:
        self._start = start

    def __len__(self) -> int:
        return sum(1 for _ in self._start())

    def conversation(self, *, reasoning: bool) -> Iterator[Row]:
        return self._start()
