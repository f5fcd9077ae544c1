"""Codex's scripts in rollouts that record no event for a command, and its rarer kinds of call."""

import json

import pytest

from tests.kit.logs import json_lines, read_log, rows_of, toolview, write_log
from toolview.agents.codex.script_source import read_script

META = {"type": "session_meta", "payload": {"id": "s", "cwd": "/w"}}
PNG = "iVBORw0KGgoAAAANSUhEUg=="


def item(kind, wrapper="response_item", **fields):
    return {"type": wrapper, "payload": {"type": kind, **fields}}


def output(call_id, *texts, status="completed"):
    texts = [f"Script {status}\nWall time 0.1 seconds\nOutput:\n", *texts]
    blocks = [{"type": "input_text", "text": text} for text in texts]
    return item("custom_tool_call_output", call_id=call_id, output=blocks)


def script(call_id, source):
    return item("custom_tool_call", call_id=call_id, name="exec", input=source)


def run(command, printed="JSON.stringify(r)"):
    return f"const r = await tools.exec_command({{cmd: {json.dumps(command)}}}); text({printed});"


def result(text="", **status):
    return json.dumps({"chunk_id": "a", "wall_time_seconds": 0.5, **status, "output": text})


def rollout(tmp_path, *records):
    return write_log(tmp_path / "rollout.jsonl", *records, header=META)


def commands(log):
    return [(each["command"], each["exitCode"]) for each in json_lines("summary", log)[0]["commands"]]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        (r'tools.exec_command({cmd:"echo \"a\"\n\u00e9\ud83c\udf75","workdir":"/w"})', ['echo "a"\né🍵']),
        ("tools['exec_command']({workdir: f(1, {cmd: 'no'}), 'cmd': 'ls',})", ["ls"]),
        ("tools.shell_command({command: `echo $HOME \\${a}`})", ["echo $HOME ${a}"]),
        (r"tools.exec_command({cmd: String.raw`rg '\n'`})", [r"rg '\n'"]),
        ('const cmd = "ls"; tools.exec_command({cmd})', ["ls"]),
        ('const cmd = "ls"; tools.exec_command({cmd: cmd})', ["ls"]),
        ('const cmd = "ls"; list.map(cmd => tools.exec_command({cmd}))', [None]),
        ('let cmd = "ls"; tools.exec_command({cmd})', [None]),
        ('tools.exec_command({cmd: "ls " + path})', [None]),
        ("tools.exec_command({cmd: `ls ${f({a: `}`})}`}); tools.exec_command({cmd: 'b'})", [None, "b"]),
        ('tools.exec_command({cmd: "ls", ...more})', [None]),
        ('tools.exec_command({cmd: "ls', [None]),
        ('// tools.exec_command({cmd: "ls"})\ntext(\'tools.exec_command({cmd: "ls"})\')', []),
        ('a.split(/["\'`]/); tools.exec_command({cmd: "ls"})', ["ls"]),
    ],
)
def test_only_a_literal_is_a_command(source, found):
    assert [use.command for use in read_script(source).uses] == found


def test_a_printed_output_is_a_terminal_with_no_status(tmp_path):
    looks_like_a_result = result("x", exit_code=3)
    log = rollout(tmp_path, script("a", run("cat a", "r.output")), output("a", looks_like_a_result))
    [row] = rows_of(log)
    assert (row.summary, row.card.output, row.card.exit_code) == ("cat a", looks_like_a_result, None)
    assert commands(log) == [("cat a", None)]
    assert "no exit status" in toolview("summary", log).out


def test_a_status_reaches_its_command_through_a_poll_and_a_wait(tmp_path):
    poll = 'text(JSON.stringify(await tools.write_stdin({session_id: 7, chars: ""})))'
    log = rollout(
        tmp_path,
        *(script("a", run("make")), output("a", result(session_id=7))),
        *(script("b", poll), output("b", status="running with cell ID 4")),
        item("function_call", call_id="c", name="wait", arguments='{"cell_id": "4"}'),
        output("c", result("no", exit_code=2)),
    )
    assert [(row.summary, row.failed) for row in rows_of(log)] == [("make", False)] * 2 + [("make", True)]
    assert commands(log) == [("make", 2)]
    assert [row["id"] for row in json_lines("show", log, "--failed")] == ["c"]


def test_of_several_commands_none_gets_a_status_and_a_branch_is_not_counted(tmp_path):
    source = (
        'const rs = await Promise.all([tools.exec_command({cmd: "a"}), tools.exec_command({cmd: "b"})]);'
        'if (rs[0].exit_code) await tools.exec_command({cmd: "c"}); rs.reverse().forEach(text)'
    )
    log = rollout(tmp_path, script("a", source), output("a", result(exit_code=0), result(exit_code=1)))
    assert [(row.summary, row.result_summary()) for row in rows_of(log)] == [("a, b, c", "exit 0 · exit 1")]
    assert commands(log) == [("a", None), ("b", None)]


def test_a_command_with_an_event_counts_once(tmp_path):
    event = item("exec_command_end", "event_msg", call_id="exec-1", command="make", exit_code=2)
    log = rollout(tmp_path, script("a", run("make")), event, output("a", result(exit_code=2)))
    assert commands(log) == [("make", 2)]
    assert [row.failed for row in rows_of(log)] == [False, True]


@pytest.mark.parametrize("gap", ["\\…5 tokens truncated…", '…5 tokens truncated…"'])
def test_a_result_that_was_cut_inside_an_escape_is_read(tmp_path, gap):
    printed = result("a GAP b", exit_code=0).replace("GAP", gap)
    [row] = rows_of(rollout(tmp_path, script("a", run("make")), output("a", printed)))
    assert row.result_summary() == "exit 0, partial"


@pytest.mark.parametrize("has_an_event", [False, True])
def test_a_generated_image_has_one_row(tmp_path, has_an_event):
    made = {"status": "generating", "revised_prompt": "A teapot", "result": PNG}
    records = [item("image_generation_call", id="ig", **made)]
    if has_an_event:
        records.insert(0, item("image_generation_end", "event_msg", call_id="ig", **made))
    [row] = rows_of(rollout(tmp_path, *records))
    assert (row.call.name, row.summary, row.result_summary()) == ("image_generation", "A teapot", "1 image")


def test_a_new_kind_of_call_gets_a_plain_row(tmp_path):
    calls, problems = read_log(
        rollout(
            tmp_path,
            item("computer_call", call_id="a", action={"type": "click"}),
            item("computer_call_output", call_id="a", output="clicked"),
            item("lookup_call", id="b", result="assam"),
        )
    )
    assert [(call.name, call.args, call.text) for call in calls] == [
        ("computer", {"type": "click"}, "clicked"),
        ("lookup", {}, "assam"),
    ]
    assert problems == []


def test_a_subagent_of_a_legacy_rollout_reports_to_its_call(tmp_path):
    answer = [{"type": "input_text", "text": "Message Type: FINAL_ANSWER\nPayload:\nNine tins."}]
    log = rollout(
        tmp_path,
        item("function_call", call_id="a", name="spawn_agent", arguments="{}"),
        item("sub_agent_activity", "event_msg", event_id="a", agent_thread_id="t", agent_path="/root/x"),
        item("function_call_output", call_id="a", output="{}"),
        item("agent_message", author="/root/x", content=answer),
    )
    assert read_log(log)[0][0].result.report == "Nine tins."
