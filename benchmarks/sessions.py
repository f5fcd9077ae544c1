"""Questions over all the sessions of a home, beside one `json.loads` pass over its logs."""

import json
import os
import subprocess
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks.generate import SESSION, Made, claude_records
from benchmarks.report import in_turns, middle, row
from benchmarks.timing import in_home, one_pass, peak_megabytes, seconds_to_a_line, wall_seconds

RARE_WORD, RARE_PATH = "lapsang", "src/shop/test_order_total.py"
_QUESTIONS = {
    "`find` of a rare word": (["find", RARE_WORD], 0.5),
    "`find` of a path": (["find", RARE_PATH], 0.5),
    "`find` of a path whose words are in most logs": (["find", "test/src"], 0.5),
    "`find` of two letters": (["find", "ab"], 3),
    "`find` of a common word": (["find", "the"], 3),
    "`list`": (["list"], 0.35),
    "`tools --all`": (["tools", "--all"], 1),
}


def add_the_rare_call(home: Path) -> None:
    """Give the searches something to find and to draw."""
    call = Made("Bash", {"command": f"pytest {RARE_PATH}"}, f"1 passed: {RARE_WORD}")
    log = home / ".claude/projects/-srv-shop" / f"{SESSION}.jsonl"
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_text(
        "".join(json.dumps(record) + "\n" for record in claude_records(call, 0, 1_790_000_000_000))
    )
    os.utime(log, (1_795_000_000, 1_795_000_000))


def claude_logs(home: Path) -> list[Path]:
    """List them from the shortest to the longest."""
    return sorted(home.glob(".claude/projects/*/*.jsonl"), key=lambda log: log.stat().st_size)


def _seconds(runs: int, *commands: Sequence[object]) -> list[float]:
    return in_turns(runs, *(partial(wall_seconds, *command) for command in commands))


def _compare(name: str, seconds: float, times: float, beside: str, floor: float) -> None:
    row(name, seconds / floor, "×", times, f"{seconds:.2f} s; {beside} {floor:.2f} s")


def measure_questions(home: Path, runs: int) -> None:
    commands = [in_home(home, *words) for words, _ in _QUESTIONS.values()]
    for search in commands[:2]:
        assert RARE_PATH.encode() in subprocess.check_output([*map(str, search), "--json"])
    again = in_home(home, "tools", "--all", cache=True)
    wall_seconds(*again)
    floor, *times, cached = _seconds(runs, one_pass(home), *commands, again)
    for (name, (_, target)), seconds in zip(_QUESTIONS.items(), times, strict=True):
        _compare(name, seconds, target, "the pass", floor)
    _compare("`tools --all`, the second time", cached, 0.35, "the pass", floor)
    first_hit = middle(partial(seconds_to_a_line, *in_home(home, "find", "the")), runs)
    row("`find` of a common word, to the first hit", first_hit, "s", 1)


def measure_one_log(home: Path, runs: int) -> None:
    logs = claude_logs(home)
    longest, usual = logs[-1], logs[len(logs) // 2]
    show, export = in_home(home, "show", longest), in_home(home, "export", longest, "-o", f"{home}.html")
    floor, showing, exporting = _seconds(runs, one_pass(longest), show, export)
    _compare("`show` of the longest log", showing, 4, "its pass", floor)
    _compare("HTML export of it", exporting, 15, "its pass", floor)
    one_call = [in_home(home, "show", target, "--call", 1) for target in (usual, usual.stem)]
    helping, by_path, by_id = _seconds(3 * runs, in_home(home, "--help"), *one_call)
    _compare("`show` of one call", by_path, 3, "`--help`", helping)
    _compare("`show ID --call 1`", by_id, 1.5, "by its path", by_path)
    commands = [show, export, *(in_home(home, *words) for words, _ in _QUESTIONS.values())]
    row("memory of any process of these commands", max(peak_megabytes(*each) for each in commands), "MB", 150)


def measure_growth(home: Path, ten_times: Path) -> None:
    def growth(words: list[str], runs: int) -> float:
        # The time that a command takes with no log at all would hide some growth.
        commands = [in_home(each, *words) for each in (home.with_name("empty"), home, ten_times)]
        none, small, large = _seconds(runs, *commands)
        return (large - none) / (small - none)

    ratios = {name: growth(words, 3 if target < 1 else 1) for name, (words, target) in _QUESTIONS.items()}
    worst = max(ratios, key=ratios.__getitem__)
    row("ten times the logs, the worst growth", ratios[worst], "×", 12, worst)
