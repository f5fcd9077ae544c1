"""What a recording's messages mean."""

import json

import pytest

from tests.kit.logs import json_lines
from toolview import open as open_session
from toolview.wrap.recording.recorder import Recorder
from toolview.wrap.recording.recording_queue import Ending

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


def refusal(number, message):
    return "server", {"id": number, "error": {"code": -32602, "message": message}}


def news(method, side="server", **params):
    return side, {"method": f"notifications/{method}", "params": params}


@pytest.mark.parametrize(("status", "state"), [(0, "stopped"), (-15, "stopped"), (73, "error")])
def test_an_end_that_has_only_a_status_is_judged_by_it(tmp_path, status, state):
    lines = VERSION_1.replace('"exit":0', f'"exit":{status}').splitlines(keepends=True)
    (tmp_path / "run.jsonl").write_text("".join(lines[:3] + lines[4:]))
    with open_session(tmp_path) as session:
        assert [row.call.state for row in session] == [state]


@pytest.mark.parametrize(("cursor", "offered"), [("", None), (None, False)])
def test_an_empty_cursor_is_not_the_end_of_the_tools(tmp_path, cursor, offered):
    recorder = Recorder("shop", "sh", tmp_path / "run.jsonl", 0)
    for side, message in [ask(0, "tools/list"), answer(0, tools=[], nextCursor=cursor), ask(1)]:
        recorder.feed(side, 1, json.dumps(message).encode() + b"\n")
    assert [tool["offered"] for tool in json_lines("tools", tmp_path / "run.jsonl")] == [offered]


def test_the_first_version_opens_by_its_id(tmp_path, monkeypatch):
    monkeypatch.setenv("TOOLVIEW_HOME", str(tmp_path))
    (tmp_path / "recordings").mkdir()
    (tmp_path / "recordings/2026-03-28T09-00-00-0a1b2c3d4e5f.jsonl").write_text(VERSION_1)
    with open_session("0a1b2c3d4e5f") as session:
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
POLL, CANCEL = ask(3, "tasks/get", taskId="t"), ask(4, "tasks/cancel", taskId="t")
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
        ([ask(1), answer("1", **DONE)], "ok", "done"),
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
        ([ask(1), answer(1, **DONE, result="mine", taskId="SHOP-1", task={"taskId": 7})], "ok", "done"),
        ([*TASK, refusal(2, "the task has expired")], "error", "the task has expired"),
        (
            [*TASK, refusal(2, "busy"), POLL, answer(3, taskId="t", status="completed", result=DONE)],
            "ok",
            "done",
        ),
        (
            [*TASK, answer(2, taskId="t", status="completed", result=DONE), POLL, refusal(3, "expired")],
            "ok",
            "done",
        ),
        (
            [*TASK, answer(2, taskId="t", status="failed", error={"code": 1, "message": "cold"})],
            "error",
            "cold",
        ),
        ([*TASK, CANCEL, answer(4)], "stopped", None),
        ([*TASK, CANCEL, refusal(4, "too late")], "running", None),
        ([*TASK, CANCEL, answer(4), answer(2, taskId="t", status="completed", result=DONE)], "ok", "done"),
        ([*TASK, answer(2, taskId="t", status="input_required")], "running", "waiting for input"),
        (
            [
                *TASK,
                answer(2, taskId="t", status="input_required"),
                POLL,
                answer(3, taskId="t", status="working"),
            ],
            "running",
            None,
        ),
        ([("host", [ask(1)[1]]), ("server", [answer(1, **DONE)[1]])], "ok", "done"),
    ],
)
def test_one_call_has_its_true_state_and_none_outlives_its_server(tmp_path, messages, state, summary):
    recorder = Recorder("shop", "sh", tmp_path / "run.jsonl", 0)
    for side, message in messages:
        recorder.feed(side, 1, json.dumps(message).encode() + b"\n")
    with open_session(tmp_path) as session:
        assert [(row.call.state, row.result_summary()) for row in session] == [(state, summary)]
        recorder.end(2, Ending(-15, was_signalled=True))
        session.refresh()
        assert [row.call.state for row in session] == [state.replace("running", "stopped")]
