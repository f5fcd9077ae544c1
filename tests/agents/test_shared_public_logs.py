"""Other people's public Claude Code and Codex logs."""

import re

import pytest

from tests.kit.logs import SHARED, needs_shared, read_log, rows_of

pytestmark = needs_shared
LOGS = sorted(
    path.relative_to(SHARED).as_posix()
    for agent in ("claude-code", "codex")
    for path in (SHARED / agent).rglob("*.jsonl")
)
CARDS = {
    "read": "Read",
    "search": "Grep Glob",
    "diff": "Edit MultiEdit Write apply_patch",
    "terminal": "Bash shell shell_command exec_command",
    "web": "WebSearch WebFetch web_search",
    "todo": "TodoWrite update_plan",
}
CARD_OF = {tool: card for card, tools in CARDS.items() for tool in tools.split()}
WHY_NOT = {"Grep": ("context lines without numbers cannot be told from matches", r'"-[ABC]"')}


def scanned_ids(log):
    """Straight from the bytes, with nothing of the readers."""
    text = (SHARED / log).read_text("utf-8")
    if log.startswith("codex"):
        return set(re.findall(r'"call_id": ?"([^"]+)"', text))
    # A `progress` record repeats a subagent's call, and hooks name calls in other keys.
    lines = [line for line in text.split("\n") if not re.search(r'"type": ?"progress"', line)]
    return set(re.findall(r'"(?:id|tool_use_id)": ?"(toolu_[^"]+)"', "\n".join(lines)))


@pytest.mark.parametrize("log", LOGS)
def test_it_opens_with_the_ids_that_a_scan_finds(log):
    calls, problems = read_log(SHARED / log)
    assert (sorted(call.id for call in calls), problems) == (sorted(scanned_ids(log)), [])


def test_each_successful_call_gets_its_card_or_has_a_reason():
    rows = [
        row
        for log in LOGS
        for row in rows_of(SHARED / log)
        if row.call.state == "ok" and row.call.name in CARD_OF
    ]
    without = [row.call for row in rows if row.card.tag != CARD_OF[row.call.name]]
    assert len(rows) > 150 and len(without) == 2
    assert all(re.search(WHY_NOT[call.name][1], call.arguments) for call in without)
