"""Times with numbers, as series that can be charted."""

import math
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import pairwise, starmap
from typing import Any, NamedTuple

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.record_keys import key_list, words_of
from toolview.fields.amounts import amount_of, measure_of
from toolview.fields.field import Field
from toolview.fields.moments import (
    epoch_moment,
    is_an_epoch,
    moment_of,
    seconds_since_1970,
    start_of_month,
    written_moment,
)
from toolview.fields.readable_forms import in_words

MOST_POINTS = 20_000
_FEWEST_POINTS = 3
_FEWEST_ROWS = 5
_FEWEST_KEYS = 4
_MOST_MEASURES = 4
_MOST_GROUPS = 8
_FAR_SECONDS = timedelta(days=3650).total_seconds()
_WORDS_FOR_A_MONTH = frozenset(key_list("month period date time ym x"))


class Point(NamedTuple):
    """`value` is NaN where the source has no number. `text` is the source's own."""

    moment: datetime
    value: float
    text: str
    is_a_month: bool = False

    @property
    def seconds(self) -> float:
        return seconds_since_1970(self.moment)


class Series(NamedTuple):
    label: str
    points: list[Point]


def points_in(value: Any) -> list[Point] | None:
    """Read a list of pairs or of two-member objects, each a time and a number, in either order.

    An object whose keys are all times is such a list too.
    """
    if isinstance(value, dict):
        return _points_by_key(value)
    if not isinstance(value, list) or not 0 < len(value) <= MOST_POINTS:
        return None
    points = []
    for item in value:
        pair = list(item.values()) if isinstance(item, dict) else item
        if not isinstance(pair, list) or len(pair) != 2:
            return None
        time, number = pair if _place_in_time(pair[0]) else reversed(pair)
        point = _point(time, number)
        if point is None or written_moment(number):
            return None
        if isinstance(item, dict) and not _has_a_time(item):
            return None
        points.append(point)
    # Two epochs may be a start and an end. A large sum looks like one too, but may lie long before its time.
    return None if any(map(_may_be_a_span, points)) else _in_order(points)


def _may_be_a_span(point: Point) -> bool:
    other = epoch_moment(point.text)
    return other is not None and point.seconds - seconds_since_1970(other) < _FAR_SECONDS


def is_a_series(value: Any) -> bool:
    """Say whether a value has enough points for a chart of its own."""
    return len(points_in(value) or ()) >= _FEWEST_POINTS


def _points_by_key(value: dict[Any, Any]) -> list[Point] | None:
    if not _FEWEST_KEYS <= len(value) <= MOST_POINTS or not all(map(_place_in_time, value)):
        return None
    if not all(number is None or exact_json.is_number(number) for number in value.values()):
        return None
    points = list(filter(None, starmap(_point, value.items())))
    are_times = len(points) == len(value) and _are_times(next(iter(value)), points)
    return _in_order(points) if are_times else None


def points_in_unnamed_columns(rows: list[list[Any]]) -> list[Point] | None:
    """Read rows that are each a time and then a number, where no heading says so."""
    points = points_in(rows) if len(rows) >= _FEWEST_ROWS and _place_in_time(rows[0][0]) else None
    return points if points and _are_times(rows[0][0], points) else None


def _are_times(first_time: Any, points: list[Point]) -> bool:
    """Say whether these are times. Ids have as many digits as epochs, but no even steps between them."""
    steps = {later.seconds - earlier.seconds for earlier, later in pairwise(points)}
    return not epoch_moment(first_time) or (len(steps) == 1 and abs(min(steps)) > 1)


def _has_a_time(item: dict[str, Any]) -> bool:
    """Tell {"ts": 1774692000, "n": 5} from {"id": 1774692000, "n": 5}. A chart's own name for time is "x"."""
    return any(
        written_moment(value) or _is_a_month(key, value) or is_an_epoch("time" if key == "x" else key, value)
        for key, value in zip(map(str, item), item.values(), strict=True)
    )


def _is_a_month(key: str, value: Any) -> bool:
    """Tell {"month": "2026-03"} from {"invoice": "2026-03"}."""
    return start_of_month(value) is not None and not _WORDS_FOR_A_MONTH.isdisjoint(words_of(key))


