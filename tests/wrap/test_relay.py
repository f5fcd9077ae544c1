"""`toolview wrap` is transparent."""

import json
import os
import subprocess
import sys

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.harness import PROBE_SERVER, mcp_row, sdk
from tests.kit.logs import json_lines, toolview
from tests.kit.relay import ERAS, FILESYSTEM, SHOP, assert_equal_bytes, both_sides, client, wrapped
from toolview.wrap.apps.mcp_apps import Apps
from toolview.wrap.pipes import line_by_line
from toolview.wrap.recording.recorder import Recorder
from toolview.wrap.recording.recording_queue import Ending

CALL = b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"brew","arguments":{"tea":"\xe8\x8c\xb6"}}}\n'
ANSWER = b'{"jsonrpc":"2.0", "id":1, "result":{"content":[{"type":"text","text":"1.10"}]}}\r\n'
NOISE = b"not JSON\n\xff\x00\r\n\n[1,\n"


@pytest.mark.slow
@pytest.mark.parametrize("era", ERAS)
@pytest.mark.parametrize("options", [(), ("--cards",)])
def test_the_official_client_and_a_real_server_exchange_the_same_bytes(tmp_path, era, options):
    async def run():
        async with client(both_sides(SHOP, tmp_path, *options), mode=era) as shop:
            await shop.list_tools()
            await shop.call_tool("stock", {"shelf": "x" * 300_000})
            await shop.call_tool("wipe")
            with anyio.CancelScope() as waiting:

                async def give_up(*progress):
                    waiting.cancel()

                await shop.call_tool("count", progress_callback=give_up)
            await shop.call_tool("stock")

    anyio.run(run)
    assert_equal_bytes(tmp_path)
    stock, wipe, count, _ = rows = json_lines("show")
    assert [(row["server"], row["state"]) for row in rows] == [
        ("shop", s) for s in ("ok", "error", "stopped", "ok")
    ]
    assert (stock["card"]["card"], stock["hints"]) == ("table", {"title": "Stock by shelf", "readOnly": True})
    assert (wipe["resultSummary"], wipe["hints"], count["hints"]) == (
        "the ledger is locked",
        {"destructive": True},
        None,
    )
    assert {usage["tool"] for usage in json_lines("tools") if usage["offered"] and not usage["called"]} == {
        "attach",
        "die",
    }


@pytest.mark.slow
def test_a_server_on_node_is_relayed_too(tmp_path):
    async def run():
        async with client(both_sides([FILESYSTEM, tmp_path], tmp_path, "--name", "files")) as files:
            await files.call_tool("list_directory", {"path": str(tmp_path)})

    anyio.run(run)
    assert_equal_bytes(tmp_path)
    assert [(row["name"], row["card"]["card"]) for row in json_lines("show")] == [
        ("mcp__files__list_directory", "search")
    ]


@pytest.mark.slow
def test_the_real_dsh_and_a_real_server_exchange_the_same_bytes(tmp_path):
    words = both_sides([sys.executable, PROBE_SERVER], tmp_path, "--log", tmp_path / "run.jsonl")
    script = {"Go.": [[("mcp__probe__echo", {"text": "龙井"})], ["Done."]]}
    with sdk(tmp_path, tmp_path, script, [mcp_row("probe", *words)]) as harness:
        harness.run("Go.", session_id="wrapped")
    assert_equal_bytes(tmp_path)
    assert [row["text"] for row in json_lines("show", tmp_path / "run.jsonl")] == ["龙井"]


@pytest.mark.parametrize("options", [(), ("--cards",)])
def test_any_bytes_pass_with_stderr_and_the_status(options, scratch_homes):
    data = NOISE + os.urandom(5_000_000) + b"no line end"
    done = toolview("wrap", *options, "--", "sh", "-c", "cat; echo bye >&2; exit 7", stdin=data, status=7)
    assert (done.stdout == data, done.err) == (True, "bye\n")
    assert list(scratch_homes.rglob("*.jsonl")) == []


def pieces(data, cuts):
    ends = sorted({cut % len(data) for cut in cuts} - {0})
    return [data[start:end] for start, end in zip([0, *ends], [*ends, len(data)], strict=True)] + [b""]


@given(cuts=st.lists(st.integers(0, 500)))
def test_a_stream_may_be_split_at_any_byte(tmp_path_factory, cuts):
    file = tmp_path_factory.mktemp("split") / "run.jsonl"
    passed = {"host": [], "server": []}
    recorder, apps = (
        Recorder("shop", "sh", file, 0),
        Apps(None, passed["server"].append, passed["host"].append),
    )
    for side, data, relay in [
        ("host", NOISE + CALL, line_by_line(apps.from_host)),
        ("server", ANSWER + NOISE, line_by_line(apps.from_server)),
    ]:
        for piece in pieces(data, cuts):
            recorder.feed(side, 1, piece)
            relay(piece)
        assert b"".join(passed[side]) == data
    recorder.end(2, Ending(0))
    recorded = [json.loads(line).get("message") for line in file.read_bytes().splitlines()]
    assert recorded == [None, json.loads(CALL), json.loads(ANSWER), None]


@pytest.mark.parametrize("file", ["/dev/full", "missing/run.jsonl", "notes.txt"])
def test_a_fault_in_recording_costs_one_line(tmp_path, file):
    (tmp_path / "notes.txt").write_text("mine")
    done = toolview("wrap", "--log", tmp_path / file, "--", "cat", stdin=CALL * 500)
    assert (done.stdout, done.err.count("\n"), (tmp_path / "notes.txt").read_text()) == (
        CALL * 500,
        1,
        "mine",
    )


def test_a_recording_is_private_and_holds_no_key(tmp_path):
    toolview(
        "wrap",
        "--",
        "sh",
        "-c",
        "cat",
        "key-in-a-word",
        stdin=CALL,
        TOOLVIEW_HOME=str(tmp_path),
        KEY="key-in-env",
    )
    (file,) = tmp_path.rglob("*.jsonl")
    assert (file.stat().st_mode & 0o777, b"key-in" in file.read_bytes()) == (0o600, False)


def test_a_recording_that_cannot_be_written_holds_up_no_call(tmp_path):
    os.mkfifo(tmp_path / "stalled")
    with subprocess.Popen(
        wrapped(["cat"], "--log", tmp_path / "stalled"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        bufsize=0,
    ) as relay:
        for _ in range(3):
            relay.stdin.write(CALL)
            assert relay.stdout.readline() == CALL
        relay.stdin.close()
        assert (tmp_path / "stalled").read_bytes().count(b'"brew"') == 3
