"""Finding a member of a record, however its name is spelled."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

CLASS_KEY = "__class__"
"""The key for the "Tea" of `Tea(name='Sencha')`."""
_NOT_A_LETTER = re.compile(r"[\W_]+")
# The places where "pageInfo", "page-info" and "page_info" divide into words.
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_]+")


@lru_cache(maxsize=4096)
def normalize_key(key: str) -> str:
    """Reduce `total_count`, `totalCount` and `Total count` alike to `totalcount`."""
    return _NOT_A_LETTER.sub("", key).lower()


def key_list(names: str) -> tuple[str, ...]:
    """Give the keys of a vocabulary, which are written with spaces between them."""
    return tuple(names.split())


def words_of(name: str) -> list[str]:
    return [word.lower() for word in _WORD_BREAK.split(name) if word]


def is_text(value: object) -> bool:
    return isinstance(value, str)


def find_key(
    record: Mapping[str, Any], names: Iterable[str], accept: Callable[[Any], object] = is_text
) -> str | None:
    """Find the key for the first of these plain names whose value is acceptable."""
    keys = _by_plain_name(tuple(record))
    return next((keys[name] for name in names if name in keys and accept(record[keys[name]])), None)


def has_any_key(record: Iterable[str], names: Iterable[str]) -> bool:
    return not _by_plain_name(tuple(record)).keys().isdisjoint(names)


@lru_cache(maxsize=8)
def _by_plain_name(keys: tuple[str, ...]) -> dict[str, str]:
    """Every shape looks through the same record, and one with very many keys outgrows the cache of keys."""
    return {normalize_key(key): key for key in keys}


def without_keys(record: Mapping[str, Any], *keys: str | None) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in keys}
