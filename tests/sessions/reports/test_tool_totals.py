"""The totals of one session."""

from tests.kit.logs import answered, json_lines, started, write_log


def test_two_servers_with_one_alias_keep_their_own_totals(scratch_homes, tmp_path):
    (scratch_homes / ".config/toolview").mkdir(parents=True)
    (scratch_homes / ".config/toolview/settings.toml").write_text('[aliases]\na = "notes"\nb = "notes"\n')
    calls = [started("1", "mcp__a__get"), answered("1"), started("2", "mcp__b__get"), answered("2")]
    tools = json_lines("tools", write_log(tmp_path / "s.jsonl", *calls))
    assert [(tool["name"], tool["server"], tool["called"]) for tool in tools] == [
        ("mcp__a__get", "notes", 1),
        ("mcp__b__get", "notes", 1),
    ]
