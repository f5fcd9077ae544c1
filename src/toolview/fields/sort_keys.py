"""The order of a column's values, as ranks that a page can compare without knowing what the values are."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.ansi import strip_ansi
from toolview.fields.amounts import amount_of
from toolview.fields.moments import moment_of, seconds_since_1970, written_moment

Measure = Callable[[str], Decimal | float | None]

# Among amounts or times these mean that there is none. Among words they are words.
_PLACEHOLDERS = {"n/a", "na", "nan", "null", "none", "<none>", "nil", "unknown", "-", "--", "–", "—", "?"}
# "1.10.2", beside which "1.9" is a version too, and no fraction
_VERSION = re.compile(r"\d+(?:\.\d+){2,}")
# "5m", "2d3h", "1m30.5s"
_DURATION = re.compile(r"(?:\d{1,9}(?:\.\d{1,9})?(?:ms|[dhms])){1,5}", re.ASCII)
_DURATION_PART = re.compile(r"([\d.]+)(ms|[dhms])")
_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "ms": 0.001}
_DIGITS = re.compile(r"([0-9]+)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_COMPARED_CHARACTERS = 200


def sort_ranks(column: Sequence[Any]) -> list[int | None]:
    """Give each value its place in ascending order. Equal values share one, and a missing value has none."""
    # Values repeat, and each is read only once.
    texts = list(map(_text_of, column))
    distinct = set(texts) - {""}
    keys = _measured_keys(distinct) or {text: _natural_key(text) for text in distinct}
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
    ranks = {text: rank_of[key] for text, key in keys.items()}
    return list(map(ranks.get, texts))


def _text_of(value: Any) -> str:
    """Give the text by which a value is sorted. That of a missing one is empty."""
    if isinstance(value, str):
        return (strip_ansi(value) if "\x1b" in value else value).strip()
    if exact_json.is_number(value):
        return str(value)
    is_missing = value is UNSET or value is None or value in ([], {})
    return "" if is_missing else exact_json.dumps(value)


def _measured_keys(texts: set[str]) -> dict[str, Any] | None:
    """Order texts by size, if at least half of them are amounts or times. The others follow those."""
    stated = [text for text in texts if text.lower() not in _PLACEHOLDERS]
    measure = _measure_for(stated)
    if measure is None:
        return None
    sizes = {text: size for text in stated if (size := measure(text)) is not None}
    if len(sizes) == len(stated):
        return sizes
    if 2 * len(sizes) < len(stated):
        return None
    return {text: (0, sizes[text]) if text in sizes else (1, _natural_key(text)) for text in stated}


def _measure_for(texts: list[str]) -> Measure | None:
    if all(map(exact_json.is_number_text, texts)):
        return _number
    if any(map(_VERSION.fullmatch, texts)):
        return None
    if any(map(written_moment, texts)):
        return _time_in_seconds
    if all(map(_DURATION.fullmatch, texts)):
        return _duration_in_seconds
    return amount_of


def _number(text: str) -> Decimal | None:
    return amount_of(exact_json.Number(text))


def _time_in_seconds(text: str) -> float | None:
    moment = moment_of(text)
    return None if moment is None else seconds_since_1970(moment)


def _duration_in_seconds(text: str) -> float:
    return sum(float(count) * _SECONDS[unit] for count, unit in _DURATION_PART.findall(text))


def _natural_key(text: str) -> tuple[Any, ...]:
    """Order texts without regard to case or accents, and with `tea2` before `tea10`."""
    start = text[:_COMPARED_CHARACTERS]
    if not start.isascii():
        start = _ACCENTS.sub("", unicodedata.normalize("NFKD", start))
    pieces: list[Any] = _DIGITS.split(start.casefold())
    pieces[1::2] = map(int, pieces[1::2])
    return tuple(pieces), text
