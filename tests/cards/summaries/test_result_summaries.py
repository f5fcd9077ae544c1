"""A row says what was asked and what came back."""

import json
import re

import pytest

from tests.kit.logs import answered, json_lines, started, toolview, write_log
from tests.kit.results import in_terminal, row


@pytest.mark.parametrize(
    ("result", "summary"),
    [
        ([{"affected_rows": 5000}], "5,000 rows affected"),
        ([{"n": 3}], "n: 3"),
        ({"items": []}, "no results"),
        ([], "no results"),
        ({"number": 4, "title": "Lid leaks", "state": "open"}, "Lid leaks · open"),
        ({"success": True, "order": {"name": "Gift box"}}, "Gift box"),
        ({"columns": [{"a": 1}], "indexes": [{"a": 1}, {"a": 2}]}, "columns: 1 item · 2 indexes"),
        ({"message": "Saved.", "took": 3}, "Saved."),
        (["green", "black"], "green, black"),
        ("### Page\n- Page Title: Checkout\n- Console: 1 errors, 0 warnings", "Checkout · 1 console error"),
        ("# Brewing\n\nUse **soft** water.", "Brewing"),
        ("Started.\n" + "working\n" * 50 + "3 passed in 0.1s", "3 passed in 0.1s"),
        ("Saved the order.\n" + "detail\n" * 50, "Saved the order. …"),
        ("", "no content"),
        (["green", "black", "white"], "3 items · green, black, white"),
        ("Tea: 1, Name: Green\nTea: 2, Name: Black", "2 items · Tea: 1, Name: Green"),
        ("a | Uji | 2024\nb | Assam | 2025", "2 lines · a | Uji | 2024"),
        (
            "# Search Failed\n\nThe index is gone.\n" + "More advice.\n" * 9,
            "Search Failed · The index is gone.",
        ),
        (
            "Tea: Sencha\nHome: https://a.example/sencha\nVersion: 3\n\n" + "More words. " * 9,
            "Tea: Sencha · Version: 3",
        ),
        (
            "Title: Kettles\nScore: 9\nBy: mei\nfirst\n---\nTitle: Tins\nScore: 4\nBy: tom\nsecond",
            "2 items · Kettles",
        ),
        ("1. Kettles\n   Points: 9 | Author: mei\n2. Tins\n   Points: 4 | Author: tom", "2 rows"),
        ("shop: tea\ndata:\n- NAME: green\n- NAME: black", "2 rows"),
        ('Teas:\n[{"a": 1}, {"a": 2}]\n\n' + "Some advice on paging.\n" * 12, "2 rows"),
        ("# Open tasks\n\nNo tasks found.", "Open tasks · No tasks found"),
        ("# What to do\n\n1. Order tins\n   Due: May\n\n2. Pay VAT", "What to do: 2 items"),
        ("# Projects\n\n- finance: 1 task\n- shop: 3 tasks\n- stock: 2 tasks", "Projects: 3 items"),
        ("## Services (2 shown)\n\n- cart\n- pay", "Services (2 shown)"),
        ("Found 0 search results:", "Found 0 search results"),
        ("# Trace\n\n- **Spans:** 5\n- **Errors:** 1", "Trace · 1 error"),
        ({"QueueUrls": [f"https://queues.example/123456789012/{n}" for n in "abc"]}, "3 queue urls"),
        ({"data": [{"a": 1}, {"a": 2}], "_hints": [{"label": "Orders"}]}, "2 rows"),
        ({"units": {"t": "°C"}, "daily": {"time": ["2026-03-28", "2026-03-29"], "t": [12, 14]}}, "2 rows"),
        (
            "# Open orders\n\nShowing 2 of 9.\n\n" + "- a tin of tea\n" * 9,
            "Open orders · Showing 2 of 9, partial",
        ),
        ("# Release 1.4\n\nIt ships on the 4th.\n" + "Some more words.\n" * 9, "Release 1.4"),
        ("Found 2 notes:\n" + "a long note about the tea that came today\n" * 2, "Found 2 notes"),
        ("# Notes\n\n## 1. Kettle\nDescale it.\n\n## 2. Tins\nOrder more.", "Notes: 2 items"),
        ("Note by Mei:\nDescale the kettle.\n\nNote by Tom:\nOrder more tins.", "2 items"),
        ("Started by Mei\n" + "compiling\n" * 20 + "Finished: FAILURE", "Finished: FAILURE"),
        ({"title": "Open tasks", "tasks": [{"a": 1}, {"a": 2}]}, "Open tasks · 2 tasks"),
        (
            {"user": {"name": "mei", "age": 3}, "keys": [{"a": 1}, {"a": 2}], "groups": [{"b": 1}]},
            "mei · 2 keys · groups: 1 item",
        ),
        ({"firstName": "Mei", "lastName": "Tanaka", "phone": None}, "Mei Tanaka"),
        ({"sys_id": "7", "record": dict.fromkeys("abcd", 1) | {"title": "Leak", "state": "2"}}, "Leak"),
        ({"output": ["starting", "connecting", "giving up " * 12, ""]}, "3 lines"),
        ({"tasks": [], "totalCount": 0, "appliedFilters": {"text": "coffee"}}, "no results"),
        ({"teas": [], "total": 0, "shown": 0}, "no results"),
        ({"payments": [], "balance": 0}, "balance: 0"),
        ({"_class": "org.example.Job", "color": "red"}, "color: red"),
        ({"Class": ["Item"], "Function": ["net"]}, "Class: Item · Function: net"),
        ('{"done": ["a"], "failures": []}\nCompleted 1 task.', "Completed 1 task."),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_result_summary(result, summary):
    found = row(result if isinstance(result, str) else json.dumps(result))
    assert (found.result_summary(), found.looks_failed) == (summary, False)


def test_a_record_that_was_made_is_known_by_its_new_number():
    made = json.dumps({"id": 306, "title": "Order tins", "description": "Two boxes are left."})
    assert row(made, arguments={"title": "Order tins"}).result_summary() == "#306 Order tins"


def test_an_empty_list_beside_an_error_is_not_drawn_as_no_results():
    failed = json.dumps({"status": "Error", "message": "Error: there is no such group.", "results": []})
    shown = in_terminal(row(failed), 100, limit=20).split("\n", 1)[1]
    assert "no such group" in shown and "no results" not in shown


def test_a_count_is_of_affected_rows_only_after_a_write():
    result = '{"rows": [], "count": 2}'
    assert row(result, arguments={"sql": "UPDATE t SET a = 1"}).result_summary() == "2 rows affected"
    assert row(result, arguments={"sql": "SELECT 1"}).result_summary() == "0 rows · count: 2"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Database error: no such table: tins", "Database error: no such table: tins"),
        ("### Error\nThe tab was closed.", "The tab was closed."),
        ("ValueError: not a tea", "ValueError: not a tea"),
        ("Failed to reach the shop: timeout", "Failed to reach the shop: timeout"),
        ('{"object": "error", "status": 404, "message": "No such page."}', "No such page."),
        ('{"ok": false, "error": "not_in_channel"}', "not_in_channel"),
        ('[{"error": "No such tea"}]', "No such tea"),
        ('{"a.py": {"result": "error", "reason": "It has changed."}}', "It has changed."),
    ],
)
def test_an_error_that_was_not_flagged_keeps_its_state_and_shows_its_cause(text, cause):
    found = row(text).to_dict()
    assert (found["state"], found["looksFailed"], found["resultSummary"]) == ("ok", True, cause)


