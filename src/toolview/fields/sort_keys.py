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

Measure = Callable[[Any], Decimal | float | None]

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
    values = {at: _plain(value) for at, value in enumerate(column)}
    known = {at: value for at, value in values.items() if not _is_missing(value)}
    keys = _measured_keys(known) or {at: _natural_key(value) for at, value in known.items()}
    rank_of = {key: rank for rank, key in enumerate(sorted(set(keys.values())))}
    return [rank_of[keys[at]] if at in keys else None for at in values]


def _plain(value: Any) -> Any:
    return strip_ansi(value).strip() if isinstance(value, str) else value


def _is_missing(value: Any) -> bool:
    return value is UNSET or value is None or (isinstance(value, str | list | dict) and not value)


def _measured_keys(known: dict[int, Any]) -> dict[int, Any] | None:
    """Order a column by size, if at least half of it is amounts or times. The other values follow those."""
    stated = {at: value for at, value in known.items() if not _is_placeholder(value)}
    measure = _measure_for([value for value in stated.values() if isinstance(value, str)])
    if measure is None:
        return None
    sizes = {at: size for at, value in stated.items() if (size := measure(value)) is not None}
    if 2 * len(sizes) < len(stated):
        return None
    return {at: (0, sizes[at]) if at in sizes else (1, _natural_key(value)) for at, value in stated.items()}


def _is_placeholder(value: Any) -> bool:
    return isinstance(value, str) and value.lower() in _PLACEHOLDERS


def _measure_for(texts: list[str]) -> Measure | None:
    if any(map(_VERSION.fullmatch, texts)):
        return None
    if any(map(written_moment, texts)):
        return _time_in_seconds
    if texts and all(map(_DURATION.fullmatch, texts)):
        return _duration_in_seconds
    return amount_of


def _time_in_seconds(value: Any) -> float | None:
    moment = moment_of(value)
    return None if moment is None else seconds_since_1970(moment)


def _duration_in_seconds(value: Any) -> Decimal | float | None:
    if not isinstance(value, str):
        return amount_of(value)
    return sum(float(count) * _SECONDS[unit] for count, unit in _DURATION_PART.findall(value))


def _natural_key(value: Any) -> tuple[Any, ...]:
    """Order texts without regard to case or accents, and with `tea2` before `tea10`."""
    text = value if isinstance(value, str) else exact_json.dumps(value)
    start = _ACCENTS.sub("", unicodedata.normalize("NFKD", text[:_COMPARED_CHARACTERS])).casefold()
    pieces: list[Any] = _DIGITS.split(start)
    pieces[1::2] = map(int, pieces[1::2])
    return tuple(pieces), text
