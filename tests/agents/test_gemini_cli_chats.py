"""Gemini CLI's older chats, its histories, and the logs that a resume leaves."""

import json
import os

import pytest

from tests.kit.logs import call, json_lines, read_log, write_log
from toolview import Message, present
from toolview import open as open_session

HEADER = {"sessionId": "ab12cd34", "projectHash": "0"}
PROMPT = {"id": "u", "type": "user", "content": "Count."}
CHATS = ".gemini/tmp/shop/chats"


def response(call_id, text):
    return {"functionResponse": {"id": call_id, "name": "count", "response": {"output": text}}}


def counted(call_id, *parts):
    return {"id": call_id, "name": "count", "args": {"of": "tins"}, "status": "success", "result": parts}


def answer(*calls, message_id="g"):
    return {"id": message_id, "type": "gemini", "content": "Counting.", "tokens": {}, "toolCalls": calls}


def rewritten(message_id, kind, *parts):
    return {"id": message_id, "type": kind, "content": parts}


def story(path):
    with open_session(path) as session:
        told = [e.text if isinstance(e, Message) else e.call.text for e in session.conversation()]
        assert session.problems == []
    return told


NINE = answer(counted("a", response("a", "9")))


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_chat_in_one_file_is_found_and_read(scratch_homes, indent, sort_keys):
    chat = scratch_homes / CHATS / "session-1.json"
    chat.parent.mkdir(parents=True)
    document = HEADER | {"lastUpdated": "", "messages": [PROMPT, NINE], "summary": "Tins"}
    chat.write_text(json.dumps(document, indent=indent, sort_keys=sort_keys))
    assert story(chat) == ["Count.", "Counting.", "9"]
    assert [session["title"] for session in json_lines("list")] == ["Tins"]
    write_log(chat.with_suffix(".jsonl"), PROMPT, NINE, header=HEADER)
    assert [session["title"] for session in json_lines("list")] == ["Count."]


def test_a_chat_whose_messages_come_first(tmp_path):
    (chat := tmp_path / "chat.json").write_text(json.dumps({"messages": [NINE]} | HEADER))
    assert story(chat) == ["Counting.", "9"]


def test_messages_that_come_only_in_a_history_are_read_once(tmp_path):
    history = {"$set": {"messages": [PROMPT, NINE, PROMPT | {"id": "again"}]}}
    log = write_log(tmp_path / "s.jsonl", history, history, header=HEADER)
    assert story(log) == ["Count.", "Counting.", "9", "Count."]


def test_a_history_neither_masks_a_result_nor_repeats_a_compacted_turn(tmp_path):
    masked = [PROMPT, answer(counted("a", response("a", "masked")))]
    compacted = [
        rewritten("1", "user", {"text": "All that happened."}),
        rewritten("2", "gemini", {"text": "Got it. Thanks for the additional context!"}),
        rewritten("3", "user", {"text": "Count."}),
        rewritten("4", "gemini", {"text": "Counting."}, {"functionCall": {"id": "a", "name": "count"}}),
        rewritten("5", "user", response("a", "masked")),
    ]
    histories = [{"$set": {"messages": messages}} for messages in (masked, compacted)]
    log = write_log(tmp_path / "s.jsonl", PROMPT, NINE, *histories, header=HEADER)
    assert story(log) == ["Count.", "Counting.", "9"]


def test_calls_that_stand_only_among_the_parts_get_rows(tmp_path):
    asked = [{"functionCall": {"id": name, "name": "count", "args": {"of": name}}} for name in "ab"]
    history = [
        rewritten("1", "gemini", *asked),
        rewritten("2", "user", response("a", "1"), response("b", "2")),
    ]
    calls, _ = read_log(write_log(tmp_path / "s.jsonl", {"$set": {"messages": history}}, header=HEADER))
    assert [(each.args, each.text) for each in calls] == [({"of": "a"}, "1"), ({"of": "b"}, "2")]


def test_calls_with_equal_ids_stay_apart(tmp_path):
    both = answer(counted("x", response("x", "1")), counted("x", response("x", "2")))
    assert story(write_log(tmp_path / "s.jsonl", both, both, header=HEADER)) == ["Counting.", "1", "2"]


@pytest.mark.parametrize("folder", [CHATS, f".cache/{CHATS}"])
def test_an_id_opens_the_chat_and_not_the_empty_log_of_a_resume(scratch_homes, folder):
    os.utime(write_log(scratch_homes / folder / "session-1.jsonl", NINE, header=HEADER), (1e9, 1e9))
    context = {"$set": {"messages": [PROMPT | {"content": "<session_context>"}]}}
    write_log(scratch_homes / folder / "session-2.jsonl", context, header=HEADER)
    assert [row["text"] for row in json_lines("show", "ab12cd34")] == ["9"]
    assert len(json_lines("list")) == 1


def test_an_older_command_has_only_its_output_and_its_facts():
    text = (
        "Command: make\nDirectory: (root)\nOutput: no\nError: (none)\nExit Code: 2\nSignal: (none)\n"
        "Background PIDs: (none)\nProcess Group PGID: 7"
    )
    card = present(call("run_shell_command", {"command": "make"}, text, meta="no", agent="gemini-cli")).card
    assert (card.output, card.exit_code, card.fields) == ("no", 2, {"Process Group PGID": "7"})


@pytest.mark.parametrize(
    ("name", "arguments", "text", "meta", "summary"),
    [
        ("read_file", {"absolute_path": "/a.py"}, "x\ny", "", "lines 1–2 of 2"),
        ("read_file", {"file_path": "a.svg"}, "<svg/>", "Read SVG as text: a.svg", "line 1 of 1"),
        (
            "search_file_content",
            {"pattern": "x"},
            "Found 1 match:\n---\nFile: a\nL1: x\n---",
            "Found 1 match (limited)",
            "1 match, partial",
        ),
    ],
)
def test_the_tools_of_older_versions_get_their_cards(name, arguments, text, meta, summary):
    assert present(call(name, arguments, text, meta=meta, agent="gemini-cli")).result_summary() == summary