def _place_in_time(value: Any) -> datetime | None:
    return moment_of(value) or start_of_month(value)


def _point(time: Any, number: Any) -> Point | None:
    moment, amount = _place_in_time(time), amount_of(number)
    if moment is None or (amount is None and number not in (None, UNSET, "", "NaN", "+Inf", "-Inf")):
        return None
    value = math.nan if amount is None else float(amount)
    text = in_words(None if number is UNSET else number)
    is_a_month = start_of_month(time) is not None
    return Point(moment, value if abs(value) < 1e300 else math.nan, text, is_a_month)


def _in_order(points: list[Point]) -> list[Point] | None:
    """Give points from the earliest, if they came in order of time, forwards or backwards."""
    times = [point.seconds for point in points]
    ordered = sorted(set(times))
    if all(math.isnan(point.value) for point in points) or ordered not in (times, times[::-1]):
        return None
    if all(map(_is_a_season, points)):
        return None
    # "500m" is not more than "1", nor "500 JPY" more than "5 USD".
    if len({measure_of(point.text) for point in points if not math.isnan(point.value)}) > 1:
        return None
    return points if times == ordered else points[::-1]


def _is_a_season(point: Point) -> bool:
    """Take "2009-10", which may as well be the years 2009 and 2010."""
    return point.is_a_month and point.moment.month == (point.moment.year + 1) % 100


def series_in_cells(fields: list[Field]) -> tuple[Field, list[Series]] | None:
    """Find a column in which each row holds a whole series. The other columns that differ label them."""
    for field in fields:
        if field.type not in ("named", "nested") or not points_in(field.values[0]):
            continue
        found = [points for points in map(points_in, field.values) if points]
        if len(found) < len(field.values) or max(map(len, found)) < 2:
            continue
        labels = [
            other for other in fields if other is not field and other.type in ("text", "named", "amount")
        ]
        labels = [label for label in labels if not label.is_constant and not label.is_a_detail]
        labels = _shortest_that_tells_apart(labels) or labels
        return field, [
            Series(_label(labels, row) or field.path[-1], points) for row, points in enumerate(found)
        ]
    return None


def _shortest_that_tells_apart(labels: list[Field]) -> list[Field]:
    def names(label: Field) -> list[str]:
        return [_label([label], row) for row in range(len(label.values))]

    distinct = [label for label in labels if len(set(names(label))) == len(label.values) > 1]
    readable = [label for label in distinct if not label.is_an_id and label.type != "amount"]
    return sorted(readable, key=lambda label: len("".join(names(label))))[:1]


def _label(fields: Iterable[Field], row: int) -> str:
    return " · ".join(in_words(field.values[row]) for field in fields if field.values[row] is not UNSET)


def series_in_columns(fields: list[Field]) -> list[Series] | None:
    """Read rows that are each a time with some numbers, and at most one label."""
    if not fields or len(fields[0].values) < _FEWEST_ROWS:
        return None
    varying = [field for field in fields if not field.is_constant and field.type != "empty"]
    months = [field for field in varying if _is_a_month(field.path[-1], field.values[0])]
    times = [field for field in varying if field.type == "time"] or months
    measures = [field for field in varying if field.type in ("number", "amount") and not field.is_an_id]
    if len(times) != 1 or not 0 < len(measures) <= _MOST_MEASURES:
        return None
    labels = [field for field in varying if field not in times and field not in measures]
    if labels and (len(labels) > 1 or len(measures) > 1 or labels[0].type != "text"):
        return None
    groups: dict[str, list[Point]] = {}
    for measure in measures:
        for row, pair in enumerate(zip(times[0].values, measure.values, strict=True)):
            if (point := _point(*pair)) is None:
                return None
            groups.setdefault(_label(labels, row) or measure.path[-1], []).append(point)
    found = [Series(label, _in_order(points) or []) for label, points in groups.items()]
    is_whole = len(found) <= _MOST_GROUPS and all(len(series.points) >= _FEWEST_ROWS for series in found)
    return found if is_whole else None
