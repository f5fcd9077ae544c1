"""The summary of a run: its edits, its commands and its failures."""

import json

from tests.kit.logs import json_lines, log_of, toolview, write_log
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
    assert summary["files"] == [{"path": "a.txt", "added": None, "removed": None, "calls": ["c3"]}]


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
