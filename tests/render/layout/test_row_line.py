"""The line above a card gives the outcome, and the card does not repeat that line."""

import json
import re

import pytest

from tests.kit.logs import call
from tests.kit.results import row
from toolview import present
from toolview.render.html.rows import draw_row
from toolview.render.terminal.rows import row_line


def test_arguments_that_the_row_shows_whole_are_not_repeated():
    arguments = {"owner": "acme", "limit": 5, "note": "one\ntwo"}

    def shown(limit=20, **more):
        found = present(call("mcp__a__b", arguments, text="ok", **more))
        return re.findall(r"<dt>(\w+)", draw_row(found, limit)["html"])

    assert shown() == ["note"]
    assert shown(None) == shown(state="error") == list(arguments)


@pytest.mark.parametrize("width", range(44, 80, 5))
def test_partial_is_the_last_word_to_be_cut(width):
    page = {"merge_requests": [{"a": 1}, {"a": 2}], "has_more": True}
    line = row_line(row(json.dumps(page), "mcp__code__list", {"query": "a long question " * 5}), width)
    text = "".join(piece.text for piece in line)
    assert "partial" in text and len(text) <= width


@pytest.mark.parametrize(
    ("text", "arguments", "summary"),
    [
        ('{"name": "Kettle", "valid": false, "errors": [{"message": "No plug"}]}', {}, "Kettle · 1 error"),
        ('{"data": {"teas": [], "returned": 0, "next": null, "hasMore": false}}', {}, "no results"),
        ('{"uri": "/a?p=0", "end": 0, "teas": [], "next_page_uri": null, "_links": {}}', {}, "no results"),
        ('{"teas": [{"a": 1}, {"a": 2}], "next_page_uri": "/teas?page=1"}', {}, "2 teas, partial"),
        (
            "No teas found.\n\nStatistics:\n- Fetched none\n- Matched none\n- Used a call",
            {},
            "No teas found.",
        ),
        ("🍵 Sencha\n🍵 Assam\n🍵 Hojicha", {}, "3 items · 🍵 Sencha"),
        ('{"zone": "Asia/Tokyo", "day": "Sunday"}', {"to_zone": "Asia/Tokyo"}, "day: Sunday"),
        ('{"winner": "mei", "votes": 9}', {"a": "mei", "b": "tom"}, "winner: mei · votes: 9"),
        ("Search results\nFound 0 errors, 12 in a.py\nfoo", {}, "Found 0 errors, 12 in a.py"),
        (
            "No config found, using defaults\nBuilt 12 pages",
            {},
            "No config found, using defaults · Built 12 pages",
        ),
        ("Results: 8 of 10 passed\n- a ok", {}, "Results: 8 of 10 passed · a ok"),
        (
            "# Tea Search\n**Query:** sencha\n**Total Found:** 214\n\n" + "More. " * 30,
            {},
            "Tea Search · Total Found: 214",
        ),
    ],
)
def test_a_row_gives_the_outcome(text, arguments, summary):
    assert row(text, arguments=arguments).result_summary() == summary


def test_the_row_of_an_untitled_order_starts_with_its_status():
    money = {f"{kind}_money": {"amount": 1, "currency": "USD"} for kind in ("total", "tax", "tip")}
    lines = [{"name": "Sencha", "tins": 3}, {"name": "Assam", "tins": 1}]
    order = {
        "uid": "x" * 30,
        "state": "OPEN",
        "created_at": "2026-03-28T09:00:00Z",
        "lines": lines,
        "net": money,
    }
    assert row(json.dumps({"order": order}), "mcp__any__get_order").result_summary() == "OPEN · 2 lines"


def test_the_name_of_a_stream_is_no_summary():
    assert row("--- stdout ---\n1 of 3 tests failed").result_summary() == "1 of 3 tests failed"
