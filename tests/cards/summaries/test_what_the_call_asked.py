"""A row answers what the call asked, as its tool's name and its arguments tell it."""

import json

import pytest

from tests.kit.results import in_terminal, row

TEAS = [{"name": "Sencha", "tins": 4}, {"name": "Assam", "tins": 9}]
BUYER = {"name": "Mei Lin", "title": "Tea Buyer", "email": "mei@tea.example", "first_name": "Mei"}
SERIES = [[1772323200000 + day * 86_400_000, 67432.5] for day in range(4)]
HUGE_SUMS = [[time, 1331784201934.2] for time, _ in SERIES]
DOCUMENT = {"title": "Menu", "body": {"content": [{"endIndex": 1}]}, "documentId": "1xK9fTq2Lm8Vb3Nc7Zp0"}
BLOCKED = {"decision": "BLOCKED", "triggered": [{"rule": 7, "name": "Over 500"}]}
PUBLISHED = {"url": "https://a.example/7", "edit": "https://a.example/7/edit", "token": "open-sesame"}
LOG = [{"time": "09:00", "level": level, "text": "Up"} for level in ("info", "fatal")]
NOTICE = "This service is in beta. Its endpoints and its quotas may change at any time without notice."


def summary(tool, result, **arguments):
    text = result if isinstance(result, str) else json.dumps(result)
    return row(text, f"mcp__any__{tool}", arguments).result_summary()


@pytest.mark.parametrize(
    ("tool", "arguments", "words"),
    [
        ("list_teas_tool", {}, "2 teas"),
        ("manage_teas", {"action": "list"}, "2 teas"),
        ("shop", {"operation": "list_teas"}, "2 teas"),
        ("get_events", {"action": "list_teas"}, "2 events"),
        ("request", {"method": "GET"}, "2 rows"),
    ],
)
def test_a_list_is_named_by_the_use_that_the_call_chose(tool, arguments, words):
    assert summary(tool, TEAS, **arguments) == words


@pytest.mark.parametrize(
    ("tool", "result", "words"),
    [
        ("tea_price", {"name": "Sencha", "price": 9.5, "tins": 4}, "Sencha · price: 9.5"),
        ("get_tea", {"name": "Sencha", "price": 9.5, "tins": 4}, "Sencha"),
        ("get_ticket", {"id": 7, "title": "Dent", "ticketState": "open", "votes": 2}, "Dent · open"),
        ("get_ticket", {"id": 7, "title": "Dent", "paymentState": "open", "votes": 2}, "Dent"),
        ("look_up", {"status": "success", "data": BUYER, "note": "Use the name in other calls."}, "Mei Lin"),
        ("get_run", {"name": "Build", "status": "success"}, "Build · success"),
        ("get", BUYER | {"title": "Lid leaks", "body": "Since May."}, "Lid leaks"),
        ("remember", {"scope": "shop", "stored": True}, "stored: true · scope: shop"),
        ("join", {"message": "Mei added to Buyers.", "members": TEAS}, "Mei added to Buyers. · 2 members"),
        ("find", {"message": "Found 2 teas added in May", "teas": TEAS}, "2 teas"),
        ("logs", LOG, "2 rows · 1 error"),
        ("check", {"passes": False, "criteria": TEAS}, "2 rows · passes: false"),
        ("check", {"status": "warn", "teas": TEAS}, "2 teas · status: warn"),
        ("check", {"status": "done", "valid": True, "teas": TEAS}, "2 teas"),
        ("costs", {"untagged": 28.6, "total_usd": 24.5}, "total_usd: 24.5 · untagged: 28.6"),
        ("list_tasks", [{"priority": 50, "task": "Weigh the tins", "tries": 2}], "1 row · Weigh the tins"),
        ("history", {"data": {"prices": SERIES, "caps": HUGE_SUMS}, "from": {"day": 1}}, "2 series"),
        ("rate", "# Report\n\n🟡 **Overall:** 6.2/10\n🟢 **Style:** 9/10", "Report · Overall: 6.2/10"),
        ("find", "Teas:\n- Sencha\n- Assam\n- Bancha\n\nUpdated: 2026-03-28", "Teas: 3 items"),
        ("query", 'Results (JSON):\\n{\n "records": [],\n "totalSize": 0\n}', "no results"),
        ("docs_create", {"success": True, "document": DOCUMENT}, "Menu · id: 1xK9fTq2Lm8V…"),
        ("series", "1 - x + x**3/3 - x**4/6 + O(x**6)", "1 - x + x**3/3 - x**4/6 + O(x**6)"),
        ("solve", "(a + b)**2 - (a - b)**n", "(a + b)**2 - (a - b)**n"),
        ("config", "Ignores **/dist/** and src/**", "Ignores **/dist/** and src/**"),
        ("count", "**Tins:** 4 of **Sencha**", "Tins: 4 of Sencha"),
        ("proxy", [{"type": "text", "text": json.dumps({"teas": TEAS})}], "2 teas"),
        ("judge", BLOCKED, "1 row · Over 500 · decision: BLOCKED"),
        ("judge", BLOCKED | {"id": 9, "merchant": "Inn"}, "decision: BLOCKED · 1 item · Over 500"),
        ("publish", PUBLISHED, "url: https://a.example/7 · edit: https://a.example/7/edit"),
        ("query", [TEAS], "2 rows"),
        ("get_unix_time", {"unix_time": 1798719711}, "unix_time: 1798719711"),
        ("get_filings", "# Filings: Inn\n" + "\n- **8-K** — filed in May" * 4, "Filings: Inn · 4 items"),
        ("get_filings", "# Filings: Inn\n" + "\n- **8-K** — filed" * 4 + "\n- 20 more", "Filings: Inn"),
        ("graphql", {"data": {"order": None}}, "order: null"),
        ("deploy", {"commit": {"message": "Fix"}, "status": "stuck", "at": SERIES[0][0]}, "Fix · stuck"),
        ("fetch", "<!DOCTYPE html>\n<html><head><title>Tea &amp; tins</title></head></html>", "Tea & tins"),
        (
            "fetch",
            '<?xml version="1.0"?>\n<Error><Code>Denied</Code></Error>',
            "<Error><Code>Denied</Code></Error>",
        ),
        ("read_bytes", "428c0000003c0001002a0000", "24 hex digits: 428c0000…"),
        ("save", "7c1e42d0-93ab-4f57-8a21-5be0d6c3f914", "the id 7c1e42d0…"),
    ],
)
def test_a_row_gives_the_answer(tool, result, words):
    assert summary(tool, result) == words


