"""Finding a run by its day, its failures and its words."""

import os
import time

import pytest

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
