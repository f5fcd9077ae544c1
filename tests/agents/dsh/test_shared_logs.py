"""Logs that three releases of the real harness wrote, against an independent listing of their calls."""

import json

import pytest
from msgspec import UNSET, structs

from tests.kit.logs import SHARED, needs_shared, read_log, rows_of
from toolview import present

pytestmark = needs_shared
LISTING = SHARED / "dsh" / "expected.json"
EXPECTED = json.loads(LISTING.read_text()) if LISTING.exists() else {}
CARDS = {"read": "read", "grep": "search", "glob": "search", "web_search": "web", "web_fetch": "web"}
CARDS |= {"bash": "terminal", "todo_write": "todo", "write": "diff", "edit": "diff"}


def state_of(listed):
    if listed["outcome"] == "none":
        return "stopped" if listed["turn_end"] else "running"
    aborted_mcp = (
        listed["outcome"] == "error" and listed["turn_end"] == "aborted" and not listed["error_code"]
    )
    return "stopped" if aborted_mcp or listed["outcome"] == "interrupted" else listed["outcome"]


@pytest.mark.parametrize("log", EXPECTED)
def test_calls_order_parents_and_outcomes(log):
    calls, problems = read_log(SHARED / "dsh" / log)
    assert problems == []
    assert [(c.id, c.name, c.parent, c.state, c.inherited) for c in calls] == [
        (c["call_id"], c["name"], c["parent"], state_of(c), c["inherited"]) for c in EXPECTED[log]["calls"]
    ]
    assert not any("middle pruned" in (call.text or "") for call in calls)


@pytest.mark.parametrize("log", EXPECTED)
def test_each_successful_built_in_call_gets_its_card(log):
    for row in rows_of(SHARED / "dsh" / log):
        call = row.call
        if call.name in CARDS and call.state == "ok":
            text_holds_no_diff = call.name == "edit" and call.result.meta is UNSET
            assert row.card.tag == ("generic" if text_holds_no_diff else CARDS[call.name]), call.id


@pytest.mark.parametrize("release", ["0.1.0rc7", "0.1.5rc1", "0.2.1rc2"])
def test_a_card_read_from_text_equals_the_one_from_meta(release):
    rows = [
        r for r in rows_of(SHARED / "dsh" / release / "builtin") if r.card.tag in ("read", "search", "web")
    ]
    assert len(rows) > 10
    for row in rows:
        bare = structs.replace(row.call, result=structs.replace(row.call.result, meta=UNSET))
        from_text = present(bare).card
        # Older releases knew fewer languages.
        if row.card.tag == "read" and row.card.lang is None:
            from_text = structs.replace(from_text, lang=None)
        assert from_text == row.card, row.call.id
