"""The table that the benchmark prints, a row as soon as it is measured."""

from collections.abc import Callable
from statistics import median

HEADING = "| Measure | toolview | Beside | Target | |\n|---|--:|--:|--:|---|"
_DECIMALS = {"s": 2, "×": 1}


def middle(measure: Callable[[], float], runs: int) -> float:
    return median(measure() for _ in range(runs))


def in_turns(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Give the median of each measure. They take turns, since a shared host's speed changes by the second."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [median(figures) for figures in zip(*rounds, strict=True)]


def row(
    measure: str,
    ours: float,
    unit: str,
    limit: float,
    rule: str = "",
    beside: tuple[str, float] | None = None,
) -> None:
    def amount(value: float) -> str:
        return f"{value:,.{_DECIMALS.get(unit, 0)}f} {unit}".strip()

    other = f"{beside[0]} {amount(beside[1])}" if beside else ""
    target = f"≤ {rule} = {amount(limit)}" if rule else f"≤ {amount(limit)}"
    print(
        f"| {measure} | {amount(ours)} | {other} | {target} | {'met' if ours <= limit else '**missed**'} |",
        flush=True,
    )
