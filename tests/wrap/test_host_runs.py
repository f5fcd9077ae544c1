"""One run of a host is one session."""

import json
import shlex
import subprocess
import sys
from contextlib import ExitStack, contextmanager

from tests.kit.logs import command, json_lines
from tests.kit.relay import line_of, wrapped
from tests.kit.waiting import wait_until
from toolview.viewer.library import library_for

# It answers at once, so that the calls of several servers follow each other closely.
QUICK = """
import json, sys
for line in sys.stdin:
    result = {"content": [], "tools": [{"name": "brew", "inputSchema": {}}]}
    print(json.dumps({"id": json.loads(line)["id"], "result": result}), flush=True)
"""
SERVER = [sys.executable, "-c", QUICK]


def ask(relay, method, **params):
    relay.stdin.write(line_of(id=1, method=method, params=params))
    relay.stdin.flush()
    relay.stdout.readline()


@contextmanager
def connected(*commands):
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        relays = [stack.enter_context(subprocess.Popen(words, **pipes)) for words in commands]
        for relay in relays:
            ask(relay, "initialize", clientInfo={"name": "Desk"})
            ask(relay, "tools/list")
        yield relays


def test_the_calls_of_all_servers_are_one_session_in_order(scratch_homes):
    through_a_shell = ["sh", "-c", shlex.join(wrapped(SERVER, "--name", "b")) + "; exit"]
    with connected(
        wrapped(SERVER, "--name", "a"), through_a_shell, wrapped(SERVER, "--name", "idle")
    ) as relays:
        for turn in range(200):
            ask(relays[turn % 2], "tools/call", name="brew", arguments={"turn": turn})
    assert [session["title"] for session in json_lines("list")] == ["Desk: a, b, idle"]
    assert [(row["server"], row["summary"], row["state"]) for row in json_lines("show")] == [
        ("ab"[turn % 2], f"turn={turn}", "ok") for turn in range(200)
    ]
    assert [(tool["server"], tool["called"]) for tool in json_lines("tools")] == [
        ("a", 100),
        ("b", 100),
        ("idle", 0),
    ]
    (recording,) = scratch_homes.rglob("recordings/*")
    assert all(json.loads(line)["run"] for line in recording.read_text().splitlines())


def test_another_run_of_the_host_is_another_session():
    host = "import json, os, subprocess; subprocess.run(json.loads(os.environ['SERVER']))"
    for _ in range(2):
        call = line_of(id=1, method="tools/call", params={"name": "brew"})
        setting = f"SERVER={json.dumps(wrapped(SERVER))}"
        subprocess.run(
            ["env", setting, sys.executable, "-c", host], input=call, capture_output=True, check=True
        )
    assert len({session["id"] for session in json_lines("list")}) == 2


def test_a_server_that_is_never_called_shows_its_tools_and_is_no_session():
    with connected(wrapped(SERVER, "--name", "idle")):
        pass
    assert (json_lines("list"), library_for(None, print).scan()) == ([], {})
    for words in (["tools"], ["tools", "--all"]):
        assert [(tool["name"], tool["called"]) for tool in json_lines(*words)] == [("mcp__idle__brew", 0)]


def test_following_starts_before_the_first_call_and_takes_in_a_later_server():
    with connected(wrapped(SERVER, "--name", "a")) as [first]:
        wait_until(lambda: json_lines("tools", "--all"))
        with subprocess.Popen(command("show", "-f", "--json"), stdout=subprocess.PIPE) as follower:
            try:
                ask(first, "tools/call", name="brew")
                assert json.loads(follower.stdout.readline())["server"] == "a"
                with connected(wrapped(SERVER, "--name", "b")) as [second]:
                    ask(second, "tools/call", name="brew")
                    assert json.loads(follower.stdout.readline())["server"] == "b"
            finally:
                follower.terminate()
