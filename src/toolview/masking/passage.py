"""A text as the rules see it, with the places that are worth a look found in one pass."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ahocorasick_rs import BytesAhoCorasick, Implementation

from toolview.masking import names
from toolview.masking.names import Name, Telling
from toolview.masking.standing_out import any_word_stands_out

Span = tuple[int, int]

# No rule looks further than this along a line, so that a huge line costs no more than many short ones.
_REACH = 2000
_SURE_CUES = frozenset(names.SURE_CUES)


class Passage(NamedTuple):
    text: str
    cues: dict[str, list[int]]
    """Where each cue that the text has starts."""
    names: list[Name]
    """The names that tell of a secret, in their order."""


class Rule(NamedTuple):
    name: str
    find: Callable[[Passage], Iterable[Span]]
    masks: str
    """An example, in which «…» is what the rule masks."""
    leaves: str
    """A text like it, which no rule may change."""
    cues: Sequence[str] = ()
    """The rule is tried on a text that has one of these. Without any, on one that has a telling name."""


class Scanner:
    def __init__(self, cues: Iterable[str]) -> None:
        self._cues = list({*names.CUES, *names.SURE_CUES, *names.SETTING_CUES, *cues})
        patterns = [as_bytes(cue).lower() for cue in self._cues]
        self._automaton = BytesAhoCorasick(patterns, implementation=Implementation.DFA)

    def read(self, text: str) -> Passage:
        cues: dict[str, list[int]] = {}
        data = as_bytes(text)
        for index, start, _ in self._automaton.find_matches_as_indexes(data.lower(), overlapping=True):
            cues.setdefault(self._cues[index], []).append(start)
        if cues.keys().isdisjoint(names.CUES):
            return Passage(text, cues, [])
        if not cues.keys().isdisjoint(names.SETTING_CUES) or any_word_stands_out(data):
            return Passage(text, cues, _names_in(text, cues))
        found = [] if _SURE_CUES.isdisjoint(cues) else _names_in(text, cues)
        return Passage(text, cues, [name for name in found if name.telling == Telling.SURELY])


def as_bytes(text: str) -> bytes:
    """Give one byte a character, so that a place in the bytes is the same place in the text."""
    return text.encode("ascii", "replace")


def _names_in(text: str, cues: dict[str, list[int]]) -> list[Name]:
    found = []
    end = 0
    for start in sorted(at for cue in names.CUES for at in cues.get(cue, ())):
        if start >= end:
            name = names.name_around(text, start)
            end = name.end
            if name.telling:
                found.append(name)
    return found


def line_start(text: str, at: int) -> int:
    earliest = max(0, at - _REACH)
    return max(earliest, text.rfind("\n", earliest, at) + 1)


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at, at + _REACH)
    return min(len(text), at + _REACH) if end < 0 else end


def trimmed(text: str, start: int, end: int, around: str = " \t\r") -> Span:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip(around))
    return start, start + len(piece.strip(around))
