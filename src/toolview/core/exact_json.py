"""JSON whose numbers keep their source text, so `1.10` and 64-bit ids reach the screen unchanged."""

import json
import math
import re
from contextlib import suppress
from functools import lru_cache, total_ordering
from typing import Any

import msgspec

MAX_DEPTH = 200

_SPACE = " \t\r\n"
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
_MAYBE_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPES = re.compile(r"\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}|(\\ud[89a-f][0-9a-f]{2})", re.I)


@total_ordering
class Number:
    """A number as its source spelled it. `str()` gives that text, and it compares as the number it is."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Number({self.text!r})"

    def __float__(self) -> float:
        return float(self.text)

    def __int__(self) -> int:
        return int(self._value())

    def __bool__(self) -> bool:
        return self != 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Number):
            return other.text == self.text or other._value() == self._value()
        return is_number(other) and self._value() == other

    def __lt__(self, other: "Number | float") -> bool:
        return self._value() < (other._value() if isinstance(other, Number) else other)

    def __hash__(self) -> int:
        return hash(self._value())

    def _value(self) -> int | float:
        for parse in (int, float):
            with suppress(ValueError):
                return parse(self.text)
        return math.nan


_NUMBER_TYPES = (Number, int, float)


def is_number_text(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_number(value: object) -> bool:
    return isinstance(value, _NUMBER_TYPES) and not isinstance(value, bool)


def as_count(value: object) -> int | None:
    """Give the value as an integer ≥ 0, or None if it is anything else."""
    text = str(value) if is_number(value) else ""
    return int(text) if text.isdecimal() and len(text) <= 18 else None


def mend_surrogates(source: str) -> str:
    """Replace escaped lone surrogates in JSON source: no encoder can write them out again."""
    if not _MAYBE_SURROGATE.search(source):
        return source
    return _ESCAPES.sub(lambda match: r"\ufffd" if match[1] else match[0], source)


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


def _unique_members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("a repeated key would lose a value")
    return members


# A large result repeats its small numbers, and each needs to be in memory only once.
_number = lru_cache(maxsize=4096)(Number)
_STRICT = json.JSONDecoder(parse_int=_number, parse_float=_number, parse_constant=_refuse_constant)
_LOSSLESS = json.JSONDecoder(
    parse_int=_number, parse_float=_number, parse_constant=Number, object_pairs_hook=_unique_members
)


def loads(source: str) -> Any:
    """Parse JSON as a browser would. Raises ValueError."""
    value, end = _value_at(_STRICT, source, len(source) - len(source.lstrip(_SPACE)))
    if source[end:].strip(_SPACE):
        raise ValueError("text follows the value")
    return value


def value_at(source: str, start: int) -> tuple[Any, int]:
    """Give a value in a tool's output, and where it ends. NaN is welcome, a repeated key is not."""
    return _value_at(_LOSSLESS, source, start)


def _value_at(decoder: json.JSONDecoder, source: str, start: int) -> tuple[Any, int]:
    try:
        value, end = decoder.raw_decode(source, start)
        if _MAYBE_SURROGATE.search(source, start, end):
            value = decoder.decode(mend_surrogates(source[start:end]))
    except RecursionError:
        raise ValueError("nested too deeply") from None
    if source.count("[", start, end) + source.count("{", start, end) > MAX_DEPTH:
        check_depth(value)
    return value, end


def check_depth(value: Any) -> None:
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        containers = [item for item in level if isinstance(item, dict | list)]
        if not containers:
            return
        level = [
            child for item in containers for child in (item.values() if isinstance(item, dict) else item)
        ]
    raise ValueError("nested too deeply")


def _encode_number(value: object) -> object:
    if not isinstance(value, Number):
        raise TypeError(f"{type(value).__name__} is not a JSON value")
    return msgspec.Raw(value.text.encode()) if is_number_text(value.text) else value.text


_ENCODER = msgspec.json.Encoder(enc_hook=_encode_number, decimal_format="number")


def dumps(value: object, *, indent: int = 0) -> str:
    """Write JSON text, compact unless `indent` is given."""
    data = dumps_bytes(value)
    return (msgspec.json.format(data, indent=indent) if indent else data).decode()


def dumps_bytes(value: object) -> bytes:
    return _ENCODER.encode(value)


def to_python(value: Any) -> Any:
    """Give a JSON value with Python's own numbers, which do arithmetic and keep no source text."""
    if isinstance(value, dict):
        return {key: to_python(member) for key, member in value.items()}
    if isinstance(value, list | tuple):
        return [to_python(item) for item in value]
    return value._value() if isinstance(value, Number) else value
