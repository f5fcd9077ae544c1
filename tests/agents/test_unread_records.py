"""A record that holds a call or a result gets a row, or is counted."""

import pytest

from tests.kit.logs import HEADER, event, read_log, said, toolview, write_log

CODEX = {"type": "session_meta", "payload": {"id": "s"}}
CLAUDE_CODE = {"type": "user", "message": {"content": "Count."}}
GEMINI_CLI = {"sessionId": "s", "projectHash": "0"}
OPENCODE = {"sessionID": "s", "session": {}}
USE = {"type": "tool_use", "id": "a", "name": "count", "input": {}}
SAME_ID, SECOND = "the id of a call that still runs", "a second result of one call"


def claude(*blocks):
    return {"type": "assistant", "message": {"content": blocks}}


def codex(kind, wrapper="response_item", **fields):
    return {"type": wrapper, "payload": {"type": kind, "call_id": "a", **fields}}


@pytest.mark.parametrize(
    ("records", "kind"),
    [
        ([CODEX, codex("new_end", "event_msg")], "unknown type new_end"),
        ([CODEX, *(codex("function_call", name="f", arguments=text) for text in "12")], SAME_ID),
        ([CODEX, *(codex("function_call_output", output=text) for text in "12")], SECOND),
        ([{"type": "item.completed", "item": {"id": "a", "type": "new"}}], "unknown type new"),
        ([CLAUDE_CODE, {"type": "new", "calls": [USE]}], "unknown type new"),
        ([claude(USE, USE | {"id": "b"}), claude(USE | {"input": {"n": 1}})], SAME_ID),
        ([claude({"type": "tool_result", "tool_use_id": "a", "content": text}) for text in "12"], SECOND),
        ([HEADER, event("tool/new", callId="a")], "unknown type tool/new"),
        (
            [HEADER, said({"type": "tool-call", "id": "a"}), event("turn/end")],
            "a call that was never started",
        ),
        ([GEMINI_CLI, {"type": "new", "functionCall": {}}], "unknown type new"),
        ([{"type": "init", "session_id": "s"}, {"type": "new", "tool_id": "a"}], "unknown type new"),
        ([OPENCODE, {"part": {"type": "new", "callID": "a"}}], "unknown type new"),
    ],
)
def test_what_gets_no_row_is_counted(tmp_path, records, kind):
    log = write_log(tmp_path / "s.jsonl", *records, header=None)
    assert f"skipped 1 record with a call or a result ({kind})" in toolview("show", log).err


@pytest.mark.parametrize(
    "records",
    [
        [CODEX, codex("exec_command_begin", "event_msg")],
        [CLAUDE_CODE, {"type": "progress", "data": claude(USE)}],
        [CLAUDE_CODE, {"type": "new", "text": '{"tool_use_id": "a"}'}],
    ],
)
def test_a_remark_on_a_call_is_not_counted(tmp_path, records):
    assert read_log(write_log(tmp_path / "s.jsonl", *records, header=None)) == ([], [])


def test_a_new_kind_of_block_gets_a_plain_row(tmp_path):
    blocks = claude(USE | {"type": "new"}, {"type": "new_answer", "tool_use_id": "a", "content": "9"})
    [call], _ = read_log(write_log(tmp_path / "s.jsonl", blocks, header=None))
    assert (call.name, call.text) == ("count", "9")
