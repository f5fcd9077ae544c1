"""Series as charts. Their values are in a table beside them."""

import math
from collections.abc import Iterator
from typing import Any

from toolview.fields.readable_forms import shortened_number, time_in_words
from toolview.fields.series import Point, Series
from toolview.render.layout.canvas import Canvas
from toolview.render.parts import Chart, ChartLine, Fold, Part

LINES_OF_A_CHART = 2
"""A terminal draws a sparkline, and under it the span of time."""
_LINES_IN_A_CHART = 6
_MOST_DRAWN_POINTS = 400
_MOST_UNEVEN = 10
"""Columns share a chart only if the largest is at most this many times the smallest."""


def charts_of_rows(found: list[Series], canvas: Canvas) -> Iterator[Part]:
    for first in range(0, len(found), _LINES_IN_A_CHART):
        yield _chart(found[first : first + _LINES_IN_A_CHART], canvas)


def chart_with_its_values(series: Series, source: Any, canvas: Canvas) -> Iterator[Part]:
    """Chart one field of a record, if the card has lines left."""
    fits = canvas.budget.one_more()
    for _ in range(LINES_OF_A_CHART - 1):
        canvas.budget.one_more()
    if fits:
        yield _chart([series], canvas)
        yield Fold(canvas.say("Values"), [canvas.pairs({series.label: source})])


def charts_of_columns(found: list[Series], canvas: Canvas) -> Iterator[Part]:
    """Chart a table's columns, which may have different units."""
    sizes = [max(abs(point.value) for point in _known(series.points)) for series in found]
    if found and max(sizes) > _MOST_UNEVEN * min(sizes):
        yield from (_chart([series], canvas) for series in found)
    else:
        yield from charts_of_rows(found, canvas)


def _chart(found: list[Series], canvas: Canvas) -> Chart:
    start = min((series.points[0] for series in found), key=lambda point: point.seconds)
    end = max((series.points[-1] for series in found), key=lambda point: point.seconds)
    with_seconds = end.seconds - start.seconds < 120
    ends = [time_in_words(point.moment, with_seconds=with_seconds) for point in (start, end)]
    if start.is_a_month and end.is_a_month:
        ends = [f"{point.moment:%Y-%m}" for point in (start, end)]
    elif all(text.endswith(" 00:00") for text in ends):
        ends = [text.removesuffix(" 00:00") for text in ends]
    return Chart([_line(series, canvas) for series in found], *ends)


def _line(series: Series, canvas: Canvas) -> ChartLine:
    known = _known(series.points)
    named = min(known, key=_value), max(known, key=_value), series.points[-1]
    low, high, last = (canvas.short(shortened_number(point.text) or point.text) for point in named)
    summary = canvas.say("{low} to {high}, last {last}", low=low, high=high, last=last)
    points = [(point.seconds, point.value) for point in _thinned(series.points)]
    return ChartLine(canvas.short(series.label), points, summary)


def _thinned(points: list[Point]) -> list[Point]:
    """Keep the lowest and the highest point of each stretch, so that no peak is lost, and both ends."""
    if len(points) <= _MOST_DRAWN_POINTS:
        return points
    size = math.ceil(2 * len(points) / _MOST_DRAWN_POINTS)
    kept = [points[0]]
    for first in range(0, len(points), size):
        known = _known(points[first : first + size]) or [points[first]]
        kept += sorted([min(known, key=_value), max(known, key=_value)], key=lambda point: point.seconds)
    return [*kept, points[-1]]


def _known(points: list[Point]) -> list[Point]:
    return [point for point in points if not math.isnan(point.value)]


def _value(point: Point) -> float:
    return point.value
