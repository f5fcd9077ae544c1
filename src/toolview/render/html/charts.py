"""A line chart with axes, as inline SVG. Its words are HTML, so they keep their size at any width."""

import math
from html import escape
from itertools import groupby

from markupsafe import Markup

from toolview.render.parts import Chart, ChartLine

_SIZE = 1000
_ROUND_STEPS = (1, 2, 2.5, 5, 10)
_INTERVALS = 3
_COLOURS = ("blue", "yellow", "green", "magenta", "cyan", "red")
_PREFIXES = ((1e12, "T"), (1e9, "G"), (1e6, "M"))


def chart(part: Chart) -> Markup:
    points = [point for line in part.lines for point in line.points]
    values = [value for _, value in points if not math.isnan(value)]
    times = [seconds for seconds, _ in points]
    ticks = _ticks(min(values), max(values))
    scale = _Scale(min(times), max(times), ticks[0], ticks[-1])
    rules = "".join(f"M0 {scale.y(tick)}H{_SIZE}" for tick in ticks)
    coloured = list(zip(part.lines, _COLOURS, strict=False))
    paths = "".join(f'<path class="tv-{colour}" d="{scale.path(line)}"></path>' for line, colour in coloured)
    name = escape("; ".join(f"{line.label}: {line.summary}" for line in part.lines))
    labels = "".join(f"<span>{_tick_label(tick)}</span>" for tick in reversed(ticks))
    legend = "".join(
        f'<li><span class="tv-swatch tv-{colour}"></span>{escape(line.label)}'
        f' <span class="tv-quiet">{escape(line.summary)}</span></li>'
        for line, colour in coloured
    )
    return Markup(
        f'<div class="tv-chart"><div class="tv-values" aria-hidden="true">{labels}</div>'
        f'<svg viewBox="0 0 {_SIZE} {_SIZE}" preserveAspectRatio="none" role="img" aria-label="{name}">'
        f'<path class="tv-rules" d="{rules}"></path>{paths}</svg>'
        f'<div class="tv-times"><span>{escape(part.start)}</span><span>{escape(part.end)}</span></div>'
        f"<ul>{legend}</ul></div>"
    )


class _Scale:
    def __init__(self, start: float, end: float, low: float, high: float) -> None:
        self._start, self._duration = start, end - start or 1
        self._high, self._range = high, high - low or 1

    def x(self, seconds: float) -> int:
        return round((seconds - self._start) / self._duration * _SIZE)

    def y(self, value: float) -> int:
        return round((self._high - value) / self._range * _SIZE)

    def path(self, line: ChartLine) -> str:
        """Draw a line that breaks at each gap. "h0" makes a dot of a point that stands alone."""
        runs = groupby(line.points, key=lambda point: math.isnan(point[1]))
        drawn = (
            "L".join(f"{self.x(t)} {self.y(value)}" for t, value in run) for is_gap, run in runs if not is_gap
        )
        return "".join(f"M{run}h0" for run in drawn)


def _ticks(low: float, high: float) -> list[float]:
    """Give round values that enclose a range, from 0 where that leaves the lines most of the height."""
    if 0 < low <= high / 2:
        low = 0
    rough = max((high - low) / _INTERVALS or abs(high) / _INTERVALS or 1, abs(high) * 1e-9, 1e-290)
    power = 10 ** math.floor(math.log10(rough))
    step = next((round_step * power for round_step in _ROUND_STEPS if round_step * power >= rough), rough)
    first = math.floor(low / step)
    return [n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)]


def _tick_label(value: float) -> str:
    for size, prefix in _PREFIXES:
        if abs(value) >= size:
            return f"{value / size:,.10g} {prefix}"
    return f"{value:,.10g}"
