"""How much of a card a display shows. What does not fit is counted, so that the card can say so."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

CHARACTERS_A_LINE = 400
_MEMBERS_A_LINE = 20
"""A member costs a page several elements, however few characters it has."""


class Budget:
    def __init__(self, lines: int | None, *, colours: bool = True) -> None:
        """Start a budget. `lines` counts rows and tree nodes too. None is no limit."""
        self.colours = colours
        self.shown = self.total = 0
        self.in_folds = 0
        """Lines of the card's own text that a fold holds. They count towards its total in a note."""
        self.cut_short = False
        self._lines = sys.maxsize if lines is None else lines
        self._characters = sys.maxsize if lines is None else lines * CHARACTERS_A_LINE
        self._members = sys.maxsize if lines is None else lines * _MEMBERS_A_LINE

    @property
    def spent(self) -> bool:
        return self.shown >= self._lines or self._characters <= 0

    @property
    def exceeded(self) -> bool:
        return self.cut_short or self.shown < self.total

    @property
    def lines_left(self) -> int:
        return max(0, self._lines - self.shown)

    @contextmanager
    def holding_back(self, lines: int) -> Iterator[None]:
        """Keep some lines for what comes after the block."""
        self._lines -= lines
        try:
            yield
        finally:
            self._lines += lines

    def has_room_for(self, lines: Sequence[str]) -> bool:
        return len(lines) <= self.lines_left and sum(map(len, lines)) < self._characters

    def last_lines(self, lines: Sequence[str]) -> list[str]:
        """Take as many lines from the end as fit."""
        return self.lines(lines[::-1])[::-1]

    def one_more(self) -> bool:
        """Count a line, and say whether it fits."""
        self.total += 1
        fits = not self.spent
        self.shown += fits
        return fits

    def one_more_member(self) -> bool:
        """Count what shares a line with others, as a table cell's members do, and say whether it fits."""
        fits = self._characters > 0 and self._members > 0
        self._members -= fits
        self.cut_short |= not fits
        return fits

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

    def paragraphs(self, lines: Sequence[str]) -> list[str]:
        """Take lines of Markdown, where a blank one only divides the others and so costs nothing."""
        room = self._lines - self.shown
        if 0 < room < len(lines):
            # With a blank line after each, the lines that fit are twice as many.
            worded = [at for at, line in enumerate(lines[: 2 * room]) if line.strip()][:room]
            blanks = worded[-1] + 1 - len(worded) if worded else 0
            self._lines += blanks
        return self.lines(lines)

    def lines(self, lines: Sequence[str]) -> list[str]:
        taken = list(lines[: self.lines_left])
        length = sum(map(len, taken))
        if length < self._characters:
            self._characters -= length
        else:
            taken = [self.text(line) for line in taken if self._characters > 0]
        self.shown += len(taken)
        self.total += len(lines)
        return taken
