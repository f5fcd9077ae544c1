"""What a row takes from the members around a record, and from the name of its tool."""

import json

import pytest

from tests.kit.results import row

KETTLE = {"id": "k7", "name": "Kettle", "state": "ACTIVE"}
PAGES = [f"https://tea.example/{page}" for page in ("green", "black", "white")]


def summary(result, tool="tool"):
    text = result if isinstance(result, str) else json.dumps(result)
    return row(text, f"mcp__any__{tool}").result_summary()


@pytest.mark.parametrize(
    ("around", "expected"),
    [
        ({"status": "success"}, "Kettle · ACTIVE"),
        ({"status": "success", "message": "Retrieved the device successfully"}, "Kettle · ACTIVE"),
        ({"success": True, "message": "OK"}, "Kettle · ACTIVE"),
        ({"status": "success", "message": "Kettle was resumed"}, "Kettle was resumed · ACTIVE"),
        ({"success": True, "message": "Marked as read"}, "Marked as read · Kettle · ACTIVE"),
        ({"status": "declined", "message": "Processed"}, "Processed · Kettle · ACTIVE · declined"),
        ({"status": 403}, "Kettle · ACTIVE · status: 403"),
        ({"status": 200}, "Kettle · ACTIVE"),
        ({"status": "queued"}, "Kettle · ACTIVE · queued"),
        ({"response": {"size": 0, "timeout": 15000}}, "Kettle · ACTIVE"),
    ],
)
def test_only_news_around_a_record_reaches_the_row(around, expected):
    assert summary(around | {"data": KETTLE}) == expected


@pytest.mark.parametrize(
    ("result", "tool", "expected"),
    [
        ({"success": True, "zone": 3, "cost": 95}, "calculate_cost", "cost: 95 · zone: 3 · success: true"),
        ({"env": "dev", "secretValue": "v2"}, "get_secret", "secretValue: v2 · env: dev"),
        ({"depth": 1, "urls": PAGES[:2]}, "map", f"depth: 1 · urls (2): {PAGES[0]}, {PAGES[1]}"),
        ({"response": {"timeout": 5}, "body": {"data": [KETTLE, KETTLE]}}, "list_devices", "2 devices"),
    ],
)
def test_a_row_opens_with_what_the_tool_is_for(result, tool, expected):
    assert summary(result, tool) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'Trace Details for ID: 7f3a\n{"id": "7f3a0000-0000-4000-8000-000000000000", "name": "brew"}',
            "brew",
        ),
        ('The device is on.\n{"id": "k7", "name": "Kettle"}', "The device is on. · Kettle"),
        ("# Brewing guide\n\n| Tea | Time |\n|---|---|\n| a | 1 |\n| b | 4 |", "Brewing guide · 2 rows"),
        ("# Query results\n\n| Tea | Time |\n|---|---|\n| a | 1 |\n| b | 4 |", "2 rows"),
        ('Successfully paused job:\n{"id": "k7", "name": "Mail"}', "Successfully paused job: Mail"),
        ("Distance: 0.9 km\nFrom: [13.3, 52.5]", "Distance: 0.9 km · From: [13.3, 52.5]"),
    ],
)
def test_words_and_the_value_after_them_share_a_row(text, expected):
    assert summary(text) == expected


ID = "39a970c9-e4e2-4883-a2d3-09bc6ccf08a8"
ERROR = json.dumps({"error": {"message": "No such campaign"}}, indent=2)


@pytest.mark.parametrize(
    ("result", "tool", "expected"),
    [
        ({"bids": [[9, 1]] * 3, "asks": [[8, 2]] * 4}, "get_book", "3 bids · 4 asks"),
        ({"id": ID, "success": True, "errors": []}, "create_lead", f"id: {ID} · success: true"),
        ({"context": "shop", "output": "web scaled"}, "scale", "output: web scaled · context: shop"),
        ({"data": {"change": KETTLE}, "extensions": {"cost": 3}}, "change", "Kettle · ACTIVE"),
        ({"data": ERROR}, "get_campaign", "No such campaign"),
    ],
)
def test_a_row_finds_the_answer_among_other_members(result, tool, expected):
    assert summary(result, tool) == expected


