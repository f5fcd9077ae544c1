"""A chart for a terminal: one sparkline a series."""

import math
from itertools import pairwise
from statistics import median

from toolview.render.parts import Chart, ChartLine
from toolview.render.terminal.lines import segment
from toolview.render.terminal.tables import Columns, column_widths

_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 40
_NEARLY_EVEN = 0.8


def sparklines(chart: Chart) -> Columns:
    """Draw the lines to one scale, so that they can be compared."""
    points = [point for line in chart.lines for point in line.points]
    times = sorted({seconds for seconds, _ in points})
    values = [value for _, value in points if not math.isnan(value)]
    places = _places(times)
    low, high = min(values), max(values)
    rows = [
        [
            [segment(line.label)],
            [segment(_bars(line, places, low, high), "blue")],
            [segment(line.summary, "dim")],
        ]
        for line in chart.lines
    ]
    return Columns(rows, column_widths(rows))


def _places(times: list[float]) -> dict[float, int]:
    """Give each time its bar. Bars are even steps of time, so that a long pause shows as one."""
    duration = times[-1] - times[0] or 1
    shortest_step = min((later - earlier for earlier, later in pairwise(times)), default=math.inf)
    usual_step = duration / max(len(times) - 1, 1)
    # Steps that are nearly even, as months are, get a bar each.
    step = usual_step if shortest_step > _NEARLY_EVEN * usual_step else shortest_step
    last = min(round(duration / step), _MOST_BARS - 1)
    return {seconds: round((seconds - times[0]) / duration * last) for seconds in times}


def _bars(line: ChartLine, places: dict[float, int], low: float, high: float) -> str:
    """Draw each bar's most unusual value, so that no peak or dip is lost, and a dot where it has none."""
    known = [(places[seconds], value) for seconds, value in line.points if not math.isnan(value)]
    usual = median(value for _, value in known)
    # Of the values that share a bar, the last one stays.
    drawn = dict(sorted(known, key=lambda point: abs(point[1] - usual)))
    step = (high - low) / (len(_BARS) - 1) or 1
    count = max(places.values()) + 1
    return "".join(_BARS[_height(drawn[at] - low, step)] if at in drawn else "·" for at in range(count))


def _height(above_lowest: float, step: float) -> int:
    # Next to the smallest floats, a step is rounded down by a large share.
    return min(round(above_lowest / step), len(_BARS) - 1)
