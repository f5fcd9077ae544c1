"""Finds the secrets in a text: tries the rules on it, and on each text that can be decoded from it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from toolview.masking import decoding
from toolview.masking.decoding import DecodedText
from toolview.masking.prefilter import Prefilter, may_hold_a_secret
from toolview.masking.rule import CuedText
from toolview.masking.rules import RULES
from toolview.masking.value_bounds import Bounds

MASK = "[masked]"

Patterns = Sequence[re.Pattern[str]]

_PREFILTER = Prefilter(RULES)
_MOST_NESTED_STRINGS = 4
# A line without the spaces around it.
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
# 1234 in {"pin": 1234} or in [1, 1234].
_NUMBER_IN_DATA = re.compile(r"-?\d[\d.]*(?=\s*[,\]}])")


class FoundSecret(NamedTuple):
    """A secret on one line. `value` is what it says once it is decoded, and `mask` is what replaces it."""

    start: int
    end: int
    rule: str
    value: str
    mask: str = MASK


def find_secrets(text: str, user_patterns: Patterns = (), depth: int = 0) -> list[FoundSecret]:
    if decoded := decoding.without_colours(text) or decoding.without_escaped_letters(text):
        return list(in_original(decoded, find_secrets(decoded.text, user_patterns, depth)))
    has_escapes = "\\" in text
    cued = _PREFILTER.read(text)
    if not user_patterns and not may_hold_a_secret(cued):
        return []
    found = list(_in_lines(cued))
    if found and has_escapes and depth < _MOST_NESTED_STRINGS:
        found = _outside(decoding.escaped_strings(text), found)
    for pattern in user_patterns:
        found += _by_line(text, (match.span() for match in pattern.finditer(text)), "--redact")
    is_data = text.lstrip().startswith(("{", "["))
    if (is_data or has_escapes) and depth < _MOST_NESTED_STRINGS:
        strings = decoding.StringContents(text, only_escaped=not is_data)
        found += _in_strings(strings, user_patterns, depth + 1)
    return found


def _by_line(text: str, all_bounds: Iterable[Bounds], rule: str) -> Iterator[FoundSecret]:
    """Cut secrets into lines, so that masking moves no line."""
    for bounds in all_bounds:
        for line in _LINE.finditer(text, *bounds):
            if line[0] != MASK:
                yield FoundSecret(*line.span(), rule, line[0], _mask_for(text, *line.span()))


def _mask_for(text: str, start: int, end: int) -> str:
    number = _NUMBER_IN_DATA.match(text, start)
    if number and number.end() == end:
        sign_before = text[max(0, start - 40) : start].rstrip()[-1:]
        if sign_before in ":,[":
            return f'"{MASK}"'
    return MASK


def _in_lines(cued: CuedText) -> Iterator[FoundSecret]:
    """Read a text with and without what may be line numbers. A table's first column looks like them."""
    yield from _by_rules(cued.text, cued)
    if bare := decoding.without_gutters(cued.text):
        yield from in_original(bare, _by_rules(bare.text, cued))


def _by_rules(text: str, cued: CuedText) -> Iterator[FoundSecret]:
    unsigned = decoding.without_diff_signs(text)
    if unsigned != cued.text:
        cued = _PREFILTER.read(unsigned)
    for rule in _PREFILTER.rules_for(cued):
        yield from _by_line(text, rule.find(cued), rule.name)


def _outside(strings: list[Bounds], found: list[FoundSecret]) -> list[FoundSecret]:
    """Drop what is a part of one of these strings. It is found again once its `\\n` is a line break."""

    def is_inside(each: FoundSecret) -> bool:
        index = bisect_right(strings, each.start, key=lambda bounds: bounds[0]) - 1
        return index >= 0 and each.start < strings[index][1] and strings[index] != (each.start, each.end)

    return [each for each in found if not is_inside(each)]


def _in_strings(strings: DecodedText, user_patterns: Patterns, depth: int) -> Iterator[FoundSecret]:
    decoded = decoding.Unescaped(strings.text)
    found = find_secrets(decoded.text, user_patterns, depth)
    escaped = [each._replace(mask=each.mask.replace("\\", "\\\\").replace('"', '\\"')) for each in found]
    return in_original(strings, in_original(decoded, escaped))


def in_original(decoded: DecodedText, found: Iterable[FoundSecret]) -> Iterator[FoundSecret]:
    for each in found:
        start, end = decoded.to_original(each.start, each.end)
        yield each._replace(start=start, end=end)
