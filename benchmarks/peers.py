"""agentsview and claude-code-log, on the same logs as toolview."""

import math
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from benchmarks.report import PEERS_HEADING, middle, peer_row
from benchmarks.sessions import RARE_WORD, claude_logs
from benchmarks.timing import in_home, wall_seconds
from benchmarks.viewers import peak_megabytes_of, viewing
from tests.kit.browser import new_page
from tests.kit.logs import ROOT
from toolview.dsh.shell import running

_PEERS = ROOT / ".cache" / "peers"
_EXPORTER = _PEERS / "bin" / "claude-code-log"
_QUIET = {"AGENTSVIEW_TELEMETRY_ENABLED": "0", "AGENTSVIEW_DISABLE_UPDATE_CHECK": "1", "DO_NOT_TRACK": "1"}


def install() -> None:
    if not _EXPORTER.exists():
        subprocess.run([sys.executable, "-m", "venv", _PEERS], check=True)
        packages = ["claude-code-log==1.7.0", "agentsview==0.46.1"]
        subprocess.run([_PEERS / "bin" / "pip", "install", "-q", *packages], check=True)


def measure(browser: Browser, home: Path) -> None:
    print(PEERS_HEADING)
    _agentsview(browser, home)
    _claude_code_log(home)


def _agentsview(browser: Browser, home: Path) -> None:
    """It indexes the home as its server starts, and then searches that index."""
    program = next(_PEERS.glob("lib/*/site-packages/agentsview/bin/agentsview"))
    longest = claude_logs(home)[-1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    start = time.perf_counter()
    with viewing(browser, home) as (_, server):
        our_start, our_memory = time.perf_counter() - start, peak_megabytes_of(server)
    with tempfile.TemporaryDirectory() as its_data, new_page(browser, bypass_csp=True) as page:
        env = {"HOME": str(home), "AGENTSVIEW_DATA_DIR": its_data, **_QUIET}
        start = time.perf_counter()
        with running(
            [str(program), "serve", "--port", str(port), "--no-browser", "--no-update-check"], env
        ) as peer:
            _wait_for(f"http://127.0.0.1:{port}/api/v1/sessions/{longest.stem}")
            page.goto(f"http://127.0.0.1:{port}/sessions/{longest.stem}")
            page.wait_for_function("document.querySelector('.tool-block')", timeout=120_000)
            its_start = time.perf_counter() - start
            while _search_seconds(program, env) == math.inf and time.perf_counter() - start < 90:
                time.sleep(1)
            its_search = middle(partial(_search_seconds, program, env), 5)
            its_memory = peak_megabytes_of(psutil.Process(peer.pid))
    our_search = middle(partial(wall_seconds, *in_home(home, "find", RARE_WORD)), 5)
    peer_row("the first start of the viewer, until a call shows", our_start, its_start, "s", "agentsview")
    peer_row("the viewer's memory", our_memory, its_memory, "MB", "agentsview")
    peer_row("a search for a rare word", our_search, its_search, "s", "agentsview, with its index built")


def _wait_for(address: str) -> None:
    for _ in range(900):
        with suppress(OSError), urllib.request.urlopen(address):
            return
        time.sleep(0.1)
    raise TimeoutError("agentsview never showed the session")


def _search_seconds(program: Path, env: dict[str, str]) -> float:
    start = time.perf_counter()
    words = ["session", "search", RARE_WORD, "--include-one-shot", "--include-automated"]
    done = subprocess.run([program, *words], env=env, capture_output=True)
    return time.perf_counter() - start if RARE_WORD.encode() in done.stdout else math.inf


def _claude_code_log(home: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The peer writes beside the log that it reads.
        log = Path(shutil.copy(claude_logs(home)[-1], folder))
        ours, theirs = Path(folder, "ours.html"), Path(folder, "theirs.html")
        seconds = (
            wall_seconds(*in_home(home, "export", log, "-o", ours)),
            wall_seconds(_EXPORTER, log, "-o", theirs),
        )
        peer_row("HTML export of the longest log", *seconds, "s", "claude-code-log")
        peer_row("its size", ours.stat().st_size / 1e6, theirs.stat().st_size / 1e6, "MB", "claude-code-log")
        # The peer leaves out records that lack a field which it requires.
        its_calls = len(re.findall(r"class=.message tool_use", theirs.read_text("utf-8")))
        our_calls = subprocess.check_output([*map(str, in_home(home, "show", "--json", log))]).count(b"\n")
        peer_row("the calls in it", our_calls, its_calls, "", "claude-code-log")
