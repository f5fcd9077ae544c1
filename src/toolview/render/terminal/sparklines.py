"""A chart for a terminal: one sparkline a series."""

import math

from toolview.render.parts import Chart, ChartLine
from toolview.render.terminal.lines import segment
from toolview.render.terminal.tables import Columns, column_widths

_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 40


def sparklines(chart: Chart) -> Columns:
    """Draw the lines to one scale, so that they can be compared."""
    points = [point for line in chart.lines for point in line.points]
    times = sorted({seconds for seconds, _ in points})
    values = [value for _, value in points if not math.isnan(value)]
    count = min(len(times), _MOST_BARS)
    places = {seconds: at * count // len(times) for at, seconds in enumerate(times)}
    rows = [
        [
            [segment(line.label)],
            [segment(_bars(line, places, min(values), max(values)), "blue")],
            [segment(line.summary, "dim")],
        ]
        for line in chart.lines
    ]
    return Columns(rows, column_widths(rows))


def _bars(line: ChartLine, places: dict[float, int], low: float, high: float) -> str:
    """Draw the highest value that falls on each bar, and a dot where none does."""
    peaks: dict[int, float] = {}
    for seconds, value in line.points:
        if not math.isnan(value):
            peaks[places[seconds]] = max(value, peaks.get(places[seconds], value))
    step = (high - low) / (len(_BARS) - 1) or 1
    count = max(places.values()) + 1
    return "".join(_BARS[round((peaks[at] - low) / step)] if at in peaks else "·" for at in range(count))
