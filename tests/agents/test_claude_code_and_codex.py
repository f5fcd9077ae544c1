"""Claude Code and Codex, on small logs written for these tests."""

import json
import shutil

import pytest

from tests.kit.logs import FIXTURES, as_lines, call, card, json_lines, read_log, rows_of, toolview, write_log
from toolview import open as open_session
from toolview import present
from toolview.agents.claude_code.result_content import without_reminders

CLAUDE, CODEX = FIXTURES / "agents" / "claude-code.jsonl", FIXTURES / "agents" / "codex.jsonl"


def by_id(path):
    return {row.call.id: row for row in rows_of(path)}


def outline(path):
    return [
        (r.call.id, r.call.server, r.call.state, r.card and r.card.tag, r.result_summary())
        for r in rows_of(path)
    ]


@pytest.fixture(params=["with toolUseResult", "text alone"])
def claude(request, tmp_path):
    records = [json.loads(line) for line in CLAUDE.read_bytes().splitlines()]
    if request.param == "text alone":
        records = [{key: value for key, value in r.items() if key != "toolUseResult"} for r in records]
    return by_id(write_log(tmp_path / "log", *records, header=None))


def test_claude_code():
    assert outline(CLAUDE) == [
        ("read", None, "ok", "read", "lines 7–8 of 40"),
        ("grep", None, "ok", "search", "7 matches, partial"),
        ("edit", None, "ok", "diff", "+3 −1"),
        ("write", None, "ok", "diff", "+1 −0"),
        ("bash", None, "error", "terminal", "exit 2"),
        ("search", None, "ok", "web", "1 source"),
        ("mcp", "6f1e0c0a-52d5-4c3a-9d8e-0123456789ab", "ok", "table", "price: 1.25"),
        ("task", None, "ok", "generic", "Seen."),
        ("denied", None, "denied", "generic", "The user doesn't want to proceed with this tool use."),
        ("stopped", None, "stopped", None, None),
    ]


def test_a_read_window_that_starts_with_a_blank_line_keeps_its_numbers(claude):
    assert [(line.number, line.text) for line in claude["read"].card.lines] == [(7, ""), (8, "x = 1")]
    assert "reminder" not in claude["read"].call.text


def test_seven_hits_under_a_pagination_footer_are_seven_and_partial(claude):
    found = claude["grep"].card
    assert (found.shown, found.truncated, found.total, found.cuts[0].resume) == (7, True, None, "offset=7")


def test_an_edit_counts_only_what_changed(claude):
    assert (claude["edit"].card.added, claude["edit"].card.removed) == (3, 1)
    assert (claude["search"].card.answer, claude["write"].card.added) == ("Steep it.", 1)


def test_a_reminder_inside_a_line_is_the_tools_own():
    quoted = "  1→<system-reminder>x</system-reminder>"
    assert without_reminders(quoted + "\n<system-reminder>a</system-reminder>" * 2) == quoted
    leading = "<system-reminder>a</system-reminder>\n<b>x</b>"
    assert without_reminders(leading) == leading


