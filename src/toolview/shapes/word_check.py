"""Checks, in linear time, that a card holds every word of what it was read from."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from toolview.cards import Card
from toolview.core import exact_json

_WORD = re.compile(r"[^\W_]+")
# Bytes outside ASCII stay, and are divided into words only where it matters.
_SPACES_FOR_SIGNS = bytes(code if chr(code).isalnum() or code > 0x7F else ord(" ") for code in range(256))
# In this order, so that the "n" after an escaped backslash stays a letter.
_ESCAPES = (b"\\\\", b"\\n", b"\\t", b"\\r", b"\\b", b"\\f")


def lost_words(source: Any, card: Card, syntax: Iterable[str] = ()) -> set[str]:
    """Give the words of a text or a JSON value that are neither in the card nor its syntax.

    The keys of a value are syntax: a card draws `stdout` or `file` by the place of what they hold.
    """
    held = _pieces(card)
    missing = _pieces(source) - held
    if not missing:
        return set()
    held |= _pieces(list(syntax))
    missing -= held
    if missing and not isinstance(source, str):
        held |= _pieces(list(set(_keys_in(source))))
        missing -= held
    if not missing:
        return set()
    return _words(missing) - _words(held)


def _pieces(value: Any) -> set[bytes]:
    """Split a value's JSON at each ASCII sign. It is many times faster than a regular expression."""
    data = exact_json.dumps_bytes(value)
    if b"\\" in data:
        for escape in _ESCAPES:
            data = data.replace(escape, b" ")
    return set(data.translate(_SPACES_FOR_SIGNS).split())


def _words(pieces: set[bytes]) -> set[str]:
    return set(_WORD.findall(b" ".join(pieces).decode()))


def _keys_in(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if isinstance(item, dict):
            yield from item
            waiting += item.values()
        elif isinstance(item, list):
            waiting += item
