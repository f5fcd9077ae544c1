"""A text whose middle or end was left out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from toolview.cards.base import Cut, Unit

GAP = "\n\n[...]\n\n"

_UNITS: dict[str, Unit] = {
    "characters": "characters",
    "chars": "characters",
    "bytes": "bytes",
    "lines": "lines",
    "tokens": "tokens",
}


class Shortened(NamedTuple):
    """What survives on each side of the gap. `besides` has what else went with it."""

    head: str
    tail: str
    cut: Cut
    besides: Sequence[Cut] = ()

    @property
    def text(self) -> str:
        return f"{self.head}{GAP}{self.tail}" if self.tail else self.head


def around_mark(text: str, pattern: re.Pattern[str]) -> Shortened | None:
    """Split a text at the first mark, whose groups `n` and `unit` say how much is missing, if it does."""
    mark = pattern.search(text)
    if mark is None:
        return None
    cut = Cut("agent")
    if mark["n"]:
        cut = Cut("agent", unit=_UNITS[mark["unit"]], omitted=int(re.sub(r"\D", "", mark["n"])))
    return Shortened(text[: mark.start()].rstrip("\n"), text[mark.end() :].lstrip("\n"), cut)
