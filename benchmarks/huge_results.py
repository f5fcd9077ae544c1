"""`show` and `export` on single huge results."""

import json
import random
from functools import partial
from pathlib import Path

from benchmarks.report import in_turns, row
from benchmarks.timing import TOOLVIEW, peak_megabytes, wall_seconds
from tests.kit.logs import answered, started, write_log


def measure(scratch: Path) -> None:
    page = scratch / "run.html"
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
    for words in ("show --expand", "show --json", "show --full", f"export -o {page}"):
        name = f"`{words.partition(' -o')[0]}` of one deep JSON result of 10 MB, memory"
        row(name, peak_megabytes(TOOLVIEW, *words.split(), deep), "MB", 300)


def _compare(name: str, command: list[object], times: int, beside: tuple[str, list[object]]) -> None:
    label, other = beside
    ours, theirs = in_turns(3, partial(wall_seconds, *command), partial(wall_seconds, *other))
    row(name, ours / theirs, "×", times, f"{ours:.2f} s; {label} {theirs:.2f} s")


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
