"""The summary of a run: its edits, its commands and its failures."""

import json
import os
import time

import pytest

from tests.kit.claude_logs import bash, claude_call, claude_log, run_with_a_subagent, write
from tests.kit.logs import answered, json_lines, log_of, started, toolview, write_log
from toolview import demo


def test_a_summary_has_edits_and_not_diffs_that_were_only_looked_at():
    (summary,) = json_lines("summary", demo.HOME)
    assert [(file["path"], file["added"], file["removed"]) for file in summary["files"]] == [
        ("shop/invoice.py", 2, 1)
    ]
    assert "Only the edits that calls recorded" in toolview("summary", demo.HOME, "--diff").out


def test_a_summary_says_which_failures_were_retried(tmp_path):
    make, write = {"command": "make", "description": "Build"}, {"path": "a.txt", "content": "x"}
    calls = [
        ("bash", make, "x\n[exit code: 2]"),
        ("mcp__f__read_file", {"path": "b"}, "no"),
        ("mcp__f__write_file", write, "Done"),
    ]
    (summary,) = json_lines("summary", log_of(tmp_path, *calls, ("bash", make, "built")))
    assert summary["failures"] == [{"id": "c1", "retriedBy": "c4"}, {"id": "c2", "retriedBy": None}]
    assert [run["exitCode"] for run in summary["commands"]] == [2, 0]
    assert summary["files"] == [
        {
            "path": "a.txt",
            "status": "modified",
            "added": None,
            "removed": None,
            "calls": ["c3"],
            "unrecordedEdits": 1,
        }
    ]


def test_a_move_is_a_change_and_a_dry_run_is_no_retry(tmp_path):
    edits = [
        ("mcp__f__edit_file", {"path": "a", "dryRun": trial}, text)
        for trial, text in [(False, "no"), (True, "Fine")]
    ]
    (summary,) = json_lines(
        "summary",
        log_of(tmp_path, *edits, ("mcp__f__move_file", {"source": "a", "destination": "b"}, "Moved")),
    )
    assert ([file["path"] for file in summary["files"]], summary["failures"][0]["retriedBy"]) == (["b"], None)


def test_a_subagents_poll_ends_its_command_and_its_damage_is_named(tmp_path):
    def thread(name, calls, **meta):
        records = [{"type": "session_meta", "payload": {"id": name, "cwd": "/w", **meta}}]
        for number, (tool, arguments, output) in enumerate(calls):
            request = {"type": "function_call", "name": tool, "arguments": json.dumps(arguments)}
            for payload in (request, {"type": "function_call_output", "output": output}):
                records.append({"type": "response_item", "payload": payload | {"call_id": f"{name}{number}"}})
        return write_log(tmp_path / f"rollout-{name}.jsonl", *records, header=None)

    def output(status):
        return f"Chunk ID: 1\nWall time: 1.0 seconds\nProcess {status}\nOutput:\nbuilding"

    parent = thread("parent", [("spawn_agent", {"message": "Build."}, '{"agent_id": "child"}')])
    build = ("exec_command", {"cmd": "make"}, output("running with session ID 7"))
    poll = ("write_stdin", {"session_id": 7, "chars": ""}, output("exited with code 2"))
    with thread("child", [build, poll], parent_thread_id="parent").open("a") as child:
        child.write("damaged\n")
    done = toolview("summary", parent, "--json")
    assert json.loads(done.out)["commands"] == [{"id": "child0", "command": "make", "exitCode": 2}]
    assert "the subagent of call 1: line 6" in done.err


def test_a_summary_gives_no_counts_for_lines_that_are_not_recorded(tmp_path):
    log = log_of(tmp_path, ("mcp__f__write_file", {"path": "a.txt", "content": "x"}, "Done"))
    outputs = [toolview("summary", log).out, toolview("summary", log, "--diff").out]
    assert [("not recorded" in output, "+0" in output) for output in outputs] == [(True, False)] * 2


def edit(path, *hunk):
    """A call of an MCP server's edit tool, which answers with its diff."""
    return "mcp__f__edit_file", {"path": path}, "\n".join([f"--- {path}", f"+++ {path}", *hunk, ""])


