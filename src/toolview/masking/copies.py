"""Other copies of values that a rule has found, looked for in one pass however many they are."""

import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from toolview.core import exact
from toolview.masking.finding import Found
from toolview.masking.passage import as_bytes

RULE = "copy of a masked value"
# A value such as "admin" is also a word, and masking each use of it would give it away.
_DISTINCTIVE = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{8,}|.{20,}")


class Copies:
    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        """The value of each way to write one."""
        self._automaton: BytesAhoCorasick | None = None

    def learn(self, values: Iterable[str]) -> None:
        for value in values:
            if value not in self._values and _DISTINCTIVE.fullmatch(value):
                self._values |= dict.fromkeys(_spellings(value), value)
                self._automaton = None

    def find(self, text: str) -> Iterator[Found]:
        if not self._values:
            return
        if self._automaton is None:
            patterns = map(as_bytes, self._values)
            self._automaton = BytesAhoCorasick(
                patterns, MatchKind.LeftmostLongest, Implementation.NoncontiguousNFA
            )
        for _, start, end in self._automaton.find_matches_as_indexes(as_bytes(text)):
            # As bytes, all characters outside ASCII look alike.
            if value := self._values.get(text[start:end]):
                yield Found(start, end, RULE, value)


def _spellings(value: str) -> list[str]:
    """Give a value as it is, in JSON, and in an address."""
    if value.isascii() and value.isalnum():
        return [value]
    text = value.encode("utf-8", "replace").decode()
    return [value, exact.dumps(text)[1:-1], quote(text, safe="")]
