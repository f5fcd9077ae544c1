"""One call by its number, subagents, and the habits of a terminal."""

import json
import os
import pty
import subprocess

import pytest

from tests.kit.logs import ROOT, command, fixture, json_lines, log_of, toolview
from toolview import demo
from toolview.core.extras import install_command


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


def test_a_scripts_time_is_not_counted_twice():
    calls = json_lines("show", fixture("ptc"))
    totals = {
        tool["name"]: tool["durationMs"] for tool in json_lines("tools", "--all", "--in", fixture("ptc"))
    }
    assert totals["run_code"] < sum(call["durationMs"] for call in calls if call["name"] == "run_code")


@pytest.mark.parametrize("words", [["list"], ["tools"], ["tools", "--all"], ["summary"]])
def test_a_table_fits_80_columns(words):
    lines = toolview(*words, demo.HOME, COLUMNS="80").out.splitlines()
    # A command that is there to be copied stays whole.
    assert max(len(line) for line in lines if not line.startswith("  toolview show ")) <= 80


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


def test_tools_of_all_refuses_a_folder_that_is_not_there(tmp_path):
    assert "no such file or folder" in toolview("tools", "--all", tmp_path / "typo", status=2).err


def test_find_in_a_folder_gives_the_path_that_show_needs(tmp_path):
    log = log_of(tmp_path, ("mcp__f__stock", {}, "12 tins of sencha"))
    assert str(log) in toolview("find", "sencha", "--in", tmp_path).out.splitlines()
