"""toolview's viewer beside agentsview."""

import json
import os
import socket
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil
from playwright.sync_api import Browser

from benchmarks.commands import TOOLVIEW
from benchmarks.generate import SESSION, append_calls
from benchmarks.report import row
from tests.kit.browser import new_page
from toolview.dsh.shell import running

APPENDS = 15


class Measured(NamedTuple):
    start_seconds: float
    megabytes: float
    append_ms: float
    elements: int = 0


def _peak_megabytes(pid: int) -> float:
    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
    statuses = [Path(f"/proc/{process.pid}/status").read_text() for process in family]
    return sum(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) * 1024 / 1e6


def _append_ms(log: Path, agent: str, calls: int, wait_for: Callable[[int], object]) -> float:
    """The log is given back as it was."""
    size, times = log.stat().st_size, []
    for n in range(calls, calls + APPENDS):
        time.sleep(1 + n % 7 / 23)
        start = time.perf_counter()
        append_calls(log, agent, range(n, n + 1))
        wait_for(n + 1)
        times.append(time.perf_counter() - start)
    os.truncate(log, size)
    return 1000 * median(times)


def toolview(browser: Browser, log: Path, agent: str, calls: int) -> Measured:
    with new_page(browser, bypass_csp=True) as page:

        def wait_for(count: int) -> None:
            shown = "text => document.querySelector('.tv-count').textContent === text"
            page.wait_for_function(shown, arg=f"{count:,} calls")

        start = time.perf_counter()
        with running([str(TOOLVIEW), "view", str(log), "--no-open"], os.environ) as process:
            assert process.stdout
            page.goto(process.stdout.readline().split()[-1])
            page.wait_for_function("document.querySelector('.tv-result')")
            seconds, elements = time.perf_counter() - start, page.locator("*").count()
            append_ms = _append_ms(log, agent, calls, wait_for)
            return Measured(seconds, _peak_megabytes(process.pid), append_ms, elements)


def agentsview(browser: Browser, program: Path, log: Path, calls: int) -> Measured:
    """An appended call counts as there once its API has it, which is earlier than its page can."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def wait_for(count: int) -> None:
        deadline = time.monotonic() + 600
        while time.monotonic() < deadline:
            with suppress(OSError, KeyError):
                session: Any = json.load(
                    urllib.request.urlopen(f"http://127.0.0.1:{port}/api/v1/sessions/{SESSION}")
                )
                if session["message_count"] >= count + (count + 49) // 50:
                    return
            time.sleep(0.02)
        raise TimeoutError("agentsview never showed the call")

    with tempfile.TemporaryDirectory() as home, new_page(browser, bypass_csp=True) as page:
        quiet = {
            "AGENTSVIEW_TELEMETRY_ENABLED": "0",
            "AGENTSVIEW_DISABLE_UPDATE_CHECK": "1",
            "DO_NOT_TRACK": "1",
        }
        env = {"HOME": home, "CLAUDE_PROJECTS_DIR": str(log.parents[1]), **quiet}
        start = time.perf_counter()
        with running(
            [str(program), "serve", "--port", str(port), "--no-browser", "--no-update-check"], env
        ) as process:
            wait_for(calls)
            page.goto(f"http://127.0.0.1:{port}/sessions/{SESSION}")
            page.wait_for_function("document.querySelector('.tool-block')", timeout=120_000)
            seconds = time.perf_counter() - start
            append_ms = _append_ms(log, "claude-code", calls, wait_for)
            return Measured(seconds, _peak_megabytes(process.pid), append_ms)


def compare(browser: Browser, program: Path, logs: dict[tuple[str, int], Path]) -> None:
    ours = {key: toolview(browser, log, *key) for key, log in logs.items()}
    theirs = {
        calls: agentsview(browser, program, logs["claude-code", calls], calls) for calls in (1000, 10_000)
    }
    short, usual, long = (ours["claude-code", calls] for calls in (1000, 10_000, 100_000))
    peer = theirs[10_000]
    for agent in ("claude-code", "dsh"):
        seconds = ours[agent, 10_000].start_seconds
        row(
            f"`view`, cold start to rows, {agent} log",
            seconds,
            "s",
            peer.start_seconds / 3,
            "⅓",
            ("agentsview", peer.start_seconds),
        )
    row("`view`, DOM elements", usual.elements, "", 3000)
    row("`view`, memory", usual.megabytes, "MB", 120, beside=("agentsview", peer.megabytes))
    row("`view`, memory at 100,000 calls", long.megabytes, "MB", 400)
    row(
        "`view`, cold start at 100,000 calls",
        long.start_seconds,
        "s",
        12 * usual.start_seconds,
        "12×",
        ("at 10,000", usual.start_seconds),
    )
    for calls, measured in ((1000, short), (10_000, usual)):
        slow = theirs[calls].append_ms
        row(
            f"an appended call appears, at {calls:,} calls",
            measured.append_ms,
            "ms",
            slow / 5,
            "⅕",
            ("agentsview", slow),
        )
    row(
        "an appended call appears, at 100,000 calls",
        long.append_ms,
        "ms",
        short.append_ms,
        "1×",
        ("at 1,000", short.append_ms),
    )
