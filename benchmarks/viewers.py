"""The viewer, with a page open in Chromium."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Page

from benchmarks.generate import append_calls
from benchmarks.report import row
from benchmarks.timing import in_home
from tests.kit.browser import new_page
from toolview.dsh.shell import running

_IDLE_SECONDS = 30


@contextmanager
def viewing(browser: Browser, home: Path, *words: object) -> Iterator[tuple[Page, psutil.Process]]:
    """Start the viewer, and wait until its page shows a call."""
    command = [*map(str, in_home(home, "view", *words, "--no-open"))]
    with new_page(browser, bypass_csp=True) as page, running(command, os.environ) as process:
        assert process.stdout
        page.goto(process.stdout.readline().split()[-1])
        page.wait_for_function("document.querySelector('.tv-result')")
        yield page, psutil.Process(process.pid)


def peak_megabytes_of(process: psutil.Process) -> float:
    family = [process, *process.children(recursive=True)]
    statuses = [Path(f"/proc/{each.pid}/status").read_text() for each in family]
    return sum(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses) * 1024 / 1e6


def measure_idle(browser: Browser, home: Path) -> None:
    with viewing(browser, home) as (_, server):
        # The page first asks for the counts of the sessions that it lists.
        for _ in range(15):
            if server.cpu_percent(interval=2) < 20:
                break
        share = server.cpu_percent(interval=_IDLE_SECONDS)
        row("an idle viewer tab on 300 MB, of a core", share, "%", 1)
        row("the memory of that viewer", peak_megabytes_of(server), "MB", 150)


def measure_appending(browser: Browser, home: Path, log: Path, runs: int) -> None:
    """Each call comes after the log has been at rest, when the viewer looks at it least often."""
    before, times = log.stat(), []
    with viewing(browser, home, log) as (page, _):
        for number in range(10**7, 10**7 + 2 * runs + 1):
            page.wait_for_timeout(2200 + number % 7 * 13)
            count, start = page.text_content(".tv-count"), time.perf_counter()
            append_calls(log, range(number, number + 1))
            page.wait_for_function(
                "text => document.querySelector('.tv-count').textContent !== text", arg=count
            )
            times.append(time.perf_counter() - start)
    os.truncate(log, before.st_size)
    os.utime(log, (before.st_atime, before.st_mtime))
    row("a call that is added to the longest log appears", 1000 * median(times), "ms", 150)
