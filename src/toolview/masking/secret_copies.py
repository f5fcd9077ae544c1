"""Other copies of values that a rule has found, looked for in one pass however many they are."""

import html
import re
from collections.abc import Iterable, Iterator
from urllib.parse import quote, unquote

from ahocorasick_rs import BytesAhoCorasick, Implementation, MatchKind

from toolview.masking import decoding
from toolview.masking.detection import FoundSecret, in_original

RULE = "copy of a masked value"
# A value such as "admin" is also a word, and masking each use of it would give it away.
# So a copy has 12 characters, or 8 with a letter and a digit or sign.
_DISTINCTIVE = re.compile(r"(?=.*[\d!@#$%^&*])(?=.*[A-Za-z]).{8,}|.{12,}")
_MOST_ESCAPINGS = 3


class SecretCopies:
    def __init__(self) -> None:
        self._values: dict[str, str] = {}
        """The value of each way to write one."""
        self._automaton: BytesAhoCorasick | None = None

    def learn(self, values: Iterable[str]) -> None:
        for value in values:
            if value not in self._values and _DISTINCTIVE.fullmatch(value):
                self._values |= dict.fromkeys(_spellings(value), value)
                self._automaton = None

    def find(self, text: str, depth: int = 0) -> Iterator[FoundSecret]:
        """Find copies in a text, also where colours divide them or escapes hide them."""
        if not self._values:
            return
        yield from self._as_written(text)
        decoded = decoding.without_colours(text) or decoding.unescaped_text(text)
        if decoded and depth < _MOST_ESCAPINGS:
            yield from in_original(decoded, self.find(decoded.text, depth + 1))

    def _as_written(self, text: str) -> Iterator[FoundSecret]:
        if self._automaton is None:
            patterns = map(_as_bytes, self._values)
            self._automaton = BytesAhoCorasick(
                patterns, MatchKind.LeftmostLongest, Implementation.NoncontiguousNFA
            )
        data = _as_bytes(text)
        end = last_byte = 0
        for _, first_byte, next_byte in self._automaton.find_matches_as_indexes(data):
            start = end + len(_as_text(data[last_byte:first_byte]))
            copy = _as_text(data[first_byte:next_byte])
            end, last_byte = start + len(copy), next_byte
            yield FoundSecret(start, end, RULE, self._values[copy])


def _as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _as_text(data: bytes) -> str:
    return data.decode(errors="surrogatepass")


def _spellings(value: str) -> list[str]:
    """Give a value as it is, in and out of an address, in HTML, in CSV and in SQL."""
    if value.isascii() and value.isalnum():
        return [value]
    in_an_address = quote(value, safe="", errors="replace")
    doubled = [value.replace(mark, mark * 2) for mark in "\"'"]
    return [
        value,
        in_an_address,
        unquote(value),
        html.escape(value),
        html.escape(value, quote=False),
        *doubled,
    ]
