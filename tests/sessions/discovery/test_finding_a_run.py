"""Finding a run by its day, its failures and its words."""

import os
import time
from datetime import datetime

import pytest

from tests.kit.claude_logs import run_with_a_subagent
from tests.kit.logs import HEADER, answered, json_lines, log_of, prompted, said, started, toolview, write_log

DAY = 24 * 3600


def session(folder, name, *ages, is_error=False):
    """A log that was written just now, with a call of each age in seconds."""
    events = []
    for number, age in enumerate(ages):
        at = int(time.time() - age) * 1000
        events += [started(f"{name}{number}", time=at), answered(f"{name}{number}", "no", at, is_error)]
    return write_log(folder / f"{name}.jsonl", *events, header=HEADER | {"id": name})


def test_since_goes_by_the_calls_in_every_command(tmp_path):
    session(tmp_path, "touched", 5 * DAY)
    session(tmp_path, "resumed", 5 * DAY, 0)
    scope = ("--in", tmp_path, "--since", "yesterday")
    assert [each["id"] for each in json_lines("list", *scope)] == ["resumed"]
    assert [call["id"] for call in json_lines("find", *scope)] == ["resumed1"]
    assert [tool["called"] for tool in json_lines("tools", "--all", *scope)] == [1]


def test_a_long_list_counts_calls_failures_and_edits(tmp_path):
    write = ("mcp__f__write_file", {"path": "a", "content": "x"}, "Done")
    log_of(tmp_path, write, ("mcp__a__b", {}, "no"), ("mcp__a__b", {}, "fine"))
    session(tmp_path, "quiet", 0)
    counts = {
        each["id"]: (each["calls"], each["failed"], each["edits"])
        for each in json_lines("list", tmp_path, "--long")
    }
    assert counts == {"s": (3, 1, 1), "quiet": (1, 0, 0)}
    assert [each["id"] for each in json_lines("list", tmp_path, "--failed")] == ["s"]
    assert "calls" not in json_lines("list", tmp_path)[0]


def test_prompts_and_answers_are_found_on_request(tmp_path):
    write_log(
        tmp_path / "s.jsonl", prompted("Fix the\nkettle"), started("1"), answered("1"), said("A new Kettle.")
    )
    assert "--messages" in toolview("find", "kettle", "--in", tmp_path).err
    hits = json_lines("find", "kettle", "--in", tmp_path, "--messages")
    assert [(hit["role"], hit["line"], hit["session"]["id"]) for hit in hits] == [
        ("assistant", "A new Kettle.", "s"),
        ("user", "kettle", "s"),
    ]


def test_grep_shows_the_line_that_matches(tmp_path):
    log = log_of(tmp_path, ("mcp__a__b", {}, "first\n" * 30 + "the kettle leaks\nlast"))
    assert "the kettle leaks" in toolview("show", log, "--grep", "kett.e").out


def test_escaped_chinese_is_found_in_json_that_is_cut_short(tmp_path):
    log_of(tmp_path, ("mcp__a__b", {}, '[{"tea": "\\u9f99\\u4e95", "ti'))
    assert len(json_lines("find", "龙井", "--in", tmp_path)) == 1


def test_a_fault_in_the_settings_is_named_and_is_no_empty_answer(tmp_path, scratch_homes):
    session(tmp_path, "one", 0)
    (scratch_homes / ".config/toolview").mkdir(parents=True)
    (scratch_homes / ".config/toolview/settings.toml").write_text("[aliases")
    for words in (["find", "no"], ["tools", "--all"], ["list", "--long"]):
        assert "settings.toml" in toolview(*words, "--in", tmp_path, status=2).err


@pytest.mark.parametrize("since", ["0001-01-01", "9999-12-31", "99999999999w"])
def test_a_date_at_the_edge_of_the_calendar_gives_no_traceback(tmp_path, since):
    events = started("1", time=253402300799999), answered("1", time=-62135596800000)
    os.utime(write_log(tmp_path / "s.jsonl", *events))
    for words in (["find"], ["tools", "--all"], ["list"], ["list", "--long"]):
        toolview(*words, "--in", tmp_path)
        try:
            toolview(*words, "--in", tmp_path, "--since", since)
        except AssertionError as refusal:
            assert "Traceback" not in str(refusal) and since in str(refusal)


def test_an_export_of_no_call_says_so_and_writes_nothing(tmp_path):
    done = toolview("export", session(tmp_path, "one", 0), "--server", "nowhere", "-o", tmp_path / "run.html")
    assert "no call" in done.err and not (tmp_path / "run.html").exists()


def test_until_includes_its_day_whole_in_every_command(tmp_path):
    for name, moment in [("late", "2026-03-28T23:59:59"), ("next", "2026-03-29T00:00:00")]:
        at = int(datetime.fromisoformat(moment).timestamp() * 1000)
        write_log(tmp_path / f"{name}.jsonl", started(name, time=at), header=HEADER | {"id": name})
    write_log(tmp_path / "talk.jsonl", prompted("Written today, with no call"))
    scope = ("--in", tmp_path, "--since", "2026-03-28", "--until", "2026-03-28")
    assert [each["id"] for each in json_lines("list", *scope)] == ["late"]
    assert [call["id"] for call in json_lines("find", *scope)] == ["late"]
    assert [tool["called"] for tool in json_lines("tools", "--all", *scope)] == [1]
    assert json_lines("find", "--in", tmp_path, "--until", "2026-03-28T23:00") == []
    assert (
        "no time lies between" in toolview("list", "--since", "today", "--until", "yesterday", status=2).err
    )


def test_a_summary_says_which_run_it_took_of_how_many(tmp_path):
    yesterday = session(tmp_path, "older", DAY, is_error=True)
    os.utime(yesterday, (time.time() - 1, time.time() - 1))
    session(tmp_path, "newer", 0, is_error=True)
    asked = ("summary", tmp_path, "--failed", "--since", "yesterday")
    said_of_both, said_of_one = toolview(*asked).err, toolview(*asked, "--until", "yesterday").err
    assert "reading newer" in said_of_both and "1 older run matches too" in said_of_both
    assert "reading older" in said_of_one and "no other run matches" in said_of_one


def test_a_subagents_failure_selects_its_parent(tmp_path):
    log = run_with_a_subagent(tmp_path)
    for target in (tmp_path, log):
        (summary,) = json_lines("summary", target, "--failed")
        assert [run["command"] for run in summary["commands"]] == ["make", "ls"]


def test_a_summary_takes_a_session_id_with_a_time(scratch_homes):
    session(scratch_homes / "claude/projects/w", "teapot", 5 * DAY)
    assert len(json_lines("summary", "teapot", "--since", "30d")) == 1
    assert (
        "no session with a call in that time" in toolview("summary", "teapot", "--since", "1d", status=2).err
    )
