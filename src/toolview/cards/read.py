from typing import Any

from toolview.cards.base import Card, Value, is_integer, require
from toolview.core.phrases import Say


class Line(Value, frozen=True):
    number: int
    text: str


class ReadCard(Card, frozen=True, tag="read"):
    """A window of numbered lines of one file. `note` is what the tool wrote around them."""

    path: str
    offset: int
    lines: list[Line]
    total_lines: int | None = None
    lang: str | None = None
    note: str | None = None
    fields: dict[str, Any] = {}

    def __post_init__(self) -> None:
        require(is_integer(self.offset, 1), "offset must be an integer ≥ 1")
        previous = self.offset - 1
        for line in self.lines:
            if type(line.number) is not int or line.number <= previous:
                raise ValueError("line numbers must increase from offset")
            previous = line.number
        if self.total_lines is not None:
            require(is_integer(self.total_lines, 0), "totalLines must be an integer ≥ 0")
            require(not self.lines or previous <= self.total_lines, "a line lies past totalLines")

    def contents(self, say: Say) -> str:
        if self.total_lines == 0:
            return say("empty file")
        window = self._window(say)
        if self.total_lines is None:
            return window
        return say("{window} of {total}", window=window, total=self.total_lines)

    @property
    def counts_what_is_missing(self) -> bool:
        reaches_the_end = bool(self.lines) and self.lines[-1].number == self.total_lines
        return self.total_lines is not None and not (reaches_the_end and self.offset == 1)

    def _window(self, say: Say) -> str:
        if not self.lines:
            return say("no lines from line {first}", first=self.offset)
        first, last = self.lines[0].number, self.lines[-1].number
        return say("line {first}|lines {first}–{last}", n=len(self.lines), first=first, last=last)

    def source(self) -> str:
        return "\n".join(line.text for line in self.lines)
