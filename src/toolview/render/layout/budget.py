"""How much of a card a display shows. What does not fit is counted, so that the card can say so."""

import sys
from collections.abc import Sequence

CHARACTERS_A_LINE = 400


class Budget:
    def __init__(self, lines: int | None, *, colours: bool = True) -> None:
        """Start a budget. `lines` counts rows and tree nodes too. None is no limit."""
        self.colours = colours
        self.shown = self.total = 0
        self.cut_short = False
        self._lines = sys.maxsize if lines is None else lines
        self._characters = sys.maxsize if lines is None else lines * CHARACTERS_A_LINE

    @property
    def spent(self) -> bool:
        return self.shown >= self._lines or self._characters <= 0

    @property
    def exceeded(self) -> bool:
        return self.cut_short or self.shown < self.total

    def one_more(self) -> bool:
        """Count a line, and say whether it fits."""
        self.total += 1
        fits = not self.spent
        self.shown += fits
        return fits

    def has_characters(self) -> bool:
        """Say whether there is room for what shares a line with others, as the members of a table cell do."""
        self.cut_short |= self._characters <= 0
        return self._characters > 0

    def skip(self, lines: int) -> None:
        self.total += lines

    def text(self, text: str) -> str:
        """Give the text, or the start of it that fits. Short values are never cut."""
        room = max(self._characters, 80)
        self._characters -= len(text)
        if len(text) <= room:
            return text
        self.cut_short = True
        return text[:room] + "…"

    def lines(self, lines: Sequence[str]) -> list[str]:
        taken = list(lines[: max(0, self._lines - self.shown)])
        length = sum(map(len, taken))
        if length < self._characters:
            self._characters -= length
        else:
            taken = [self.text(line) for line in taken if self._characters > 0]
        self.shown += len(taken)
        self.total += len(lines)
        return taken
