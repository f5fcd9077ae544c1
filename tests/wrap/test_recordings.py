"""What a recording's messages mean."""

import json

import pytest

from toolview import open as open_session
from toolview.wrap.recording.recorder import Recorder

# Stored by version 1 of the format. It must open in every later release.
VERSION_1 = """\
{"format":"toolview/mcp-recording","version":1,"name":null,"program":"python","cwd":"/srv/tea-shop","run":"0a1b2c3d4e5f","at":1000}
{"from":"server","answers":"initialize","message":{"jsonrpc":"2.0","id":0,"result":{"serverInfo":{"name":"shop"}}},"run":"0a1b2c3d4e5f","at":900}
{"from":"host","message":{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"get.price","arguments":{"n":1.10}}},"run":"0a1b2c3d4e5f","at":1000}
{"from":"server","answers":"tools/call","message":{"jsonrpc":"2.0","id":1,"result":{"content":[],"structuredContent":{"price":4.50}}},"run":"0a1b2c3d4e5f","at":1012}
{"exit":0,"run":"0a1b2c3d4e5f","at":2000}
"""
DONE = {"content": [{"type": "text", "text": "done"}]}


def ask(number, method="tools/call", **params):
    return "host", {"id": number, "method": method, "params": {"name": "brew", **params}}


def answer(number, **result):
    return "server", {"id": number, "result": result}


def news(method, side="server", **params):
    return side, {"method": f"notifications/{method}", "params": params}


def test_the_first_version_opens(tmp_path):
    (tmp_path / "run.jsonl").write_text(VERSION_1)
    with open_session(tmp_path) as session:
        (row,) = session
        assert (session.info.agent, session.info.cwd, session.problems) == ("mcp", "/srv/tea-shop", [])
    call = row.call
    assert (call.server, call.tool, call.duration_ms, row.summary, row.result_summary()) == (
        "shop",
        "get.price",
        12,
        "n=1.10",
        "price: 4.50",
    )


TASK = [ask(1), answer(1, task={"taskId": "t", "status": "working"}), ask(2, "tasks/get", taskId="t")]
ASKS = [ask(1), answer(1, resultType="input_required", requestState="s")]


@pytest.mark.parametrize(
    ("messages", "state", "summary"),
    [
        (
            [ask(1), ("server", {"id": 1, "error": {"code": -32602, "message": "no kettle"}})],
            "error",
            "no kettle",
        ),
        (
            [ask(1), ("server", {"id": 1, "method": "roots/list"}), ("host", {"id": 1, "result": {}})],
            "running",
            None,
        ),
        ([ask(1), answer("1", **DONE)], "running", None),
        ([ask(1), news("cancelled", "host", requestId=1), answer(1, **DONE)], "stopped", None),
        (
            [
                ask(1, _meta={"progressToken": 9}),
                news("progress", progressToken=9, progress=2, total=5, message="hot"),
            ],
            "running",
            "2 of 5 · hot",
        ),
        (ASKS, "running", "waiting for input"),
        ([*ASKS, ask(2, requestState="s", inputResponses={}), answer(2, **DONE)], "ok", "done"),
        ([*TASK, answer(2, taskId="t", status="working", statusMessage="steeping")], "running", "steeping"),
        ([*TASK, answer(2, taskId="t", status="completed", result=DONE)], "ok", "done"),
        ([*TASK, answer(2, taskId="t", status="failed", statusMessage="cold")], "error", "cold"),
        ([*TASK, answer(2, taskId="t", status="cancelled")], "stopped", None),
        (
            [
                *TASK,
                answer(2, taskId="t", status="completed"),
                ask(3, "tasks/result", taskId="t"),
                answer(3, **DONE),
            ],
            "ok",
            "done",
        ),
        (
            [
                ask(1),
                answer(1, resultType="task", taskId="t"),
                news("tasks", taskId="t", status="completed", result=DONE),
            ],
            "ok",
            "done",
        ),
        ([("host", [ask(1)[1]]), ("server", [answer(1, **DONE)[1]])], "ok", "done"),
    ],
)
def test_one_call_has_its_true_state_and_none_outlives_its_server(tmp_path, messages, state, summary):
    recorder = Recorder("shop", "sh", tmp_path / "run.jsonl")
    for side, message in messages:
        recorder.feed(side, 1, json.dumps(message).encode() + b"\n")
    recorder.flush()
    with open_session(tmp_path) as session:
        assert [(row.call.state, row.result_summary()) for row in session] == [(state, summary)]
        recorder.end(2, 0)
        session.refresh()
        assert [row.call.state for row in session] == [state.replace("running", "stopped")]
