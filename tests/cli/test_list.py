"""`list`: ids that other commands accept, and what it says when nothing fits."""

import os

import pytest

from tests.kit.logs import HEADER, answered, json_lines, prompted, started, toolview, write_log

OLD, NEW = "019a0b1c-1111-7000-8000-000000000001", "019a0b1c-2222-7000-8000-000000000002"


@pytest.fixture
def home(tmp_path):
    for session_id, text in [(OLD, "ok"), (NEW, "no")]:
        events = prompted("Brew"), started("a"), answered("a", text, is_error=text == "no")
        log = tmp_path / "sessions" / "shop" / session_id / "session.v4.jsonl"
        write_log(log, *events, header=HEADER | {"id": session_id})
        if session_id == OLD:
            os.utime(log, (1_700_000_000, 1_700_000_000))
    return {"DSH_HOME": str(tmp_path)}


@pytest.mark.parametrize("options", [["-n", "1"], ["--failed"]])
def test_a_listed_id_opens_its_session_although_one_that_is_not_listed_starts_alike(home, options):
    _, line = toolview("list", *options, **home).out.splitlines()
    short_id = line.split()[3]
    assert short_id == "019a0b1c-2"
    assert json_lines("show", short_id, **home)[0]["text"] == "no"


def test_an_id_that_is_too_short_is_told_its_candidates(home):
    assert f"such as {NEW} and {OLD}" in toolview("show", "019a0b1c", status=2, **home).err


@pytest.mark.parametrize("words", [["list"], ["find", "tea"], ["tools", "--all"]])
def test_a_filter_that_leaves_nothing_is_named(home, words):
    said = toolview(*words, "--since", "2090-01-01", **home).err
    assert "found with this --since; of 2 logs, the newest was written 20" in said


def test_a_machine_with_no_session_is_pointed_to_the_demo_and_names_each_folder_once():
    said = toolview("list").err
    assert "toolview view --demo" in said
    assert said.count("recordings") == 1