def test_edits_that_fit_are_one_net_diff_and_others_stay_in_order(tmp_path):
    log = log_of(
        tmp_path,
        edit("a.py", "@@ -1,2 +1,2 @@", " one", "-two", "+TWO"),
        edit("a.py", "@@ -2,1 +2,2 @@", "-TWO", "+2", "+3"),
        edit("b.py", "@@ -1,1 +1,1 @@", "-x", "+y"),
        edit("b.py", "@@ -1,1 +1,1 @@", "-changed by a command", "+z"),
        ("mcp__f__write_file", {"path": "c.py", "content": "x"}, "Done"),
    )
    (summary,) = json_lines("summary", log)
    assert [(file["added"], file["removed"]) for file in summary["files"]] == [(2, 1), (2, 2), (None, None)]
    assert "3 files changed, +4 −3, not counting 1 unrecorded edit" in toolview("summary", log).out
    diffs = toolview("summary", log, "--diff").out
    assert ("TWO" in diffs, "changed by a command" in diffs) == (False, True)


def test_a_file_that_is_edited_and_renamed_is_one_file(tmp_path):
    move = ("mcp__f__move_file", {"source": "a.py", "destination": "b.py"}, "Moved")
    log = log_of(tmp_path, edit("a.py", "@@ -1,1 +1,1 @@", "-x", "+y"), move)
    assert "1 file changed, +1 −1\n" in toolview("summary", log).out
    assert "a.py → b.py" in toolview("summary", log).out


def test_a_command_that_failed_without_a_status_is_a_command(tmp_path):
    log = log_of(tmp_path, ("bash", {"command": "make", "description": "Build"}, "no"))
    assert json_lines("summary", log)[0]["commands"] == [{"id": "c1", "command": "make", "exitCode": None}]


def test_repeats_are_the_same_arguments_and_result_or_the_same_failure(tmp_path):
    log = log_of(
        tmp_path,
        ("mcp__a__get", {"x": 1, "y": 2}, "green"),
        ("mcp__a__get", {"y": 2, "x": 1}, "green"),
        ("mcp__a__get", {"x": 1, "y": 2}, "black"),
        ("mcp__a__get", {"x": 9}, "green"),
        ("mcp__a__put", {"x": 1}, "no"),
        ("mcp__a__put", {"x": 2}, "no"),
    )
    (summary,) = json_lines("summary", log)
    tokens = {row["id"]: row["resultTokens"] for row in json_lines("show", log)}
    assert summary["repeats"] == [
        {"calls": ["c1", "c2"], "tokens": tokens["c2"], "tokensAtLeast": False},
        {"calls": ["c5", "c6"], "tokens": tokens["c6"], "tokensAtLeast": False},
    ]


def test_markdown_has_each_diff_and_no_secret(tmp_path):
    secret = "ghp_" + "Zq7" * 12
    command = ("bash", {"command": f"deploy --token {secret}", "description": "Deploy"}, "done")
    log = log_of(tmp_path, edit("a.py", "@@ -1,1 +1,1 @@", "-key = None", f"+key = '{secret}'"), command)
    markdown = toolview("summary", log, "--markdown").out
    assert "```diff\n@@ -1,1 +1,1 @@\n-key = None\n" in markdown.replace("@@ -1 +1 @@", "@@ -1,1 +1,1 @@")
    assert "deploy --token" in markdown and "Zq7" not in markdown


def test_yesterdays_failed_run_takes_one_command(tmp_path):
    day = 24 * 3600
    for name, age, is_error in [("old", 3 * day, True), ("failed", day, True), ("fine", 0, False)]:
        at = int(time.time() - age) * 1000
        events = started(name, "mcp__a__b", time=at), answered(name, "no", at, is_error)
        os.utime(write_log(tmp_path / f"{name}.jsonl", *events), (at / 1000, at / 1000))
    (summary,) = json_lines("summary", tmp_path, "--failed", "--since", "yesterday")
    assert [failure["id"] for failure in summary["failures"]] == ["failed"]


def test_a_changed_secret_stays_a_changed_line_in_markdown(tmp_path):
    old, new = "Old5" + "ecretQq77", "New5" + "ecretZz88"
    log = log_of(
        tmp_path,
        edit("a.ini", "@@ -1,2 +1,2 @@", f"-password={old}", f"+password={new}", " b=2"),
        edit("a.ini", "@@ -2,1 +2,1 @@", "-b=2", "+b=3"),
    )
    markdown = toolview("summary", log, "--markdown").out
    assert "1 file changed, +2 −2" in toolview("summary", log).out
    assert "1 file changed, \\+2 −2" in markdown
    assert "-password=[masked]\n-b=2\n+password=[masked]\n+b=3" in markdown