@pytest.mark.parametrize(
    ("text", "tool"),
    [
        ("No errors: all is well", "check"),
        ("Error handling is described below.", "docs"),
        ("ERROR disk full\nINFO retrying", "logs"),
        ("Error: the first line of a file\nand the second", "read_file"),
        ('{"id": 7, "name": "nightly", "status": "error", "error": "timeout"}', "get_job"),
        ('{"error": null, "value": 1}', "get"),
    ],
)
def test_an_answer_about_errors_is_none(text, tool):
    assert not row(text, f"mcp__a__{tool}", {"path": "a.log"}).looks_failed


def test_suspect_selects_what_looks_failed(tmp_path):
    results = [answered("a"), answered("b", "Error: no tin"), answered("c", "Error: no", is_error=True)]
    log = write_log(tmp_path / "s.jsonl", *map(started, "abc"), *results)
    assert [found["id"] for found in json_lines("show", log, "--suspect")] == ["b"]
    assert [found["id"] for found in json_lines("show", log, "--suspect", "--failed")] == ["b", "c"]
    assert "no tin  looks failed" in toolview("show", log, "--suspect").out


@pytest.mark.parametrize(
    ("text", "arguments", "summary"),
    [
        ("Detailed Results:\n", {}, "nothing after “Detailed Results:”"),
        ("Site map:\n\n[1] /a\n\n[2] /b", {}, "Site map: 2 items"),
        ("Thread ID: 19e0a00000000000\nSubject: Invoice\n\n" + "Hello. " * 30, {}, "Invoice"),
        ('Silence created:\n{\n  "id": 7\n}', {}, "Silence created: id: 7"),
        ('{"name": "Sencha", "tins": 4}', {"tea": "Sencha"}, "tins: 4"),
        ('{"order": [], "posts": {}, "truncated": false}', {}, "no results"),
        ('{"tags": [], "active": false}', {}, "active: false"),
        ("[]", {"sql": "CREATE TABLE teas (name text)"}, "no rows returned"),
        ("### Result\n42\n### Page\n- Page Title: Shop", {}, "42"),
    ],
)
def test_a_row_is_no_preamble_no_id_and_no_argument(text, arguments, summary):
    assert row(text, arguments=arguments).result_summary() == summary


def test_a_log_in_one_section_does_not_speak_for_the_others():
    page = "### Page\n- Page Title: Shop\n- Console: 7 errors, 0 warnings"
    events = "### Events\n- [ERROR] The cart is down\n- [ERROR] The cart is still down"
    assert row(f"{page}\n{events}").result_summary() == "Shop · 7 console errors"


@pytest.mark.parametrize(
    ("opening", "line", "count"),
    [
        ("Pages:\n", "{n}. /tea/page-{n}\n", "Pages: 900 items"),
        ("Pages:\n", "- /tea/page-{n}\n", "Pages: 900 items"),
        ("", "table_{n}\n", "900 lines"),
        ("", "🔵 tin {n}\n", "900 items"),
    ],
)
def test_a_long_list_is_counted_to_its_end_or_not_at_all(opening, line, count):
    def summary_of(size):
        return row(opening + "".join(line.format(n=n + 1) for n in range(size))).result_summary()

    assert summary_of(900).startswith(count)
    assert not re.search(r"\d (?:items|lines)", summary_of(30_000))
