"""What servers and tools cost. Each figure is checked against a count made in another way."""

import base64
import json
import struct
from collections import Counter

import pytest

from benchmarks.token_error import errors_in
from tests.kit.logs import (
    FIXTURES,
    SHARED,
    answered,
    event,
    fixture,
    json_lines,
    log_of,
    needs_shared,
    started,
    toolview,
    write_log,
)
from toolview import Media, Text
from toolview.core.token_estimates import tokens_of_content, tokens_of_text

HOMES = sorted(folder for folder in (FIXTURES / "recorded").iterdir() if (folder / "home").is_dir())
WORDS = "The kettle is on, and the tins are on the shelf. "


def claude_log(path, *records):
    head = {"sessionId": "s", "cwd": "/w", "timestamp": "2026-03-28T09:00:00.000Z"}
    return write_log(path, *(head | {"uuid": str(n)} | each for n, each in enumerate(records)), header=None)


def claude_call(call_id, name, text, **beside):
    request = {"type": "tool_use", "id": call_id, "name": name, "input": {}}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": text}
    return (
        {"type": "assistant", "message": {"role": "assistant", "content": [request]}},
        {"type": "user", "message": {"role": "user", "content": [result]}, **beside},
    )


@pytest.mark.parametrize("folder", [*(each / "home" for each in HOMES), FIXTURES / "dsh"], ids=str)
def test_each_tools_figures_are_those_of_its_calls(folder):
    calls = json_lines("find", "--in", folder)
    tools = [tool for tool in json_lines("tools", "--all", "--in", folder) if tool["called"]]
    called, tokens = Counter(), Counter()
    for call in calls:
        called[call["server"], call["tool"]] += 1
        tokens[call["server"], call["tool"]] += call["resultTokens"] or 0
    assert {(tool["server"], tool["tool"]): tool["called"] for tool in tools} == dict(called) != {}
    assert {(tool["server"], tool["tool"]): tool["resultTokens"] or 0 for tool in tools} == dict(tokens)


def test_a_result_that_was_saved_to_a_file_costs_only_its_notice(tmp_path):
    stored = tmp_path / "s/tool-results/a.txt"
    stored.parent.mkdir(parents=True)
    stored.write_text(WORDS * 5000)
    notice = (
        f"<persisted-output>\nOutput too large (240KB). Full output saved to: {stored}\n\n"
        f"Preview (first 2KB):\n{WORDS}\n...\n</persisted-output>"
    )
    (row,) = json_lines("show", claude_log(tmp_path / "s.jsonl", *claude_call("a", "mcp__a__b", notice)))
    assert row["resultBytes"] > 200_000
    assert len(notice) / 6 < row["resultTokens"] < len(notice)


def test_a_scripts_calls_cost_nothing_and_an_unanswered_call_is_unknown(tmp_path):
    script, *inner = json_lines("show", fixture("ptc"))
    assert script["resultTokens"] > 0
    assert {row["resultTokens"] for row in inner if row["parent"]} == {0}
    log = write_log(tmp_path / "s.jsonl", started("a"))
    assert json_lines("show", log)[0]["resultTokens"] is None
    assert json_lines("tools", log)[0]["resultTokens"] is None


def test_an_image_costs_by_its_pixels_and_a_sound_is_unknown():
    header = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 750, 400) + bytes(20)
    assert tokens_of_content([Media("image/png", data=base64.b64encode(header).decode())]) == 400
    assert tokens_of_content([Text("a"), Media("audio/wav")]) is None


def test_a_long_text_is_estimated_as_its_parts_are():
    assert tokens_of_text(WORDS * 10_000) == pytest.approx(1000 * tokens_of_text(WORDS * 10), rel=0.02)


def test_a_definition_costs_about_a_token_for_four_characters(tmp_path):
    schema = {"type": "object", "properties": {"shelf": {"type": "string", "description": WORDS * 5}}}
    definition = {"name": "mcp__a__b", "description": WORDS * 20, "parameters": schema}
    log = write_log(tmp_path / "s.jsonl", event("request/header", header={"tools": [definition]}))
    (tool,) = json_lines("tools", log)
    assert tool["definitionTokens"] == pytest.approx(len(json.dumps(definition)) / 4, rel=0.2)


def test_a_deferred_definition_costs_nothing(tmp_path):
    deferred = {
        "type": "attachment",
        "attachment": {"type": "deferred_tools_delta", "addedNames": ["mcp__a__b"]},
    }
    log = claude_log(tmp_path / "s.jsonl", deferred, *claude_call("1", "Read", "x"))
    assert {tool["name"]: tool["definitionTokens"] for tool in json_lines("tools", log)} == {
        "mcp__a__b": 0,
        "Read": None,
    }


@needs_shared
def test_the_estimate_is_near_the_growth_that_real_logs_state():
    logs = [path for agent in ("claude-code", "codex") for path in (SHARED / agent).rglob("*.jsonl")]
    errors = sorted(error for path in logs for _, error in errors_in(path))
    assert len(errors) > 10 and errors[len(errors) // 2] < 0.2


def test_servers_get_a_line_each_and_open_on_request():
    servers = toolview("tools", fixture("builtin"), "--sort", "name").out
    assert [line.split()[0] for line in servers.split("\n\n")[0].splitlines()] == [
        "SERVER",
        "Built-in",
        "No",
        "probe",
    ]
    assert "- probe: 7 tools, ≈ " in servers and "  unused" not in servers
    tools = toolview("tools", fixture("builtin"), "--server", "pro*").out
    assert "  unused" in tools and "Built-in" not in tools
    assert "the servers are: Built-in" in toolview("tools", fixture("builtin"), "--server", "x").err


def test_the_call_that_filled_the_context_is_named_marked_and_kept(tmp_path):
    log = log_of(
        tmp_path, ("mcp__a__b", {}, "small"), ("mcp__a__c", {}, WORDS * 2000), ("mcp__a__b", {}, "small")
    )
    assert "The largest result is call 2, a c: ≈ " in toolview("tools", log).out
    assert [" tokens" in line for line in toolview("show", log).out.splitlines()[-3:]] == [False, True, False]
    assert [row["number"] for row in json_lines("show", log, "--min-tokens", "1000")] == [2]
    assert [row["number"] for row in json_lines("show", log, "--call", "2-3")] == [2, 3]
    assert {tool["tool"]: tool["repeated"] for tool in json_lines("tools", log)} == {"b": 1, "c": 0}


def test_a_name_with_no_sure_server_is_not_called_built_in(tmp_path):
    log = write_log(tmp_path / "s.jsonl", started("1", "mcp__a__b__c"), answered("1"), started("2", "bash"))
    table = toolview("tools", log, "--sort", "name").out.splitlines()
    assert [line.split("  ")[0] for line in table[1:3]] == ["Built-in", "No server"]