def test_markdown_masks_what_only_the_call_shows_to_be_a_secret(tmp_path):
    name, arguments, diff = edit("a.txt", "@@ -1,1 +1,1 @@", "-none", "+hunter2")
    log = log_of(tmp_path, (name, arguments | {"password": "hunter2"}, diff))
    assert "hunter2" not in toolview("summary", log, "--markdown").out


@pytest.mark.parametrize(
    ("arguments", "facts", "status"),
    [
        ({"run_in_background": True}, {}, "left running"),
        ({}, {"backgroundTaskId": "b1"}, "left running"),
        ({"run_in_background": False}, {}, "succeeded"),
        ({}, {"returnCodeInterpretation": "No matches found"}, "no exit status"),
    ],
)
def test_only_a_command_that_ended_well_succeeded(tmp_path, arguments, facts, status):
    call = claude_call("1", "Bash", "", {"command": "serve", **arguments}, toolUseResult=facts)
    assert f"serve  {status}\n" in toolview("summary", claude_log(tmp_path / "s.jsonl", *call)).out


def patches(tmp_path, *bodies):
    records = [{"type": "session_meta", "payload": {"id": "s", "cwd": "/w"}}]
    for number, body in enumerate(bodies):
        request = {
            "type": "custom_tool_call",
            "name": "apply_patch",
            "input": f"*** Begin Patch\n{body}\n*** End Patch",
        }
        for payload in (request, {"type": "custom_tool_call_output", "output": "Success."}):
            records.append({"type": "response_item", "payload": payload | {"call_id": str(number)}})
    return write_log(tmp_path / "s.jsonl", *records, header=None)


ADD_A, ADD_B = "*** Add File: a\n+1", "*** Add File: b\n+2\n+3"
EDIT_B, DELETE_A = "*** Update File: b\n@@\n-2\n+4", "*** Delete File: a"
A_ONTO_B = "*** Update File: a\n*** Move to: b"


@pytest.mark.parametrize(
    ("bodies", "file", "words"),
    [
        ([ADD_A, DELETE_A], ("a", "unchanged", 0, 0, 0), "added, then deleted"),
        ([DELETE_A], ("a", "deleted", None, None, 1), "deleted, not recorded"),
        ([ADD_A, ADD_A], ("a", "added", 1, 0, 0), "1 file changed, +1 −0\n"),
        ([ADD_A, DELETE_A, ADD_A], ("a", "added", 1, 0, 0), "1 file changed, +1 −0\n"),
        ([ADD_A, ADD_B, A_ONTO_B], ("b", "added", 1, 0, 0), "calls 1, 2, 3"),
        ([ADD_A, EDIT_B, A_ONTO_B], ("b", "renamed", 1, 0, 1), "+1 −0, partial"),
    ],
)
def test_a_files_totals_compare_its_end_with_its_start(tmp_path, bodies, file, words):
    log = patches(tmp_path, *bodies)
    keys = ("path", "status", "added", "removed", "unrecordedEdits")
    assert [tuple(map(each.get, keys)) for each in json_lines("summary", log)[0]["files"]] == [file]
    assert words in toolview("summary", log).out
    for output in ("--diff", "--markdown"):
        toolview("summary", log, output)


def test_an_edit_that_is_undone_changes_no_file(tmp_path):
    log = log_of(tmp_path, edit("a", "@@ -1,1 +1,1 @@", "-x", "+y"), edit("a", "@@ -1,1 +1,1 @@", "-y", "+x"))
    assert toolview("summary", log).out.startswith("0 files changed, 1 edited with no net change\n")


def test_a_rename_in_a_git_diff_has_its_old_name(tmp_path):
    diff = "diff --git a/x b/y\nsimilarity index 100%\nrename from x\nrename to y\n"
    assert "  x → y  " in toolview("summary", log_of(tmp_path, ("mcp__f__apply_patch", {}, diff))).out


def test_a_single_edit_does_not_name_its_call_twice(tmp_path):
    log = claude_log(tmp_path / "s.jsonl", *write("1", "a", "x"), *bash("2", "ls"))
    assert "call 1" not in toolview("summary", log, "--diff").out


def test_commands_are_in_the_order_of_their_numbers(tmp_path):
    markdown = toolview("summary", run_with_a_subagent(tmp_path), "--markdown").out
    assert "- 2 · `ls` · succeeded\n- 3 · `make` · exit 2, in a subagent\n" in markdown
