import json
import os
import re
import signal
import subprocess
import sys

import pytest
from rich.cells import cell_len

from tests.kit.logs import (
    FIXTURES,
    INTERRUPTIBLE,
    answered,
    append,
    as_lines,
    command,
    fixture,
    frames,
    json_lines,
    prompted,
    started,
    toolview,
    toolview_process,
    write_log,
)
from toolview.dsh.demo import copy_sessions

BUILTIN = fixture("builtin")
HOSTILE = "\x1b]0;title\x07\x1b[2J\x1b]8;;http://x\x1b\\\x9b31m\x1b[?1049h\x08\x1bP1$r\x1b[31mred\x1b[0m"


def test_the_json_contract():
    parent, child, *_ = json_lines("show", fixture("ptc"))
    assert child == {
        "id": f"{parent['id']}:ptc:1",
        "number": 2,
        "startedAt": child["startedAt"],
        "resultBytes": len("from a program"),
        "resultTokens": 0,
        "resultTokensAtLeast": False,
        "structured": None,
        "hints": None,
        "parent": parent["id"],
        "name": "mcp__probe__echo",
        "server": "probe",
        "tool": "echo",
        "kind": "other",
        "state": "ok",
        "inherited": False,
        "looksFailed": False,
        "arguments": '{"text":"from a program"}',
        "text": "from a program",
        "summary": "from a program",
        "resultSummary": "from a program",
        "durationMs": child["durationMs"],
        "card": {"card": "generic", "blocks": [{"type": "text", "text": "from a program"}]},
    }
    assert 0 <= child["durationMs"] <= parent["durationMs"]


def test_every_way_to_name_a_log(scratch_homes):
    copy_sessions(FIXTURES / "dsh", scratch_homes / "dsh")
    (newest := next(scratch_homes.glob("dsh/sessions/*/builtin/*"))).touch()
    expected = json_lines("show", BUILTIN)
    assert all(
        json_lines("show", *words) == expected for words in ([], ["builtin"], [newest.parent], [newest])
    )
    assert json_lines("show", "-", stdin=b"".join(frames(BUILTIN.read_bytes()))) == expected
    assert json_lines("show", "-", "--follow", stdin=BUILTIN.read_bytes()) == expected
    listed = json_lines("list")
    assert (listed[0]["id"], listed[0]["cwd"]) == ("builtin", "/srv/tea-shop")
    assert [s["modified"] for s in listed] == sorted((s["modified"] for s in listed), reverse=True)
    assert "↳ Find the callers" in toolview("list").out


@pytest.mark.parametrize(
    ("options", "tools"),
    [
        (["--server", "probe"], ["echo", "fail"]),
        (["--tool", "g*", "--tool", "mcp__probe__echo"], ["grep", "glob", "echo"]),
        (["--failed"], ["read", "bash", "fail"]),
        (["--failed", "--server", "probe"], ["fail"]),
        (["--grep", "^retry in \\d+"], ["fail"]),
        (["--grep", "税率"], ["write"]),
    ],
)
def test_filters(options, tools):
    assert [row["tool"] for row in json_lines("show", BUILTIN, *options)] == tools


def test_plain_is_the_same_with_and_without_meta():
    records = [json.loads(line) for line in BUILTIN.read_bytes().splitlines()]
    assert sum(bool(record.get("data", {}).pop("meta", None)) for record in records) > 5
    plain = toolview("show", BUILTIN, "--plain")
    assert plain.stdout == toolview("show", "-", "--plain", stdin=as_lines(records)).stdout
    assert "    15: def net(" in plain.out and "<type>file" not in plain.out


@pytest.mark.parametrize("width", [40, 80])
def test_widths_are_right_for_cjk(width):
    lines = toolview("show", BUILTIN, COLUMNS=str(width)).out.splitlines()
    assert {cell_len(line) for line in lines if line.startswith("▸")} == {width}
    assert max(map(cell_len, toolview("show", BUILTIN, "-e", COLUMNS=str(width)).out.splitlines())) == width


def test_expand_shows_cards_and_says_what_it_cut(tmp_path):
    shown = toolview("show", BUILTIN, "--expand").out
    for text in (
        "15  def net(",
        "Continue with offset=20.",
        "+ VAT = 0.19",
        "[>] Fix it",
        "mcp__probe__echo",
    ):
        assert text in shown
    log = write_log(tmp_path / "s.jsonl", started("a"), answered("a", "line\n" * 1204))
    assert "Showing 20 of 1,204 lines. Cut by this display." in toolview("show", log, "-e").out
    assert toolview("show", log, "--full").out.count("│ line\n") == 1204


def test_colour_only_where_it_is_wanted():
    assert "\x1b" not in toolview("show", BUILTIN, "-e").out
    assert "\x1b[31mFAIL" in toolview("show", BUILTIN, "-e", FORCE_COLOR="1", TERM="xterm").out
    assert not re.search(
        r"\x1b\[[0-9;]*3\dm", toolview("show", BUILTIN, "-e", FORCE_COLOR="1", NO_COLOR="1").out
    )


