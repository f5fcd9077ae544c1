"""One call by its number, subagents, the summary of a run, and the habits of a terminal."""

import json
import os
import pty
import subprocess

import pytest

from tests.kit.logs import ROOT, answered, command, fixture, json_lines, started, toolview, write_log
from toolview import demo
from toolview.core.extras import install_command


def log_of(tmp_path, *calls):
    events = []
    for number, (name, arguments, text) in enumerate(calls, 1):
        events += [
            started(f"c{number}", name, arguments),
            answered(f"c{number}", text, is_error=text == "no"),
        ]
    return write_log(tmp_path / "run.jsonl", *events)


def test_a_call_by_its_number_or_id_is_whole(tmp_path):
    log = log_of(tmp_path, ("a", {}, "first"), ("b", {}, "\n".join(f"tin {n}" for n in range(99))))
    for address in ("2", "c2"):
        shown = toolview("show", log, "--call", address).out
        assert ("tin 98" in shown, "first" in shown) == (True, False)
    assert "has no call 3; its last is number 2" in toolview("show", log, "--call", "3", status=2).err
    assert "<summary>1. <b>a</b>" in toolview("export", log, "--call", "1", "-o", "-").out


def test_no_text_of_a_csv_is_a_formula(tmp_path):
    rows = [{"=tea": "=1+1", "tins": -2}, {"=tea": "@x", "tins": 1.10}]
    log = log_of(tmp_path, ("mcp__a__b", {}, json.dumps(rows)), ("a", {}, "words"))
    assert toolview("show", log, "--call", "1", "--csv").out == "'=tea,tins\r\n'=1+1,-2\r\n'@x,1.1\r\n"
    assert "call 2 has no table" in toolview("show", log, "--call", "2", "--csv", status=2).err


def test_markdown_that_is_too_long_for_github_says_so(tmp_path):
    assert (
        "GitHub takes 65,536"
        in toolview("export", log_of(tmp_path, ("a", {}, "tea " * 20_000)), "-o", "-").err
    )


def test_subagents_are_counted_or_shown():
    own, with_theirs = (json_lines("show", fixture("builtin"), *more) for more in ([], ["--subagents"]))
    added = with_theirs[len(own) :]
    assert with_theirs[: len(own)] == own
    assert {row["parent"] for row in added} <= {
        row["id"] for row in own if row["name"].startswith("subagent")
    }
    assert [row["number"] for row in with_theirs] == list(range(1, len(with_theirs) + 1))
    assert added
    assert "1 subagent call" in toolview("show", fixture("builtin"), COLUMNS="200").out
    assert f"↳ {added[0]['number']}. " in toolview("export", fixture("builtin"), "--subagents", "-o", "-").out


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


def test_a_scripts_time_is_not_counted_twice():
    calls = json_lines("show", fixture("ptc"))
    totals = {
        tool["name"]: tool["durationMs"] for tool in json_lines("tools", "--all", "--in", fixture("ptc"))
    }
    assert totals["run_code"] < sum(call["durationMs"] for call in calls if call["name"] == "run_code")


@pytest.mark.parametrize("words", [["list"], ["tools"], ["tools", "--all"], ["summary"]])
def test_a_table_fits_80_columns(words):
    assert max(map(len, toolview(*words, demo.HOME, COLUMNS="80").out.splitlines())) <= 80


def test_a_terminal_gets_the_pager_with_colours(tmp_path):
    controller, terminal = pty.openpty()
    env = os.environ | {"PAGER": f"tee {tmp_path / 'paged'}", "TERM": "xterm"}
    subprocess.run(
        command("show", demo.HOME, "--failed"), stdin=terminal, stdout=terminal, env=env, check=True
    )
    os.close(terminal)
    os.close(controller)
    assert "\x1b[31mENOENT" in (tmp_path / "paged").read_text("utf-8")


def test_the_shell_completes_commands():
    assert (
        toolview(_TOOLVIEW_COMPLETE="bash_complete", COMP_WORDS="toolview fi", COMP_CWORD="1").out
        == "plain,find\n"
    )


def test_an_install_hint_names_this_copy():
    assert f"{ROOT}[dsh]" in install_command("dsh")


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


def test_tools_of_all_refuses_a_folder_that_is_not_there(tmp_path):
    assert "no such file or folder" in toolview("tools", "--all", tmp_path / "typo", status=2).err


def test_a_summary_gives_no_counts_for_lines_that_are_not_recorded(tmp_path):
    log = log_of(tmp_path, ("mcp__f__write_file", {"path": "a.txt", "content": "x"}, "Done"))
    outputs = [toolview("summary", log).out, toolview("summary", log, "--diff").out]
    assert [("not recorded" in output, "+0" in output) for output in outputs] == [(True, False)] * 2


def test_find_in_a_folder_gives_the_path_that_show_needs(tmp_path):
    log = log_of(tmp_path, ("mcp__f__stock", {}, "12 tins of sencha"))
    assert str(log) in toolview("find", "sencha", "--in", tmp_path).out.splitlines()
