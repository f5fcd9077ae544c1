"""What a shape is: a finder, a reader, and examples that it takes and leaves."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from toolview.cards import Card
from toolview.shapes.evidence import Evidence
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

Bounds = tuple[int, int]
Finder = Callable[[str], Iterable[Bounds]]

INDENTED_LINE = re.compile(r"[ \t]+\S")
ANY_LINE = re.compile(r"[ \t]*\S")

# A kind of segment that does not occur this early is not looked for in the rest of a huge text.
_SEARCHED_CHARACTERS = 500_000


class Reading(NamedTuple):
    """What a shape offers for a text or a value."""

    card: Card | None
    """None keeps the text as it is written, as for code in a fence."""
    evidence: Evidence
    syntax: Sequence[str] = ()
    """The parts of the text that the card draws in another way, such as the header of a hunk."""
    is_verbatim: bool = False
    """The card shows its text whatever that holds, as a file's does. Any other form in it is its content."""
    is_checked: bool = False
    """The card holds the value itself, or a parser has accounted for every character. Nothing is lost."""
    is_the_users: bool = False
    """It comes from a recipe of the user's own, which wins over all else."""


class Example(NamedTuple):
    """A result that is no text is sent as JSON."""

    result: Any
    tool: str = "tool"
    arguments: dict[str, Any] = {}


@dataclass(frozen=True, kw_only=True)
class TextShape:
    name: str
    read: Callable[[Sample], Reading | None]
    """Reads a text that is wholly this shape, or declines with None or a ValueError."""
    find: Finder | None = None
    """Finds where the shape may lie among other words. Without it, the shape must be the whole result."""
    needs_its_finder: bool = False
    """Its reader takes any segment, so it is given only those that its own finder found."""
    continuation: re.Pattern[str] | None = INDENTED_LINE
    """A line that, right after a segment, shows that the format has not ended there."""
    takes: Sequence[Example] = ()
    leaves: Sequence[Example] = ()


@dataclass(frozen=True, kw_only=True)
class ValueShape:
    name: str
    read: Callable[[Enveloped], Reading | None]
    takes: Sequence[Example] = ()
    leaves: Sequence[Example] = ()


def matches_of(pattern: str | re.Pattern[str]) -> Finder:
    compiled = re.compile(pattern, re.MULTILINE) if isinstance(pattern, str) else pattern

    def find(text: str) -> Iterator[Bounds]:
        if first := compiled.search(text, 0, _SEARCHED_CHARACTERS):
            yield from (match.span() for match in compiled.finditer(text, first.start()))

    return find


def runs_of(line: str, among_them: str = "(?!)") -> Finder:
    """Find consecutive lines that each start as the pattern `line` does."""
    return matches_of(rf"^(?={line}).*+(?:\n(?={line}|{among_them}).*+)*+")
