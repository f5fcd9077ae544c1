"""A text with masks in the place of its secrets. JSON stays valid."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

import msgspec

from toolview.core import exact_json
from toolview.formats import json_values
from toolview.masking.detection import MASK, FoundSecret

# A string, a key such as `"a":`, or a number.
_JSON_TOKEN = re.compile(r'"(?P<content>(?:[^"\\]++|\\.)*+)"(?P<key>\s*:)?|-?\d[\d.eE+-]*')
_JSON_SYNTAX = re.compile(r'["\\,\[\]{}]')
# One escaped character: \ud83c\udf75, \u00e9 or \n.
_ESCAPE = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.")


def merge_overlaps(found: Iterable[FoundSecret]) -> list[FoundSecret]:
    """Join the secrets that overlap. The one that starts first, and reaches furthest, names the whole."""
    joined: list[FoundSecret] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if not joined or each.start >= joined[-1].end:
            joined.append(each)
        elif each.end > joined[-1].end:
            joined[-1] = joined[-1]._replace(end=each.end, mask=MASK)
    return joined


def with_masks(text: str, secrets: list[FoundSecret]) -> str:
    """Replace secrets, which are in order and apart."""
    masked = _replaced(text, secrets)
    # Most secrets lie well inside a string. That is quicker to confirm afterwards than to find out first.
    holds_syntax = any(_JSON_SYNTAX.search(text, each.start, each.end) for each in secrets)
    if not holds_syntax and _is_valid_json(masked):
        return masked
    if not _is_json(text):
        return masked
    return _replaced(text, merge_overlaps(_within_tokens(text, secrets)))


def _replaced(text: str, secrets: list[FoundSecret]) -> str:
    pieces = []
    at = 0
    for secret in secrets:
        pieces += [text[at : secret.start], secret.mask]
        at = secret.end
    return "".join([*pieces, text[at:]])


def _is_valid_json(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (ValueError, RecursionError):
        return False
    return True


def _within_tokens(source: str, secrets: list[FoundSecret]) -> Iterator[FoundSecret]:
    """Fit secrets to the strings and numbers of JSON. A pattern of the user's may reach across several."""
    ends = [secret.end for secret in secrets]
    for token in _JSON_TOKEN.finditer(source):
        is_a_number = token["content"] is None
        start, end = token.span() if is_a_number else token.span("content")
        escapes = None
        for index in range(bisect_right(ends, start), len(secrets)):
            secret = secrets[index]
            if secret.start >= end:
                break
            is_inside = start <= secret.start and secret.end <= end
            if is_a_number:
                yield secret._replace(start=start, end=end, mask=f'"{MASK}"')
            elif is_inside or not token["key"]:
                if escapes is None:
                    escapes = _places_in_escapes(source, start, end)
                yield _within_string(secret, start, end, escapes)


def _places_in_escapes(source: str, start: int, end: int) -> dict[int, tuple[int, int]]:
    escapes = (escape.span() for escape in _ESCAPE.finditer(source, start, end))
    return {at: bounds for bounds in escapes for at in range(bounds[0] + 1, bounds[1])}


def _within_string(
    secret: FoundSecret, start: int, end: int, escapes: dict[int, tuple[int, int]]
) -> FoundSecret:
    first, last = max(secret.start, start), min(secret.end, end)
    if first in escapes:
        first = escapes[first][0]
    if last in escapes:
        last = escapes[last][1]
    mask = MASK if secret.mask.startswith('"') else secret.mask
    return secret._replace(start=first, end=last, mask=mask)


def _is_json(text: str) -> bool:
    """Say whether a text is one JSON value, or several records. Python's `repr` is not JSON."""
    start = text.lstrip()
    if not start.startswith(("{", "[", '"')):
        return False
    try:
        exact_json.value_at(start, 0)
        json_values.parse(text)
    except ValueError:
        return False
    return True
