"""`toolview wrap` beside the least that a relay in Python can do."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks.report import in_turns, row
from benchmarks.timing import TOOLVIEW, wall_seconds
from tests.kit.logs import ROOT

BARE_RELAY = """
import os, subprocess, sys, threading
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
def copy(source, target):
    while chunk := os.read(source, 65536):
        os.write(target, chunk)
    os.close(target)
threading.Thread(target=copy, args=(0, child.stdin.fileno()), daemon=True).start()
copy(child.stdout.fileno(), 1)
os._exit(0)
"""
SERVER = """
import json, sys
for line in sys.stdin:
    asked = json.loads(line)
    arguments = asked["params"]["arguments"]
    result = {"content": [{"type": "text", "text": arguments["text"] * arguments.get("times", 1)}]}
    print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": result}), flush=True)
"""


APPS = {"extensions": {"io.modelcontextprotocol/ui": {"mimeTypes": ["text/html;profile=mcp-app"]}}}
_LARGE_MEGABYTES = 50


def _hosts_environment() -> dict[str, str]:
    """Hosts pass on little, and no locale."""
    return {name: os.environ[name] for name in ("HOME", "PATH")}


@contextmanager
def _relay(*words: object) -> Iterator[Any]:
    command = [*map(str, words), sys.executable, "-c", SERVER]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=_hosts_environment()
    ) as relay:
        _microseconds_a_call(relay, 2000)
        yield relay


def _microseconds_a_call(relay: Any, calls: int) -> float:
    params = {"name": "echo", "arguments": {"text": "x" * 1000}}
    start = time.perf_counter()
    for number in range(calls):
        request = {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": params}
        relay.stdin.write(json.dumps(request).encode() + b"\n")
        relay.stdin.flush()
        relay.stdout.readline()
    return (time.perf_counter() - start) / calls * 1e6


def _call(relay: Any, tool: str, /, **arguments: object) -> bytes:
    params = {
        "name": tool,
        "arguments": arguments,
        "_meta": {"io.modelcontextprotocol/clientCapabilities": APPS},
    }
    relay.stdin.write(
        json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode() + b"\n"
    )
    relay.stdin.flush()
    return bytes(relay.stdout.readline())


def _own_processes(relay: Any) -> list[psutil.Process]:
    """Give the relay and its fork, without the server."""
    first = psutil.Process(relay.pid)
    return [first, *(child for child in first.children() if child.cmdline() == first.cmdline())]


def _megabytes(relay: Any) -> float:
    """Add up the relay's processes. What they share counts once."""
    return float(sum(process.memory_full_info().pss for process in _own_processes(relay)) / 1e6)


def _peak_megabytes(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def _large_message(*wrap: object) -> float:
    with _relay(*wrap) as relay:
        _call(relay, "echo", text="x" * 1000, times=_LARGE_MEGABYTES * 1000)
        # A call is answered only once all before it has been recorded.
        _call(relay, "echo", text="x")
        first, fork = _own_processes(relay)
        return _peak_megabytes(fork) + first.memory_full_info().uss / 1e6


def _milliseconds_a_card() -> list[float]:
    """Time the card of each result of the corpus but the first."""
    files = sorted(ROOT.glob("tests/corpus/*/calls.json"))
    calls = [call for file in files for call in json.loads(file.read_text())["calls"] if call.get("result")]
    times = []
    with _relay(TOOLVIEW, "wrap", "--cards", "--") as relay:
        for call in calls:
            texts = {part: json.dumps(call[part]) for part in ("arguments", "result")}
            start = time.perf_counter()
            answer = _call(relay, "toolview_draw", tool=call["tool"], **texts)
            times.append((time.perf_counter() - start) * 1000)
            assert "isError" not in json.loads(answer)["result"]
    return times[1:]


def measure(runs: int) -> None:
    wrap = (TOOLVIEW, "wrap", "--")
    with _relay(sys.executable, "-c", BARE_RELAY) as plain, _relay(*wrap) as relay:
        bare, ours = in_turns(runs, *(partial(_microseconds_a_call, each, 2000) for each in (plain, relay)))
    row("`wrap`, a round trip of 1 KB", ours / bare, "×", 2, f"{ours:.0f} µs; a bare relay {bare:.0f} µs")
    helping, starting = in_turns(
        3 * runs, lambda: wall_seconds(TOOLVIEW, "--help") * 1000, lambda: _milliseconds_to_an_answer(wrap)
    )
    detail = f"{starting:.0f} ms; `--help` {helping:.0f} ms"
    row("`wrap`, start to the first answer", starting / helping, "×", 1.5, detail)
    peak = max(_large_message(TOOLVIEW, "wrap", *options, "--") for options in ([], ["--cards"]))
    row("`wrap`, memory with a message of 50 MB", peak, "MB", 3 * _LARGE_MEGABYTES)
    cards = _milliseconds_a_card()
    row(
        "`wrap --cards`, the slowest card after the first",
        max(cards),
        "ms",
        100,
        f"median {median(cards):.0f} ms",
    )


def measure_memory_over_time() -> None:
    with _relay(TOOLVIEW, "wrap", "--") as relay:
        _microseconds_a_call(relay, 14_000)
        before = _megabytes(relay)
        _microseconds_a_call(relay, 100_000)
        after = _megabytes(relay)
    row("`wrap`, memory after 100,000 more calls", after / before, "×", 1.1, f"{after:.0f} MB")


def _milliseconds_to_an_answer(wrap: tuple[object, ...]) -> float:
    start = time.perf_counter()
    with subprocess.Popen(
        [*map(str, wrap), "cat"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
        env=_hosts_environment(),
    ) as relay:
        relay.stdin.write(b"{}\n")
        relay.stdout.readline()
        return (time.perf_counter() - start) * 1000