ANSWER = "You can return unopened tea within 30 days [1]. The refund reaches your card in five days [2]."


@pytest.mark.parametrize(
    ("result", "tool", "expected"),
    [
        ({"id": 8, "name": "Docs", "matches": []}, "search_docs", "no results"),
        ({"id": 8, "name": "Ana", "groups": []}, "get_user_groups", "Ana · 0 groups"),
        ({"id": 8, "name": "Ana", "groups": []}, "get_user", "Ana"),
        (
            {"app": "shop", "findings": [], "note": "Use triage mode."},
            "get_findings",
            "Use triage mode. · 0 findings",
        ),
        ({"summary": {"login": 2, "search": 5}}, "stats", "login: 2 · search: 5"),
        ({"summary": ANSWER, "citations": [{"id": 1}, {"id": 2}]}, "ask", f"2 citations · {ANSWER[:65]}…"),
        ("Shop\nURL: a\n\nAdmin\nURL: b\n\nStock\nURL: c", "list_sources", "3 items · Shop"),
        (
            "Limits\n======\n\n| Plan | Calls |\n|---|---|\n| a | 1 |\n| b | 4 |",
            "fetch_docs",
            "Limits · 2 rows",
        ),
    ],
)
def test_a_row_says_what_was_asked_for(result, tool, expected):
    assert summary(result, tool) == expected


ENVELOPE = {"code": 200, "message": "Success", "request_id": ID, "timestamp": "2026-03-28T09:10:00"}


@pytest.mark.parametrize(
    ("result", "tool", "expected"),
    [
        (ENVELOPE | {"data": {"height": 9784}}, "locate", "height: 9784"),
        (ENVELOPE | {"data": {"error": "No such flight"}}, "locate", "error: No such flight"),
        ({"number": 507, "hashes": list("abcdef")}, "get_block", "#507 · 6 hashes"),
        ('List Vaults succeeded.\n{"vaults": ["notes"], "count": 1}', "list", "vaults: notes · count: 1"),
        ('Retrieved 3 languages\n["de", "en", "ja"]', "list", "Retrieved 3 languages"),
        ({"content": "---\ntags: a\n---\n# Stock\n\nLow.", "size": 9}, "get", "content: Stock · size: 9"),
    ],
)
def test_a_receipt_gives_way_to_the_answer(result, tool, expected):
    assert summary(result, tool) == expected


def test_an_index_goes_by_its_size():
    assert summary({f"tea{n}": n for n in range(1500)}) == "1,500 fields"


def test_a_total_that_is_no_larger_count_leaves_a_list_its_size():
    order = {"id": 1042, "status": "paid", "total": 59.9, "refunds": []}
    assert summary(order, "get_order_refunds") == "#1042 · paid · 0 refunds"
    assert summary({"name": "shop", "tags": ["v1", "v2", "v3"], "count": 3}, "list_tags") == "shop · 3 tags"


def test_a_word_in_a_large_index_is_not_its_title():
    assert summary({f"word{n}": n for n in range(1500)} | {"name": 77}) == "1,501 fields"


def test_a_record_with_no_title_goes_by_its_key_beside_a_message():
    answer = {"message": "Issue created", "data": {"id": 42, "key": "SHOP-42", "status": "open"}}
    assert summary(answer, "get") == "Issue created · SHOP-42 · open"


def test_a_name_that_finds_no_room_leaves_no_stump():
    message = "Deployment finished but 3 of 12 replicas failed their health check"
    record = {"name": "storefront-production-eu-west", "status": "degraded"}
    found = summary({"status": "partial_success", "message": message, "data": record})
    assert found == "Deployment finished but 3 of 12 replicas failed… · degraded · partial_success"


def test_a_list_that_shows_all_of_itself_is_counted():
    assert summary("Issues:\n1. Login\n2. Cart\n3. Page\n\nShowing 3 of 3") == "Issues: 3 items"
