"""`toolview wrap` beside the least that a relay in Python can do."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from benchmarks.commands import TOOLVIEW, wall_seconds
from benchmarks.report import in_turns, row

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
    result = {"content": [{"type": "text", "text": asked["params"]["arguments"]["text"]}]}
    print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": result}), flush=True)
"""


@contextmanager
def _relay(*words: object) -> Iterator[Any]:
    command = [*map(str, words), sys.executable, "-c", SERVER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as relay:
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


def measure(scratch: Path) -> None:
    wrap = (TOOLVIEW, "wrap", "--log", scratch / "relay.jsonl", "--")
    with _relay(sys.executable, "-c", BARE_RELAY) as plain, _relay(*wrap) as relay:
        bare, ours = in_turns(
            7, lambda: _microseconds_a_call(plain, 2000), lambda: _microseconds_a_call(relay, 2000)
        )
        before = psutil.Process(relay.pid).memory_info().rss / 1e6
        _microseconds_a_call(relay, 100_000)
        after = psutil.Process(relay.pid).memory_info().rss / 1e6
    row("`wrap`, a round trip of 1 KB", ours, "µs", 2 * bare, "2×", ("a bare relay", bare))
    row("`wrap`, memory after 100,000 more calls", after, "MB", 1.1 * before, "1.1×", ("before", before))
    asking_help, starting = in_turns(
        15, lambda: wall_seconds(TOOLVIEW, "--help") * 1000, lambda: _milliseconds_to_an_answer(wrap)
    )
    row(
        "`wrap`, start to the first answer",
        starting,
        "ms",
        1.5 * asking_help,
        "1.5×",
        ("`--help`", asking_help),
    )


def _milliseconds_to_an_answer(wrap: tuple[object, ...]) -> float:
    start = time.perf_counter()
    with subprocess.Popen(
        [*map(str, wrap), "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as relay:
        relay.stdin.write(b"{}\n")
        relay.stdout.readline()
        return (time.perf_counter() - start) * 1000
