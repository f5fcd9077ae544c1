"""Line numbers, totals, "partial", "no results", "looks failed" and "continue with" each need evidence."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.kit.logs import answered, call, event, rows_of, started, write_log
from tests.kit.results import in_terminal, row
from toolview import Result, Text, present
from toolview.render.translation import chinese

TWO = [{"id": 1, "title": "Leak"}, {"id": 2, "title": "Dent"}]


def tool(name, result, **arguments):
    return row(result if isinstance(result, str) else json.dumps(result), f"mcp__shop__{name}", arguments)


@pytest.mark.parametrize("argument", [{"skip": 100}, {"symbol": "brew"}, {"part": 2}, {"view_range": [5, 6]}])
@pytest.mark.parametrize("result", ["x = 1\ny = 2\n", {"content": "x = 1\ny = 2\n"}], ids=["text", "field"])
def test_an_argument_that_is_not_understood_may_have_moved_the_window(result, argument):
    card = tool("read_file", result, path="a.py", **argument).card
    assert (card.tag, card.cards, card.blocks[0].text) == ("generic", [], "x = 1\ny = 2\n")


@pytest.mark.parametrize("argument", [{}, {"owner": "acme", "ref": "main"}, {"offset": 0, "raw": False}])
def test_arguments_that_only_name_the_file_leave_it_whole(argument):
    assert tool("read_file", "x = 1\ny = 2\n", path="a.py", **argument).result_summary() == "lines 1–2 of 2"


def test_a_sentence_about_a_file_is_not_the_file():
    dropped = "[embedded resource unsupported; raw resource data remains available to programmatic callers]"
    assert tool("get_file_contents", f"Downloaded the file\n{dropped}", path="a.py").card.cards == []
    two_blocks = Result((Text("Read 2 lines."), Text("x = 1\ny = 2\n")))
    assert present(call("mcp__a__read_file", {"path": "a.py"}, result=two_blocks)).card.tag == "generic"


@pytest.mark.parametrize(
    ("envelope", "arguments", "summary"),
    [
        ({"total": 3, "page": 1, "limit": 2}, {}, "2 of 3 issues"),
        ({"total_count": 2}, {}, "2 issues"),
        ({"total": 57}, {}, "2 of 57 issues"),
        ({"total": 57, "project": "shop"}, {"limit": 2}, "2 of 57 issues"),
        ({"total": 57, "project": "shop"}, {}, "2 issues · total: 57"),
        ({"total_count": 57, "has_more": False}, {}, "2 issues · total_count: 57"),
        ({"total": 57, "offset": 55, "has_more": False}, {}, "2 of 57 issues"),
        ({"offset": 55, "limit": 10, "has_more": False}, {}, "2 issues"),
        ({"next": "Ask the supplier"}, {}, "2 issues"),
        ({"after": "2026-03-01"}, {}, "2 issues"),
        ({"cursor": "abc"}, {"cursor": "abc"}, "2 issues"),
    ],
    ids=str,
)
def test_a_total_is_claimed_where_it_is_sure_and_quoted_where_it_is_not(envelope, arguments, summary):
    assert tool("list_issues", {"issues": TWO, **envelope}, **arguments).result_summary() == summary


@pytest.mark.parametrize(
    "text",
    [
        "Please send me 3 more boxes",
        "From: mei\n\nThe output was truncated, and\n3 more boxes",
        f"The notebook has 2 cells. Showing first 2\n{json.dumps(TWO)}",
        f"Showing 0-2 of 2 issues\n{json.dumps(TWO)}",
        f"Found 9 results\nhas_more: false\n{json.dumps(TWO)}",
        json.dumps({"id": 7, "text": "A long post", "truncated": True}),
    ],
)
def test_words_that_only_sound_like_paging_claim_nothing(text):
    assert not tool("get", text).card.is_partial


@pytest.mark.parametrize(
    ("fields", "parameters", "note"),
    [
        ({"next_cursor": "x"}, ["limit", "cursor"], "Continue with cursor=x."),
        ({"next_cursor": "x"}, ["start_cursor"], "Continue with start_cursor=x."),
        ({"pageInfo": {"hasNextPage": True, "endCursor": "x"}}, ["after"], "Continue with after=x."),
        ({"next_range": "A4:B9"}, ["range"], "Continue with range=A4:B9."),
        ({"total": 27, "start_at": 10}, ["startAt"], "Continue with startAt=12."),
        ({"next_cursor": "x"}, ["limit"], "The result gives a cursor for the rest (next_cursor: x)."),
        ({"next": "https://a.example/2"}, ["cursor"], "a cursor for the rest (next: https://a.example/2)."),
    ],
    ids=str,
)
def test_only_an_argument_in_the_tools_schema_is_named(tmp_path, fields, parameters, note):
    schema = {"properties": {name: {} for name in parameters}}
    catalog = event("request/header", header={"tools": [{"name": "mcp__a__b", "parameters": schema}]})
    page = answered("c", json.dumps({"issues": TWO, **fields}))
    [found] = rows_of(write_log(tmp_path / "s.jsonl", catalog, started("c"), page))
    assert in_terminal(found, 200).rstrip().endswith(note)


@pytest.mark.parametrize(
    ("text", "is_failure"),
    [
        ("Unable to log in", False),
        ("Cannot pay with a coupon\n\nThe form stays empty.", False),
        ("Login failed: the form stays empty\n\nIt started on Monday.", False),
        ("TypeError: tin is undefined\n\nSteps to see it follow.", False),
        ('{"id": 4, "name": "nightly", "success": false}', False),
        ("Unable to load the issue: timeout", True),
        ("Could not find issue 4", True),
        ("Error: issue 4 is locked\n\nAsk its owner.", True),
        ("TypeError: tin is undefined\n\n    at brew (a.js:3)", True),
    ],
)
def test_a_title_is_no_failure(text, is_failure):
    assert tool("get_issue", text, id=4).looks_failed == is_failure


def test_no_results_is_said_only_of_a_whole_answer():
    assert tool("run_script", 'Done.\n{"orders": []}').result_summary() == "no results"
    assert (
        tool("run_script", 'Port 8000 is open.\nOrders:\n{"orders": []}').result_summary().startswith("Port")
    )
    assert tool("validate", {"errors": []}).result_summary() != "no results"
    assert tool("delete", {}).result_summary() != "no results"


def test_no_singular_is_made_up_and_no_english_noun_stands_in_chinese():
    one, two = (tool("list_statuses", records) for records in (TWO[:1], TWO))
    assert (one.result_summary(), two.result_summary()) == ("1 row · Leak", "2 statuses")
    assert two.result_summary(chinese) == "2 条记录"


LOADED_WORDS = st.sampled_from(
    [
        *(
            "Error: no tins",
            "Unable to log in",
            "Traceback (most recent call last):",
            "Request failed with 500",
        ),
        *("... and 25 more", "Showing 1-2 of 57", "[Results truncated]", "Page 1 of 3", "Found 99 results"),
        *("has_more: true", "next_cursor: abc", "No results", "total: 57", "has_more: false"),
    ]
)
RECORDS_AROUND = st.sampled_from(
    [
        lambda text: json.dumps({"id": 4, "title": text, "body": f"{text}\n{text}"}),
        lambda text: json.dumps({"id": 4, "content": f"{text}\n" + "The lid leaks.\n" * 20 + text}),
        lambda text: json.dumps([{"title": text}, {"title": "Dent"}]),
        lambda text: json.dumps({"issues": [{"title": text}, {"title": "Dent"}], "total_count": 57}),
        lambda text: f"Two issues.\n{json.dumps([{'title': 'Dent'}, {'title': text}])}",
        lambda text: f"| id | title |\n|---|---|\n| 1 | Dent |\n| 2 | {text} |",
        lambda text: f"ID: 1\nSubject: Dent\n\nID: 2\nSubject: {text}",
        lambda text: f"Title: A\nURL: https://a.example\nText:\nOne.\n\n{text}",
        lambda text: f"Subject: {text}\nFrom: mei\n\nShe wrote that {text}",
        lambda text: f"a.py:1:{text}\nb.py:2:{text}",
    ]
)


def claims_of(found):
    cuts = [(cut.by, cut.shown, cut.total, cut.resume, cut.cursor) for cut in found.card.cuts]
    return found.looks_failed, cuts, found.result_summary() == "no results"


@given(RECORDS_AROUND, LOADED_WORDS, st.sampled_from(["get_issue", "search"]))
def test_paging_or_error_words_inside_a_record_change_no_claim(record_around, words, name):
    loaded, harmless = (tool(name, record_around(text), query="lid") for text in (words, "The lid leaks"))
    assert claims_of(loaded) == claims_of(harmless)


def test_an_empty_list_beside_the_calls_own_arguments_is_no_results():
    answer = json.dumps({"window": "1h", "movers": []})
    assert row(answer, "mcp__any__top_movers", {"window": "1h"}).result_summary() == "no results"
    assert row(answer, "mcp__any__top_movers", {"window": "1d"}).result_summary() != "no results"


def test_the_empty_list_of_a_failed_call_is_not_no_results():
    answer = json.dumps({"success": False, "message": "No table Coffees", "records": []})
    found = row(answer, "mcp__any__list_records")
    assert found.looks_failed
    assert "no results" not in in_terminal(found)
