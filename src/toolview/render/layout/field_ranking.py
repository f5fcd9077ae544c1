"""Which of a record's fields tell a reader something, and which are plumbing."""

import re
from collections.abc import Sequence
from typing import Any

from toolview.cards.summaries.json import IDENTIFIER_KEYS, STATUS_KEYS, TITLE_KEYS, name_of
from toolview.core.record_keys import normalize_key, words_of

_FIRST = (IDENTIFIER_KEYS, (*TITLE_KEYS, "login", "username", "message", "line", "text"), STATUS_KEYS)
TITLE_RANK = 1
OTHER_RANK = len(_FIRST)
_PLUMBING_WORDS = ("id", "ids", "uid", "uuid", "guid", "etag", "url", "urls", "uri", "href", "links", "self")
_PLUMBING_KEYS = ("object", "typename", "apiversion", "expand", "cursor")
# A UUID or a long hash.
_OPAQUE = re.compile(r"[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}|[0-9a-f]{24,}")
_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d")


def rank(key: str) -> int:
    """Order keys: an identifier, a title, a status, and then all the others alike."""
    name = normalize_key(key)
    return next((place for place, names in enumerate(_FIRST) if name in names), OTHER_RANK)


def is_plumbing(key: str, values: Sequence[Any]) -> bool:
    """Say whether a field is for programs: an id, a link to the API, or something that is always empty."""
    words = words_of(key)
    if words and (words[-1] in _PLUMBING_WORDS or normalize_key(key) in _PLUMBING_KEYS):
        return True
    return all(map(_is_empty, values)) or all(map(is_opaque, values))


def is_dull(values: Sequence[Any]) -> bool:
    """Say whether a column says less than others: it is all the same, or all switches or timestamps."""
    is_constant = len(values) > 2 and all(value == values[0] for value in values)
    return is_constant or all(
        isinstance(v, bool) or (isinstance(v, str) and _TIMESTAMP.match(v)) for v in values
    )


def is_opaque(value: Any) -> bool:
    if isinstance(value, dict):
        return ("id" in value and value.keys() <= {"id", "object", "type"}) or is_opaque(name_of(value))
    return isinstance(value, str) and _OPAQUE.fullmatch(value) is not None


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, str | list | dict) and (not value or value == "<none>"))
