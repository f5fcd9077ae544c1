"""What counts as waste, and the ordinary work that does not."""

import pytest

from tests.kit.claude_logs import bash, claude_call, claude_log, write
from tests.kit.logs import json_lines


def repeats_in(tmp_path, *records):
    (summary,) = json_lines("summary", claude_log(tmp_path / "s.jsonl", *records))
    return [repeat["calls"] for repeat in summary["repeats"]]


def read(call_id):
    return claude_call(call_id, "Read", "1→tea", {"file_path": "/a"})


def request(input_tokens):
    return {"type": "assistant", "message": {"content": [], "usage": {"input_tokens": input_tokens}}}


@pytest.mark.parametrize("output", ["no errors", "Exit code 2\na.ts: wrong type"])
@pytest.mark.parametrize(
    ("between", "is_waste"),
    [
        ((), True),
        (read("r"), True),
        (claude_call("e", "Edit", "not found", {"file_path": "a"}, is_error=True), True),
        (write("w", "a.ts", "x"), False),
        (bash("b", "npm install"), False),
        (claude_call("t", "Agent", "done", toolUseResult={"agentId": "abc"}), False),
    ],
)
def test_a_command_after_a_change_is_a_check(tmp_path, output, between, is_waste):
    repeats = repeats_in(tmp_path, *bash("1", "tsc", output), *between, *bash("2", "tsc", output))
    assert repeats == ([["1", "2"]] if is_waste else [])


@pytest.mark.parametrize(
    "compaction",
    [
        [{"type": "system", "subtype": "compact_boundary"}],
        [request(150_000), request(30_000)],
    ],
)
def test_a_read_after_a_compaction_is_needed(tmp_path, compaction):
    assert repeats_in(tmp_path, *read("1"), *compaction, *read("2"), *read("3")) == [["2", "3"]]


def test_a_result_that_speaks_of_a_compaction_is_none(tmp_path):
    quoted = claude_call("q", "Grep", '{"type":"compacted"}')
    assert repeats_in(tmp_path, *read("1"), *quoted, *read("2")) == [["1", "2"]]


def test_commands_that_only_exit_with_1_share_no_failure(tmp_path):
    commands = ["grep tea a", "test -f b", "test -f b"]
    calls = [record for n, command in enumerate(commands) for record in bash(str(n), command, "Exit code 1")]
    assert repeats_in(tmp_path, *calls) == [["1", "2"]]


def test_no_call_is_wasted_twice(tmp_path):
    calls = [
        record
        for n, key in enumerate("aabb")
        for record in claude_call(str(n), "mcp__x__get", "Rate limit exceeded", {"id": key}, is_error=True)
    ]
    log = claude_log(tmp_path / "s.jsonl", *calls)
    each = json_lines("show", log)[0]["resultTokens"]
    assert json_lines("summary", log)[0]["repeats"] == [
        {"calls": ["0", "1", "2", "3"], "tokens": 3 * each, "tokensAtLeast": False}
    ]
    assert json_lines("tools", log)[0]["repeated"] == 2
