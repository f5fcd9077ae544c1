"""Questions over 1,000 sessions, beside one `json.loads` pass over their logs."""

import math
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.commands import TOOLVIEW, wall_seconds
from benchmarks.generate import SESSION, append_calls
from benchmarks.report import in_turns, middle, row
from toolview.dsh.shell import running

SESSIONS, CALLS_A_SESSION = 1000, 100
RARE_WORD = "lapsang"
PASS = """
import json, pathlib, sys
for log in pathlib.Path(sys.argv[1]).rglob("*.jsonl"):
    for line in log.open("rb"): json.loads(line)
"""
# The peak of a command and of its workers, whichever is highest. A process's own is measured by its parent.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024 / 1e6)
"""


def make_home(folder: Path) -> Path:
    for number in range(SESSIONS):
        session = f"{number:08}{SESSION[8:]}"
        log = folder / f"-srv-shop-{number % 20}" / f"{session}.jsonl"
        log.parent.mkdir(parents=True, exist_ok=True)
        append_calls(log, "claude-code", range(number * CALLS_A_SESSION, (number + 1) * CALLS_A_SESSION))
        data = log.read_bytes().replace(SESSION.encode(), session.encode())
        if number == SESSIONS // 2:
            data = data.replace(b'"pattern":"', f'"pattern":"{RARE_WORD} '.encode(), 1)
        log.write_bytes(data)
    return folder


def _seconds_to_a_line(*words: object) -> float:
    start = time.perf_counter()
    with subprocess.Popen([*map(str, words)], stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline()
        seconds = time.perf_counter() - start
        process.stdout.close()
    return seconds


def _peer_seconds(program: Path, home: Path) -> tuple[float, float]:
    """Give the time that agentsview takes to index the logs, and then to search them."""
    with tempfile.TemporaryDirectory() as its_home:
        quiet = {
            "AGENTSVIEW_TELEMETRY_ENABLED": "0",
            "AGENTSVIEW_DISABLE_UPDATE_CHECK": "1",
            "DO_NOT_TRACK": "1",
        }
        env = {"HOME": its_home, "CLAUDE_PROJECTS_DIR": str(home), "AGENTSVIEW_NO_DAEMON": "1", **quiet}

        start = time.perf_counter()
        subprocess.run([program, "sync"], env=env, check=True, stdout=subprocess.DEVNULL)
        indexing = time.perf_counter() - start

        def search() -> float:
            start = time.perf_counter()
            done = subprocess.run([program, "session", "search", RARE_WORD], env=env, capture_output=True)
            return time.perf_counter() - start if RARE_WORD.encode() in done.stdout else math.inf

        # It searches only through its server, which takes a moment to start.
        with running([str(program), "serve", "--no-browser", "--no-update-check"], env):
            for _ in range(120):
                if search() < math.inf:
                    return indexing, middle(search, 3)
                time.sleep(1)
        raise TimeoutError("agentsview never found the word")


def measure(home: Path, peer: Path) -> None:
    commands = {"find": ["find", RARE_WORD], "list": ["list"], "tools": ["tools", "--all"]}
    words = {name: [TOOLVIEW, *command, "--in", home] for name, command in commands.items()}
    runs = [
        partial(wall_seconds, *command) for command in ([sys.executable, "-c", PASS, home], *words.values())
    ]
    floor, *ours = in_turns(5, *runs)
    one_pass, seconds = ("one pass", floor), dict(zip(words, ours, strict=True))
    row("1,000 sessions: `find` of a rare word", seconds["find"], "s", floor / 4, "¼", one_pass)
    row("1,000 sessions: `list`", seconds["list"], "s", floor / 4, "¼", one_pass)
    row("1,000 sessions: `tools --all`", seconds["tools"], "s", floor, "1×", one_pass)
    small = middle(partial(wall_seconds, TOOLVIEW, "show", next(home.rglob("*.jsonl"))), 5)
    first = middle(partial(_seconds_to_a_line, TOOLVIEW, "find", "def", "--in", home), 5)
    row(
        "1,000 sessions: the first hit of a common word",
        first,
        "s",
        2 * small,
        "2×",
        ("`show` of one", small),
    )
    peak = max(
        float(subprocess.check_output([sys.executable, "-c", PEAK, *command])) for command in words.values()
    )
    row("1,000 sessions: memory of any process", peak, "MB", 150)
    indexing, searching = _peer_seconds(peer, home)
    cold = indexing + searching
    beside = (f"agentsview {searching:.2f} s, and with its indexing", cold)
    row("1,000 sessions: `find`, with nothing cached", seconds["find"], "s", cold, beside=beside)
