"""`show` and `export` on long logs and on single huge results."""

import json
import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.commands import FLOOR, TOOLVIEW, wall_seconds
from benchmarks.report import in_turns, row
from tests.kit.logs import answered, started, write_log


def measure(logs: dict[str, Path], scratch: Path) -> None:
    page = scratch / "run.html"
    for agent, log in logs.items():
        floor = ("floor", [sys.executable, "-c", FLOOR, log])
        _compare(f"`show` to a pipe, {agent} log", [TOOLVIEW, "show", log], 6, floor)
        _compare(f"HTML export, {agent} log", [TOOLVIEW, "export", log, "-o", page], 15, floor)
    table = _log_of(scratch / "table.jsonl", [_order(n) for n in range(10_000)])
    as_json = ("`--json`", [TOOLVIEW, "show", "--json", table])
    _compare("`show --full` of one table of 1 MB", [TOOLVIEW, "show", "--full", table], 10, as_json)
    for count in (4000, 40_000):
        seeded = random.Random(count)
        records = [{"id": n, "token": seeded.randbytes(16).hex()} for n in range(count)]
        export = [TOOLVIEW, "export", _log_of(scratch / "tokens.jsonl", records), "-o", page]
        unmasked = ("unmasked", [*export, "--no-redact"])
        _compare(f"export of one result with {count:,} secrets", export, 3, unmasked)
    deep = _log_of(scratch / "deep.jsonl", _tree(17, random.Random(0)))
    for words in ("show --expand", "show --json", "show --full"):
        row(
            f"`{words}` of one deep JSON result of 10 MB, memory", _megabytes(*words.split(), deep), "MB", 300
        )
    row("export of that result, memory", _megabytes("export", deep, "-o", page), "MB", 300)


def _compare(name: str, command: list[object], times: int, beside: tuple[str, list[object]]) -> None:
    label, other = beside
    ours, theirs = in_turns(9, partial(wall_seconds, *command), partial(wall_seconds, *other))
    row(name, ours, "s", times * theirs, f"{times}×", (label, theirs))


def _megabytes(*words: object) -> float:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen([TOOLVIEW, *map(str, words)], stdout=quiet, stderr=quiet)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage.ru_maxrss / 1000


def _log_of(path: Path, result: object) -> Path:
    return write_log(path, started("a"), answered("a", json.dumps(result)))


def _order(n: int) -> dict[str, object]:
    return {
        "id": n,
        "title": f"order {n} of tea",
        "open": n % 3 > 0,
        "price": n * 1.5,
        "url": f"https://t.example/{n}",
    }


def _tree(depth: int, seeded: random.Random) -> dict[str, object]:
    if depth == 0:
        return {"id": seeded.randrange(10**6), "name": "jasmine green tea, loose leaf"}
    return {"n": depth, "left": _tree(depth - 1, seeded), "right": [_tree(depth - 1, seeded)]}