@pytest.mark.parametrize(
    ("tool", "result", "kept"),
    [
        ("list", "Events:\n- a\n- b\n- c\n\nTruncated at: 2026-03-28", "Truncated"),
        ("list", "Issues found:\n  - a\n  - b\n  - c\n    ... and 240 more", "240"),
        ("sync", "Sync finished:\n  - 120 created\n  - 4 updated\n  - 37 failed", "37 failed"),
        ("job", "Job 7 completed\nRows written 500\nDuration 3s\nError: N/A", "completed"),
        ("check", {"verdict": "ok", "status": "failed", "checks": TEAS}, "failed"),
        ("import", {"success": False, "message": "Contacts created", "contacts": TEAS}, "success: false"),
        (
            "get_job",
            {"job_name": "Job 7", "job_state": "done", "outcome": "failure", "a": 1, "b": 2},
            "failure",
        ),
        ("get_build", {"name": "Build 7", "status": "success", "data": {"tries": 1}}, "success"),
        ("test", "## Run\n\n- 12 passed\n- 3 failed\n- 1 skipped\n- took 3 s", "3 failed"),
        ("list", "Teas:\n- a\n- b\n- c\n- (+240 more)", "240"),
        ("count", 'Database: shop\nResult:\n{"_count": 42, "_sum": 1200}\nDone in 3 ms', "42"),
        ("find", "Use **.py and **.js", "**.py and **.js"),
        ("copy", {"files": ["a", "b"], "note": "Dry run: nothing was copied."}, "Dry run"),
    ],
)
def test_a_row_keeps_what_a_shorter_one_would_hide(tool, result, kept):
    assert kept in summary(tool, result)


@pytest.mark.parametrize(
    ("tool", "arguments", "result", "words"),
    [
        ("send_mail", {"to": "mei"}, {"to": "mei", "rejected": []}, "no results"),
        ("list_loggers", {}, [{"name": "db", "level": "ERROR"}, {"name": "web", "level": "INFO"}], "error"),
        ("get_price", {}, {"name": "Sencha", "original_price": 12, "price_now": 9}, "12"),
        ("get_password", {}, {"name": "prod", "password": "open sesame"}, "sesame"),
        ("query_events", {"action": "list_buckets"}, TEAS, "buckets"),
        ("create_issue", {}, {"title": "Dent", "parent": {"issue_id": "9f8a3c21ab7e04d5f6"}}, "9f8a"),
    ],
)
def test_a_row_does_not_say(tool, arguments, result, words):
    assert words not in summary(tool, result, **arguments)


def test_advice_for_the_model_comes_after_the_answer():
    assert summary("job", {"beta_notice": NOTICE, "minutes": 31}).startswith("minutes: 31")


def test_a_bare_heading_is_followed_by_its_words_but_not_by_code():
    text = "Work out the tax on the whole invoice.\nThen round it once, to the nearest cent, and no more."
    assert summary("read", f"Rounding\n{text}").startswith("Rounding · Work out the tax")
    assert summary("read", "Rounding\n" + "const cents = Math.round(total * 100)\n" * 3) == "Rounding …"


def test_the_error_that_a_long_list_breaks_off_with_is_on_the_row_and_the_first_screen():
    found = row("Files:\n" + "".join(f"- f{n}.py\n" for n in range(40)) + "Error: connection lost")
    assert found.result_summary() == "Error: connection lost"
    assert "connection lost" in in_terminal(found, limit=20)


def test_a_records_last_field_is_no_error_of_the_call():
    assert summary("get_job", "Job: 7\nQueue: mail\nTries: 2\nError: disk full").startswith("Job: 7")


def test_words_are_not_folded_for_a_value_that_is_only_for_the_host():
    symbols = "".join(f"@{n} function till.price_of_tea_{n} resolved\n" for n in range(5))
    assert "price_of_tea_4" in in_terminal(row(symbols + '{"_meta": {"tokens": 55}}'), limit=20)


def test_the_context_that_sources_only_back_up_is_shown():
    context = "Cart totals are rounded once, after the discount.\nAll money in the cart is kept in cents."
    answer = {"context": context, "sources": [{"n": 1, "score": 2.4}, {"n": 2, "score": 1.7}]}
    assert "rounded once" in summary("recall", answer)
