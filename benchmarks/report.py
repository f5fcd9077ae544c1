"""The table that the benchmark prints, a row as soon as it is measured."""

from collections.abc import Callable
from statistics import median

HEADING = "| Measure | Result | Target | | Detail |\n|---|--:|--:|---|---|"
PEERS_HEADING = "\n| Measure | toolview | Peer | |\n|---|--:|--:|---|"
_DECIMALS = {"s": 2, "×": 2, "%": 1}


def middle(measure: Callable[[], float], runs: int) -> float:
    return median(measure() for _ in range(runs))


def in_turns(runs: int, *measures: Callable[[], float]) -> list[float]:
    """Give the median of each measure. They take turns, since a shared host's speed changes by the second."""
    rounds = [[measure() for measure in measures] for _ in range(runs)]
    return [median(figures) for figures in zip(*rounds, strict=True)]


def row(measure: str, ours: float, unit: str, limit: float, detail: str = "") -> None:
    verdict = "met" if ours <= limit else "**missed**"
    print(f"| {measure} | {amount(ours, unit)} | {limit:g} {unit} | {verdict} | {detail} |", flush=True)


def peer_row(measure: str, ours: float, theirs: float, unit: str, peer: str) -> None:
    print(f"| {measure} | {amount(ours, unit)} | {amount(theirs, unit)} | {peer} |", flush=True)


def amount(value: float, unit: str) -> str:
    return f"{value:,.{_DECIMALS.get(unit, 0)}f} {unit}".strip()
