"""The engine: it tries each rule on a text, and on the texts that lie hidden in it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from toolview.masking import decoding
from toolview.masking.decoding import Layer
from toolview.masking.prefilter import Passage, Rule, Scanner, Span
from toolview.masking.table import RULES

MASK = "[masked]"

Patterns = Sequence[re.Pattern[str]]

_SCANNER = Scanner(cue for rule in RULES for cue in rule.cues)
_POSITIONS_OF_CUE: dict[str, list[int]] = {}
for _position, _rule in enumerate(RULES):
    for _cue in _rule.cues:
        _POSITIONS_OF_CUE.setdefault(_cue, []).append(_position)
# The escapes that may spell a part of a cue, as in "\u5bc6\u7801" or "\/secrets\/".
_HIDING_ESCAPE = re.compile(r"\\[ux/]")
_MOST_NESTED_STRINGS = 4
_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
# 1234 in {"pin": 1234} or in [1, 1234].
_NUMBER_IN_DATA = re.compile(r"-?\d[\d.]*(?=\s*[,\]}])")


class Found(NamedTuple):
    """A secret on one line. `value` is what it says once it is decoded, and `mask` is what replaces it."""

    start: int
    end: int
    rule: str
    value: str
    mask: str = MASK


def secrets_in(text: str, own_patterns: Patterns = (), depth: int = 0) -> list[Found]:
    if plain := decoding.without_colours(text) or decoding.with_plain_letters(text):
        return list(in_source(plain, secrets_in(plain.text, own_patterns, depth)))
    has_escapes = "\\" in text
    passage = _SCANNER.read(text)
    if not (own_patterns or passage.cues or _HIDING_ESCAPE.search(text)):
        return []
    found = list(_in_lines(passage))
    if found and has_escapes and depth < _MOST_NESTED_STRINGS:
        found = _outside(decoding.escaped_strings(text), found)
    for pattern in own_patterns:
        found += _by_line(text, (match.span() for match in pattern.finditer(text)), "--redact")
    is_data = text.lstrip().startswith(("{", "["))
    if (is_data or has_escapes) and depth < _MOST_NESTED_STRINGS:
        found += _in_strings(decoding.Strings(text, only_escaped=not is_data), own_patterns, depth + 1)
    return found


def _rules_for(passage: Passage) -> list[Rule]:
    """Leave out the rules that cannot find anything in this text."""
    positions = {position for cue in passage.cues for position in _POSITIONS_OF_CUE[cue]}
    return [RULES[position] for position in sorted(positions)]


def _by_line(text: str, spans: Iterable[Span], rule: str) -> Iterator[Found]:
    """Cut spans into lines, so that masking moves no line."""
    for span in spans:
        for line in _LINE.finditer(text, *span):
            if line[0] != MASK:
                yield Found(*line.span(), rule, line[0], _mask_for(text, *line.span()))


def _mask_for(text: str, start: int, end: int) -> str:
    number = _NUMBER_IN_DATA.match(text, start)
    is_in_data = number and number.end() == end and text[max(0, start - 40) : start].rstrip()[-1:] in ":,["
    return f'"{MASK}"' if is_in_data else MASK


def _in_lines(passage: Passage) -> Iterator[Found]:
    """Read a text with and without what may be line numbers. A table's first column looks like them."""
    yield from _by_rules(passage.text, passage)
    if bare := decoding.without_gutters(passage.text):
        yield from in_source(bare, _by_rules(bare.text, passage))


def _by_rules(text: str, known: Passage) -> Iterator[Found]:
    unsigned = decoding.without_signs(text)
    passage = known if unsigned == known.text else _SCANNER.read(unsigned)
    for rule in _rules_for(passage):
        yield from _by_line(text, rule.find(passage), rule.name)


def _outside(strings: list[Span], found: list[Found]) -> list[Found]:
    """Drop what is a part of one of these strings. It is found again once its `\\n` is a line break."""

    def is_a_part(each: Found) -> bool:
        index = bisect_right(strings, each.start, key=lambda span: span[0]) - 1
        return index >= 0 and each.start < strings[index][1] and strings[index] != (each.start, each.end)

    return [each for each in found if not is_a_part(each)]


def _in_strings(strings: Layer, own_patterns: Patterns, depth: int) -> Iterator[Found]:
    decoded = decoding.Unescaped(strings.text)
    found = secrets_in(decoded.text, own_patterns, depth)
    escaped = [each._replace(mask=each.mask.replace("\\", "\\\\").replace('"', '\\"')) for each in found]
    return in_source(strings, in_source(decoded, escaped))


def in_source(layer: Layer, found: Iterable[Found]) -> Iterator[Found]:
    for each in found:
        start, end = layer.to_source(each.start, each.end)
        yield each._replace(start=start, end=end)
