"""Results that look like a family and are not of it, beside their neighbours that are."""

import json

import pytest

from tests.kit.results import SPILL, main_card, row

TWO = [{"id": 1, "name": "assam"}, {"id": 2, "name": "sencha"}]
LIST = json.dumps(TWO)


def tool(name, result, **arguments):
    return row(result if isinstance(result, str) else json.dumps(result), f"mcp__shop__{name}", arguments)


@pytest.mark.parametrize(
    "result",
    [
        {"order": "A1", "total": 59, "items": TWO},
        {"total": 120, "passed": 118, "failures": TWO},
        {"table": "events", "total_rows": 90000, "columns": TWO},
        {"items": TWO, "stats": {"total": 80, "closed": 78}},
        {"start": 1700000000, "end": 1700003600, "points": TWO},
        {"timezone": "CET", "offset": 3600, "events": TWO},
        {"pages": 12, "tables": TWO},
        {"items": TWO, "has_more": False, "next_cursor": "x"},
        f"Total time: 350 ms\n{LIST}",
        f"Answer: A survey found 1,200 farms.\n{LIST}",
        f"{LIST}\nNo more results available.",
        "| tea | cost |\n|---|---|\n| a | 10 |\n| b | 20 |\n\nTotal: 30",
        "# Paging\n\nThe footer reads Showing 1-20 of 57 here.\n\n- one\n- two",
    ],
    ids=str,
)
def test_a_number_that_counts_something_else_leaves_a_result_whole(result):
    assert not tool("report", result).card.is_partial


@pytest.mark.parametrize(
    ("result", "summary"),
    [
        ({"records": TWO, "offset": "itr/rec2"}, "2 rows, partial"),
        ({"Items": TWO, "LastEvaluatedKey": {"id": 2}}, "2 rows, partial"),
        ({"items": TWO, "metadata": {"continue": "eyJ"}}, "2 rows, partial"),
        ({"rows": TWO, "totalRows": "5000"}, "2 of 5,000 rows"),
        ({"rows": TWO, "has_errors": False, "next_cursor": "x"}, "2 rows, partial"),
        ({"status": 200, "pagination_token": "x", "body": LIST}, "2 rows, partial"),
        (f"2 of 57 teas:\n{LIST}", "2 of 57 rows"),
        (f"Done in 5 ms (limit 2 reached)\n{LIST}", "2 rows, partial"),
    ],
    ids=str,
)
def test_a_page_says_so(result, summary):
    assert tool("report", result).result_summary() == summary


@pytest.mark.parametrize(
    ("path", "text", "lines"),
    [
        ("n.md", '"# Note\\n\\nmore"', ["# Note", "", "more"]),
        ("a.py", "```python\nx = 1\n```", ["x = 1"]),
        ("codes.yaml", "400: Bad\n401: Worse\n", ["400: Bad", "401: Worse"]),
        ("n.md", "Lines 10-11 need work\na\nb\n", ["Lines 10-11 need work", "a", "b"]),
        (".prettierrc", '{"semi": true}\n', ['{"semi": true}']),
        ("a.sql", "-- a.sql\nSELECT 1;\n", ["-- a.sql", "SELECT 1;"]),
        ("a.py", "a\nb\n\n[Showing lines 1-2 of 900. Use offset=3 to continue.]", ["a", "b"]),
    ],
)
def test_only_the_files_own_lines_get_numbers(path, text, lines):
    card = tool("read_file", text, path=path).card
    assert [(line.number, line.text) for line in card.lines] == list(enumerate(lines, 1))


@pytest.mark.parametrize(
    "result",
    [
        "The file a.py does not exist.",
        "Error: File not found: a.py\nDid you mean b.py?",
        "Successfully read a.py (1 line)\n\nx = 1",
        "a\nb\n\nFile truncated at 50000 characters.",
        {"path": "a.py", "size": 2000000, "content": "", "encoding": "none"},
        {"path": "a.py", "content": "x\ny", "offset": 100, "total_lines": 900},
    ],
    ids=str,
)
def test_what_is_said_about_a_file_is_not_numbered_as_the_file(result):
    assert tool("read_file", result, path="a.py").card.tag != "read"


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ("Request failed with status code 401", "Request failed with status code 401"),
        ("An error occurred while searching: timeout", "An error occurred while searching: timeout"),
        ("Neo4j Error: bad input", "Neo4j Error: bad input"),
        ({"message": "Not Found", "status": "404"}, "Not Found"),
        ({"title": "Not Found", "status": 404, "detail": "No such order"}, "No such order"),
        ({"stdout": "", "error": {"name": "ZeroDivisionError", "value": "by zero"}}, "by zero"),
        ("# Unable to log in\n\nSteps follow.", None),
        ("# Standard error\n\nIt is a deviation.", None),
        ({"id": "abc", "title": "TypeError: x", "type": "error"}, None),
        ({"status": "ok", "error": "none"}, None),
    ],
    ids=str,
)
def test_an_error_is_told_from_a_result_about_one(result, cause):
    found = tool("get", result)
    assert (found.result_summary() if found.looks_failed else None) == cause


@pytest.mark.parametrize(
    "record",
    ["- name: t{0}\n  shelf: s{0}\n", "Name: t{0}\nShelf: s{0}\n\n"],
)
def test_no_record_is_made_of_two_that_a_gap_tore(record):
    whole = "".join(map(record.format, range(50)))
    head, tail = whole[: whole.index("s3") - 3], whole[whole.index("t47") :]
    card = main_card(tool("stock", f"{head}\n\n[...]\n\n{tail}{SPILL}"))
    assert card.rows == [[f"t{n}", f"s{n}"] for n in (0, 1, 2, 48, 49)]


def test_records_with_other_keys_after_a_gap_are_not_of_the_list():
    text = '{"teas": [{"id": 1, "tea": "a"}, {"i\n\n[...]\n\n"}, {"id": 9, "user": "u"}]}'
    assert main_card(tool("stock", text + SPILL)).rows == [[1, "a"]]


def test_a_cut_command_keeps_its_status():
    text = '{"stdout": "a\\nb\n\n[...]\n\nc\\n", "exit_code": 2}'
    assert tool("run", text + SPILL, command="make").result_summary() == "exit 2, partial"


def test_the_thing_that_was_asked_for_is_not_its_list():
    event = {"eventId": "1", "summary": "Tasting", "status": "confirmed", "attendees": TWO}
    assert tool("get_event", event).result_summary() == "Tasting · confirmed"


def test_a_query_that_reads_changes_no_rows():
    found = tool("query", [{"job": "purge", "rows_affected": 5000}], query="SELECT * FROM audit")
    assert found.result_summary() == "1 row · job: purge · rows_affected: 5000"


def test_one_column_is_a_table():
    assert tool("query", "count(*)\n42", query="SELECT count(*) FROM t").card.rows == [[42]]


def test_findings_under_their_path():
    text = "/a.js\n  1:2  error    'x' is not defined  no-undef\n  3:1  warning  No console\n\n2 problems\n"
    assert tool("lint", text).result_summary() == "1 error · 1 warning"