@pytest.mark.parametrize(
    ("arguments", "text", "expected"),
    [
        (
            {"output_mode": "content", "-C": 1},
            "a-1.py-3-t:12:u\na-1.py:4:x\n--\nb:9:y",
            [("a-1.py", [3, 4]), ("b", [9])],
        ),
        ({"output_mode": "content", "path": "a.py", "-A": 1}, "4:x\n5-y", [("a.py", [4, 5])]),
        ({"output_mode": "content", "path": "a.py", "-n": False}, "12:30 x", [("a.py", [None])]),
        ({"output_mode": "content"}, "src/a.py:x: 1", [("src/a.py", [None])]),
        ({"output_mode": "content"}, "No matches found", []),
        (
            {"output_mode": "content", "path": "a.log"},
            "2026-01-05 x\n2026-01-06 x",
            [("a.log", [None, None])],
        ),
        ({"output_mode": "content", "path": "a.log"}, "12:30:01 x", [("a.log", [None])]),
        (
            {"output_mode": "content", "path": "/w/Makefile", "-n": False},
            "a.o: a.c",
            [("/w/Makefile", [None])],
        ),
        (
            {"output_mode": "count"},
            "a.py:3\nb.py:1\n\nFound 4 total occurrences across 2 files.",
            ["a.py", "b.py"],
        ),
        ({}, "Found 2 files\na.py\nb.py", ["a.py", "b.py"]),
    ],
)
def test_grep_modes_from_text(arguments, text, expected):
    found = card("Grep", arguments, text, agent="claude-code")
    files = [
        (file["path"], [match.get("lineNumber") for match in file["matches"]])
        for file in found.get("files", ())
    ]
    assert (found.get("paths", files), found["truncated"]) == (expected, False)


def test_a_success_has_no_invented_exit_code_and_cuts_are_named():
    found = card(
        "Bash", {"command": "c"}, "a\n\n... [900 characters truncated] ...\n\nz", agent="claude-code"
    )
    assert "exitCode" not in found and found["cuts"] == [
        {"by": "agent", "unit": "characters", "omitted": 900}
    ]
    saved = "<persisted-output>\nOutput too large (90KB). Full output saved to: /t/a.txt\n\nPreview (first 2KB):\nx\n...\n</persisted-output>"
    assert card("mcp__a__b", text=saved, agent="claude-code")["cuts"] == [
        {"by": "agent", "storedAt": "/t/a.txt"}
    ]


def test_codex():
    assert outline(CODEX) == [
        ("exec", None, "error", "terminal", "exit 2"),
        ("patch", None, "ok", "diff", "+1 −1"),
        ("plan", None, "ok", "todo", "1 of 1 done"),
        ("bare", "shop", "ok", "table", "a: 1"),
        ("ambiguous", "acme__shop", "error", "generic", "down"),
        ("script", None, "ok", "generic", "Script completed"),
        ("exec-1", "shop", "ok", "json", "n: 2"),
        ("exec-2", None, "denied", "generic", None),
        ("web", None, "ok", "web", "1 source"),
        ("stopped", None, "stopped", None, None),
    ]
    rows = by_id(CODEX)
    assert (rows["exec-1"].call.parent, rows["exec-1"].call.duration_ms, rows["exec-1"].summary) == (
        "script",
        1005,
        "a",
    )
    assert (rows["patch"].summary, rows["patch"].card.files[0].hunks[0].old_start) == ("a.py", 4)
    assert (rows["bare"].call.name, rows["bare"].call.tool) == ("mcp__shop__stock", "stock")


def test_the_bare_generation_has_no_events_and_no_times(tmp_path):
    records = [json.loads(line) for line in CODEX.read_bytes().splitlines()]
    items = [record["payload"] for record in records if record["type"] == "response_item"]
    rows = by_id(
        write_log(tmp_path / "log", *items, header={"id": "x", "timestamp": "2025", "instructions": None})
    )
    assert (rows["exec"].card.exit_code, rows["exec"].call.state, rows["exec"].call.duration_ms) == (
        2,
        "error",
        None,
    )
    assert (rows["patch"].card.files[0].hunks[0].old_start, rows["ambiguous"].call.server) == (None, None)
    assert [row.result_summary() for row in rows.values() if row.call.name == "web_search"] == [
        "not recorded"
    ]


