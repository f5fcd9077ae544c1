"""What servers and tools cost. Each figure is checked against a count made in another way."""

import base64
import json
import os
import struct
from collections import Counter

import pytest

from benchmarks.token_error import errors_in
from tests.kit.claude_logs import claude_call, claude_log, run_with_a_subagent, text_and_a_pdf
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
from toolview.core.token_estimates import estimate_content, tokens_of_text

HOMES = sorted(folder for folder in (FIXTURES / "recorded").iterdir() if (folder / "home").is_dir())
WORDS = "The kettle is on, and the tins are on the shelf. "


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
    assert estimate_content([Media("image/png", data=base64.b64encode(header).decode())]) == (400, False)
    assert estimate_content([Media("audio/wav")]) == (None, True)
    assert estimate_content([Text("a"), Media("audio/wav")]) == (1, True)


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


def test_a_result_with_a_pdf_keeps_its_text_and_is_a_lower_bound(tmp_path):
    text = WORDS * 1000
    calls = *claude_call("1", "mcp__a__b", text), *claude_call("2", "mcp__a__b", text_and_a_pdf(text))
    log = claude_log(tmp_path / "s.jsonl", *calls)
    whole, partial = json_lines("show", log, "--min-tokens", "1000")
    assert partial["resultTokens"] == whole["resultTokens"]
    assert (whole["resultTokensAtLeast"], partial["resultTokensAtLeast"]) == (False, True)
    (tool,) = json_lines("tools", log)
    assert (tool["resultTokens"], tool["resultTokensAtLeast"]) == (2 * whole["resultTokens"], True)
    report = toolview("tools", log).out
    assert "≥" in report.splitlines()[1] and "a b: at least ≈" in report
    assert ["at least ≈" in row for row in toolview("show", log).out.splitlines()[-2:]] == [False, True]


def test_a_total_is_a_lower_bound_where_one_result_is_wholly_unknown(tmp_path):
    calls = *claude_call("1", "mcp__a__b", WORDS), *claude_call("2", "mcp__a__b", text_and_a_pdf(""))
    log = claude_log(tmp_path / "s.jsonl", *calls)
    known, unknown = (row["resultTokens"] for row in json_lines("show", log))
    (tool,) = json_lines("tools", log)
    assert (unknown, tool["resultTokens"], tool["resultTokensAtLeast"]) == (None, known, True)


@pytest.mark.parametrize("is_recorded", [True, False])
def test_a_tool_search_costs_the_definitions_that_it_loads(tmp_path, is_recorded):
    records = list(claude_call("1", "ToolSearch", [{"type": "tool_reference", "tool_name": "mcp__a__b"}]))
    if is_recorded:
        entries = [{"name": "mcp__a__b", "description": WORDS * 100, "input_schema": {}}]
        records.append(
            {"type": "attachment", "attachment": {"type": "deferred_tools_record", "entries": entries}}
        )
    (row,) = json_lines("show", claude_log(tmp_path / "s.jsonl", *records))
    assert (row["resultTokens"] > 1000, row["resultTokensAtLeast"]) == (is_recorded, not is_recorded)


def offer(*tools):
    definitions = [{"name": f"mcp__a__{tool}", "description": WORDS * 20, "parameters": {}} for tool in tools]
    return event("request/header", header={"tools": definitions})


def deferred(*names):
    return {"type": "attachment", "attachment": {"type": "deferred_tools_delta", "addedNames": names}}


def test_a_servers_definitions_are_those_of_one_session(tmp_path):
    logs = [
        write_log(tmp_path / "old.jsonl", offer("gone", "kept"), started("1", "bash")),
        write_log(tmp_path / "new.jsonl", offer("kept", "added"), started("2", "bash")),
        claude_log(tmp_path / "newest.jsonl", deferred("mcp__a__kept"), *claude_call("3", "Read", "x")),
    ]
    for age, log in enumerate(logs, 1):
        os.utime(log, (age, age))

    def definitions(*words):
        return {
            tool["tool"]: tool["definitionTokens"] for tool in json_lines("tools", *words, "--server", "a")
        }

    assert definitions("--all", tmp_path) == definitions(logs[1]) | {"gone": None}
    assert "- a: 2 tools, ≈ " in toolview("tools", "--all", tmp_path).out


def test_a_deferred_server_is_not_named_as_idle(tmp_path):
    log = claude_log(tmp_path / "s.jsonl", deferred("mcp__a__b", "mcp__a__c"), *claude_call("1", "Read", "x"))
    assert "of them used" not in toolview("tools", log).out


def test_a_tiny_share_is_not_zero_and_waste_has_a_command(tmp_path):
    log = log_of(tmp_path, ("mcp__a__b", {}, "tea"), ("mcp__a__b", {}, "tea"), ("mcp__c__d", {}, WORDS * 200))
    report = toolview("tools", log, "--server", "a").out
    assert "2 calls, <1% of all results" in report
    assert report.endswith(f"in a b.\n  toolview show {log} --call 2\n")


def test_subagents_are_counted_on_request_and_else_named(tmp_path):
    log = run_with_a_subagent(tmp_path)
    assert "the calls of 1 subagent are left out" in toolview("tools", log).err
    assert sum(tool["called"] for tool in json_lines("tools", log, "--subagents")) == 3
    assert toolview("tools", log, "--subagents").err == ""


def test_a_backwards_range_is_named_so(tmp_path):
    log = log_of(tmp_path, *[("mcp__a__b", {}, "tea")] * 5)
    assert "5-3 is backwards: write 3-5" in toolview("show", log, "--call", "5-3", status=2).err