@pytest.mark.parametrize(
    "words", [["show"], ["show", "-e"], ["show", "--plain"], ["show", "--json"], ["tools"], ["list"]]
)
def test_no_escape_but_colour_reaches_the_terminal(tmp_path, words):
    texts = [
        HOSTILE,
        json.dumps([{HOSTILE: HOSTILE}]),
        json.dumps({HOSTILE: [HOSTILE]}),
        f"# {HOSTILE}\n\n```\n&#27;{HOSTILE}\n```",
    ]
    records = [
        prompted(HOSTILE),
        started("b", "bash", {"command": HOSTILE}),
        answered("b", "x\n[killed by signal: \x1bc]"),
    ]
    for text in texts:
        records += [started("a", f"mcp__a__{HOSTILE}", {HOSTILE: HOSTILE}), answered("a", text)]
    done = toolview(
        *words, write_log(tmp_path / f"{HOSTILE[:9]}.jsonl", *records, {"type": "tool/call"}), FORCE_COLOR="1"
    )
    assert "title" in done.out
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", re.sub(r"\x1b\[[0-9;]*m", "", done.out + done.err))


def test_any_locale():
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": "ascii"}
    assert json_lines("show", BUILTIN, **ascii_only) == json_lines("show", BUILTIN)
    assert "def net(" in toolview("show", BUILTIN, "-e", **ascii_only).out


@pytest.mark.parametrize("mode", ["--json", "--plain", "--expand"])
def test_a_closed_pipe_is_no_error(tmp_path, mode):
    log = write_log(tmp_path / "s.jsonl", *[started("a"), answered("a", "x" * 999)] * 999)
    with subprocess.Popen(command("show", log, mode), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as show:
        show.stdout.readline()
        show.stdout.close()
        assert (show.stderr.read(), show.wait()) == (b"", 0)


@pytest.mark.parametrize("errors", [subprocess.PIPE, subprocess.STDOUT])
def test_following_into_a_closed_pipe_blames_no_record(tmp_path, errors):
    log = write_log(tmp_path / "s.jsonl", *[started("a"), answered("a", "x" * 999)] * 999)
    unread, closed = os.pipe()
    os.close(unread)
    with log.open("rb") as source:
        show = subprocess.run(command("show", "-f", "-"), stdin=source, stdout=closed, stderr=errors)
    os.close(closed)
    assert (show.stderr or b"", show.returncode) == (b"", 0)


def test_follow_prints_each_call_once_and_survives_a_replaced_file(tmp_path):
    log = write_log(tmp_path / "s.jsonl", started("a"), answered("a"), started("b"))
    with subprocess.Popen(
        command("show", log, "-f", "--json"), stdout=subprocess.PIPE, stderr=subprocess.PIPE, **INTERRUPTIBLE
    ) as show:
        try:
            assert json.loads(show.stdout.readline())["id"] == "a"
            append(log, answered("b", "late"))
            assert json.loads(show.stdout.readline())["text"] == "late"
            write_log(tmp_path / "new", started("c"), answered("c")).replace(log)
            assert json.loads(show.stdout.readline())["id"] == "c"
            assert b"was replaced" in show.stderr.readline()
            log.unlink()
            assert b"was deleted" in show.stderr.readline()
        finally:
            show.send_signal(signal.SIGINT)
        assert (show.stdout.read(), show.wait()) == (b"", 0)


def test_tools_counts_offered_called_failed_and_time():
    usage = {row["name"]: row for row in json_lines("tools", BUILTIN)}
    assert [usage["mcp__probe__unused"][key] for key in ("offered", "called", "durationMs")] == [
        True,
        0,
        None,
    ]
    assert (usage["bash"]["called"], usage["bash"]["failed"], usage["bash"]["durationMs"] > 2000) == (
        2,
        1,
        True,
    )
    assert re.search(r"^probe +7 +2 +1 +\d+ ms +≈", toolview("tools", BUILTIN).out, re.M)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["show"], "no session found in"),
        (["show", "nope"], "no such file, folder or session id: nope"),
        (["show", __file__], "is not a session log"),
        (["show", BUILTIN, "--grep", "("], "is not a regular expression"),
        (["show", BUILTIN, "--json", "--plain"], "choose one"),
        (["show", "--nope"], "No such option"),
    ],
)
def test_what_cannot_be_used_exits_2_with_one_line(words, cause):
    (line,) = toolview(*words, status=2).err.splitlines()
    assert cause in line


def test_damage_is_named_on_stderr_and_is_no_failure():
    done = toolview("show", "-", "--json", stdin=BUILTIN.read_bytes() + b"oops\n")
    assert re.fullmatch(r"toolview: standard input: line \d+: skipped a damaged record .*\n", done.err)


@pytest.mark.parametrize("words", [["--help"], ["show", BUILTIN, "--json"]])
def test_help_and_json_need_no_rich(words):
    imports = subprocess.run(
        [sys.executable, "-X", "importtime", *command(*words)[1:]], capture_output=True, text=True
    )
    assert "click" in imports.stderr and " rich" not in imports.stderr


def test_a_long_log_prints_on_all_cores_as_it_does_row_by_row(tmp_path):
    events = [event for n in range(700) for event in (started(str(n), arguments={"n": n}), answered(str(n)))]
    log = write_log(tmp_path / "s.jsonl", prompted("Count."), *events)
    colours = {"FORCE_COLOR": "1"}
    whole = toolview_process("show", log, **colours).out
    assert whole.count("\n") == 701 and "\x1b[1m" in whole
    assert whole.partition("\n")[2] == toolview("show", log, "--server", "a", **colours).out
