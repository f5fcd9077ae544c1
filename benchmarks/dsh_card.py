"""Whole commands and functions, beside what they are measured against."""

import resource
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser

from benchmarks.generate import FIRST_PROMPT, Calls
from benchmarks.report import in_turns, middle, row
from tests.kit.browser import new_page
from tests.kit.shell import shell_with_plugin
from toolview.tools import grep

TOOLVIEW = Path(sys.executable).with_name("toolview")
FLOOR = "import json, sys\nfor line in open(sys.argv[1], 'rb'): json.loads(line)"
_ROUND_TRIPS = """async (text) => {
  const times = [];
  for (let n = 0; n < 31; n++) {
    const content = [{type: "text", text}];
    const call = {name: "mcp__files__read_file", arguments: '{"path": "a.py"}', state: "ok", content};
    const body = JSON.stringify({...call, want: "body"});
    const start = performance.now();
    const drawn = await (await fetch("api/toolview/render", {method: "POST", body})).json();
    const card = document.body.appendChild(document.createElement("div"));
    Object.assign(card, {className: "tv tv-dsh", innerHTML: drawn.html});
    card.offsetHeight;
    times.push(performance.now() - start);
    card.remove();
  }
  return times.sort((a, b) => a - b)[15];
}"""


def cpu_seconds(*words: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    wall_seconds(*words)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def wall_seconds(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([*map(str, words)], check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def tools(logs: dict[str, Path]) -> None:
    for agent, log in logs.items():
        floor, ours = in_turns(
            15,
            partial(cpu_seconds, sys.executable, "-c", FLOOR, log),
            partial(cpu_seconds, TOOLVIEW, "tools", log),
        )
        row(
            f"`tools`, CPU, {agent} log of {log.stat().st_size / 1e6:.0f} MB",
            ours,
            "s",
            2 * floor,
            "2×",
            ("floor", floor),
        )


def export(browser: Browser, log: Path, peer: Path, scratch: Path) -> None:
    def usable_seconds(file: Path) -> float:
        with new_page(browser, bypass_csp=True) as page:
            start = time.perf_counter()
            page.goto(file.as_uri(), timeout=0)
            page.wait_for_function(
                "text => document.body.textContent.includes(text)", arg=FIRST_PROMPT, timeout=0
            )
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            return time.perf_counter() - start

    ours, theirs = scratch / "ours.html", scratch / "theirs.html"
    took = wall_seconds(peer, log, "-o", theirs)
    row(
        "export, wall time",
        wall_seconds(TOOLVIEW, "export", log, "-o", ours),
        "s",
        took / 3,
        "⅓",
        ("claude-code-log", took),
    )
    size = theirs.stat().st_size / 1e6
    row("export, size", ours.stat().st_size / 1e6, "MB", size / 4, "¼", ("claude-code-log", size))
    quick, slow = middle(partial(usable_seconds, ours), 3), usable_seconds(theirs)
    row("export, page usable", quick, "s", slow / 50, "1/50", ("claude-code-log", slow))


def card_in_dsh(browser: Browser, scratch: Path) -> None:
    with shell_with_plugin(scratch) as shell, new_page(browser, "ptc") as page:
        page.goto(shell.url)
        page.locator(".tv-result").nth(1).wait_for()
        empty = page.evaluate(_ROUND_TRIPS, "")
        full = page.evaluate(_ROUND_TRIPS, "\n".join(Calls(0).code(2000))[:50_000])
    row("a 50 KB card in dsh, drawn and laid out", full, "ms", 6 * empty, "6×", ("an empty card", empty))


def grep_beside_ripgrep(tree: Path) -> None:
    calls = Calls(0)
    for n in range(5000):
        (folder := tree / f"{n % 50}").mkdir(parents=True, exist_ok=True)
        (folder / f"{n}.py").write_text("\n".join(calls.code(240)) + "\n" + "# rare mark\n" * (n % 500 == 0))

    def ours(pattern: str) -> float:
        start = time.perf_counter()
        grep(pattern, root=tree)
        return time.perf_counter() - start

    for pattern in ("rare mark", " = "):
        theirs = 1000 * middle(partial(wall_seconds, "rg", "--no-config", "-n", pattern, tree), 9)
        found = grep(pattern, root=tree).meta["total"]
        row(
            f"`grep()`, {found:,} matches",
            1000 * middle(partial(ours, pattern), 9),
            "ms",
            1.5 * theirs + 20,
            "1.5× + 20 ms",
            ("`rg`", theirs),
        )