def test_codex_events_and_names_in_their_other_forms(tmp_path):
    def request(call_id, name, **more):
        return {
            "type": "function_call",
            "call_id": call_id,
            "name": name,
            "arguments": '{"cmd": "c"}',
            **more,
        }

    def output(call_id, text):
        return {"type": "function_call_output", "call_id": call_id, "output": text}

    ended = {"type": "exec_command_end", "command": ["c"], "exit_code": 0}
    payloads = [
        ended | {"call_id": "streams", "stdout": "a\n", "stderr": "b\n", "exit_code": 2},
        *(request("whole", "exec_command"), ended | {"call_id": "whole", "aggregated_output": "abc"}),
        output("whole", "Exit code: 0\nOutput:\na…5 tokens truncated…c"),
        *(
            request("cut", "exec_command"),
            output("cut", "Exit code: 0\nTotal output lines: 50\nOutput:\na\naborted by user"),
        ),
        *(request("old", "github__list"), request("bare", "list", namespace="github")),
    ]
    rows = by_id(
        write_log(tmp_path / "log", *({"type": "event_msg", "payload": p} for p in payloads), header=None)
    )
    assert (rows["streams"].card.output, rows["streams"].card.exit_code) == ("a\nb\n", 2)
    assert (rows["whole"].card.output, rows["whole"].card.cuts) == ("abc", [])
    assert (rows["cut"].call.state, rows["cut"].card.cuts[0].total) == ("ok", 50)
    assert {(rows[name].call.server, rows[name].call.tool) for name in ("old", "bare")} == {
        ("github", "list"),
        (None, "list"),
    }


def test_a_read_under_the_token_cap_is_partial():
    file = {
        "filePath": "a",
        "content": "x",
        "numLines": 1,
        "startLine": 1,
        "totalLines": 1,
        "truncatedByTokenCap": True,
    }
    found = card("Read", meta={"type": "text", "file": file}, agent="claude-code")
    assert "totalLines" not in found and found["cuts"][0]["resume"] == "offset=2"


def test_a_patch_run_through_the_shell_is_a_diff():
    patch = "*** Begin Patch\n*** Add File: a\n+x\n*** Delete File: b\n*** End Patch"
    row = present(call("shell", {"command": ["apply_patch", patch]}, "Done", agent="codex"))
    assert [(file.path, file.note) for file in row.card.files] == [("a", None), ("b", "deleted file")]


def test_a_codex_fork_marks_what_it_copied(tmp_path):
    def turn(stamp):
        started = {"type": "task_started", "turn_id": f"0000000{stamp}-0000-7000"}
        request = {"type": "function_call", "call_id": stamp, "name": "t"}
        return [{"type": "event_msg", "payload": started}, {"type": "response_item", "payload": request}]

    meta = {"type": "session_meta", "payload": {"id": "00000005-0000-7000", "forked_from_id": "p"}}
    (tmp_path / "log").write_bytes(as_lines([meta, *turn("1"), *turn("9")]))
    assert [c.inherited for c in read_log(tmp_path / "log")[0]] == [True, False]


@pytest.mark.parametrize("path", [CLAUDE, CODEX])
def test_only_real_prompts_and_answers_are_messages(path):
    texts = [item.text for item in open_session(path).conversation() if not hasattr(item, "call")]
    assert texts == ["Tidy the shop. 整理一下。", "Done."]


def test_every_command_finds_every_agent(scratch_homes, tmp_path):
    for source, folder in ((CLAUDE, "claude/projects/-srv"), (CODEX, "codex/sessions/2026/01/01")):
        (scratch_homes / folder).mkdir(parents=True)
        shutil.copy(source, scratch_homes / folder / "x.jsonl")
    write_log(scratch_homes / "dsh/sessions/p/s/session.jsonl")
    (scratch_homes / "claude/projects/-srv/journal.jsonl").write_text('{"type": "started"}\n')
    assert {(s["agent"], s["id"]) for s in json_lines("list")} == {
        ("dsh", "s"),
        ("claude-code", "cc-1"),
        ("codex", "cx-1"),
    }
    assert len(json_lines("show", "cc-1")) == 10
    assert {usage["server"] for usage in json_lines("tools", "cx-1")} == {None, "shop", "acme__shop"}
    assert "Wrote 10 calls" in toolview("export", "cx-1", "-o", tmp_path / "run.md").err
