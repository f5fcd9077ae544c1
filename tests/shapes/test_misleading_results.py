"""Results that resemble a window, a page, an empty answer or an error, and are something else."""

import json

import pytest

from tests.kit.results import main_card, row

CODE = "x = 1\ny = 2"
HITS = "a.py:3:brew()\nb.py:9:brew(2)"
TWO = [{"id": 1, "title": "Leak"}, {"id": 2, "title": "Dent"}]
TINS = [{"tea": "Sencha", "tins": 30}, {"tea": "Assam", "tins": 27}]


def tool(name, result, **arguments):
    return row(result if isinstance(result, str) else json.dumps(result), f"mcp__shop__{name}", arguments)


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("read_file", f"📄 a.py\n\n{CODE}"),
        ("read_file", f"# a.py (21 bytes)\n{CODE}"),
        ("read_file", f"File content:\n{CODE}"),
        ("read_file", f"Total lines: 2\n\n{CODE}"),
        ("read_file", f"{CODE}\n\n(End of file)"),
        ("read_file", "Access denied - outside the allowed folders\nAllowed: /srv"),
        ("read_file", {"content": CODE, "start": 100, "length": 11}),
        ("read_file", {"code": "ENOENT", "message": "no such file"}),
        ("read_file", {"success": False, "content": "", "error": "gone"}),
        ("read_file", f"<content>\n{CODE}\n</content>"),
        ("read_file", "x = 1\n... [400 lines omitted] ...\ny = 2\n"),
        ("read_file", {"content": f"{CODE}\n... [truncated]"}),
        ("read_file", {"content": CODE, "page": 2, "total_pages": 4}),
        ("read_file", "1: x = 1\n2: y = 2\n...\n90: z = 3\n"),
        ("read_file", "Error: file not found\n"),
        ("get_file_summary", {"content": "Sets x.\nSets y."}),
    ],
    ids=str,
)
def test_what_may_not_be_the_files_own_lines_gets_no_numbers(name, result):
    assert tool(name, result, path="a.py").card.tag != "read"


@pytest.mark.parametrize(
    "arguments",
    [{"path": "a.PDF"}, {"path": "a.py#L10-L11"}, {"path": "a.py:10"}, {"path": "a.py", "encoding": "hex"}],
    ids=str,
)
def test_a_call_for_something_other_than_the_files_lines_gets_no_numbers(arguments):
    assert tool("read_file", f"{CODE}\n", **arguments).card.tag != "read"


def test_each_of_several_files_is_read_as_one_alone_would_be():
    text = "a.py:\n```python\nx = 1\n```\n\nb.py:\ny = 2\n[truncated]\n"
    card = tool("read_files", text, paths=["a.py", "b.py"]).card
    assert [(file.path, file.total_lines) for file in card.cards] == [("a.py", 1)]
    assert card.is_partial


def test_a_diff_that_was_left_out_makes_the_rest_partial():
    files = [{"path": "a", "diff": "@@ -1 +1 @@\n-4\n+5\n"}, {"path": "b", "diff": "", "too_large": True}]
    assert tool("get_diffs", files).result_summary() == "+1 −1, partial"


@pytest.mark.parametrize(
    ("result", "summary"),
    [
        (f"{CODE}\n[Showing lines 1-2 of 700]", "lines 1–2 of 700"),
        (f"[Lines 1-2 of 2]\n{CODE}", "lines 1–2 of 2"),
        (f"[Showing lines 1-2 of chunk 2 of 7]\n{CODE}", "lines 1–2"),
        (f"[Showing lines 1-2, total: 5,000 bytes]\n{CODE}", "lines 1–2"),
        ({"content": CODE, "metadata": {"total_lines": 150}}, "lines 1–2 of 150"),
        ({"total_lines": 150, "data": {"content": CODE}}, "lines 1–2 of 150"),
        ({"content": CODE, "content_truncated": True}, "lines 1–2, partial"),
        ({"content": CODE, "eof": False}, "lines 1–2, partial"),
        ({"content": CODE, "next_cursor": "x"}, "lines 1–2, partial"),
        ({"content": CODE, "line_count": 400}, "lines 1–2"),
        ({"content": CODE, "page": 1, "total_pages": 4}, "lines 1–2"),
        ({"content": f"{CODE}\n", "total_lines": 3}, "lines 1–2"),
    ],
    ids=str,
)
def test_a_files_total_is_the_stated_count_of_its_lines(result, summary):
    assert tool("read_file", result, path="a.py").result_summary() == summary


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("read_file", {"path": "a.py", "content": CODE, "offset": 1, "total_lines": 2}),
        ("search_stock", {"query": "tea", "stock": TINS, "total": 57}),
        ("get_stock", {"stock": TINS, "total_count": 57}),
        ("count_matches", "Found 57 matches\n\n| file | count |\n|---|---|\n| a.py | 30 |\n| b.py | 27 |"),
        ("grep", "Found 3 matches:\na.py:3:brew(brew)\nb.py:9:brew()"),
        ("list_issues", {"issues": TWO, "count": 100, "offset": 0}),
        ("describe_table", {"columns": [{"name": "tea"}, {"name": "tins"}], "total_count": 900}),
        ("describe_table", "Total rows: 900\n\n| column | type |\n|---|---|\n| tea | text |\n| tins | int |"),
        ("list_issues", {"issues": TWO, "next_cursor": "-1"}),
        ("list_issues", {"issues": TWO, "next_cursor": "None"}),
        ("get_plan", {"steps": TWO, "next": "deploy"}),
        ("list_issues", {"issues": TWO, "next_page": "https://a.example/2", "end_of_stream": True}),
        ("list_issues", f"Showing 2 of 5 fields\n{json.dumps(TWO * 3)}"),
    ],
    ids=str,
)
def test_a_figure_that_counts_something_else_makes_nothing_partial(name, result):
    arguments = {"pattern": "brew"} if name == "grep" else {}
    assert not tool(name, result, **arguments).card.is_partial


@pytest.mark.parametrize(
    "remark",
    [
        "(more matches not shown; narrow the search)",
        "... and 12 more matches not shown",
        "[2 matches limit reached]",
        "[truncated]",
        "... (truncated at 2 results)",
        "Page 3 of 3",
    ],
)
def test_a_remark_after_a_list_says_that_it_is_partial(remark):
    assert tool("grep", f"{HITS}\n{remark}", pattern="brew").result_summary() == "2 matches, partial"


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("update_issues", {"success": True, "updated_count": 3, "failed": []}),
        ("delete_issue", {"success": True, "data": []}),
        ("search", {"status": "pending", "results": []}),
    ],
    ids=str,
)
def test_a_write_or_unfinished_work_never_has_no_results(name, result):
    assert tool(name, result).result_summary() != "no results"


@pytest.mark.parametrize(
    ("name", "result"),
    [
        ("count_problems", {"error": 5, "warning": 10}),
        ("get_quote", {"error": {"code": 0, "message": ""}, "price": 4}),
        ("validate", {"valid": False, "errors": ["no tins"]}),
        ("get_build", {"number": 12, "status": "error"}),
        ("get_last_error", "TypeError: tin is undefined\n    at a.js:3"),
        ("run", {"output": "brewing", "exit_code": -1, "is_running": True}),
    ],
    ids=str,
)
def test_an_answer_about_errors_is_no_failure(name, result):
    assert not tool(name, result).looks_failed


@pytest.mark.parametrize("footer", ["(2 rows, 3 ms)", "... 98 more rows, use LIMIT"])
def test_a_count_of_rows_is_no_row(footer):
    assert len(main_card(tool("query", f"a,b\n1,2\n3,4\n{footer}", sql="SELECT * FROM t")).rows) == 2


def test_a_line_of_context_is_no_match():
    context = {"file": "a.py", "line": 3, "text": "# why", "type": "context"}
    match = {"file": "a.py", "line": 4, "text": "brew()", "type": "match"}
    assert tool("search_code", [context, match]).result_summary() == "1 match"


def test_a_command_has_the_arguments_that_were_given_apart():
    assert tool("run", "total 0\n", command="ls", args=["-l", "my teas"]).card.command == "ls -l 'my teas'"


def test_an_empty_list_beside_an_error_is_no_empty_answer():
    found = row(json.dumps({"status": "Error", "message": "The log group does not exist", "results": []}))
    assert (found.looks_failed, found.result_summary()) == (True, "The log group does not exist")


def test_a_cursor_of_digits_inside_next_makes_a_list_partial():
    page = {"results": [{"tea": "a"}, {"tea": "b"}], "paging": {"next": {"after": "1050"}}}
    assert row(json.dumps(page), arguments={"after": "7"}).card.cuts[0].resume == "after=1050"


def test_an_empty_list_beside_errors_in_its_metadata_is_no_empty_answer():
    text = '{"__meta__": {"errors": ["Syntax error"]}, "results": []}'
    assert "Syntax error" in row(text, "mcp__any__search").result_summary()


@pytest.mark.parametrize(
    ("key", "is_a_page"),
    [("hasToken", False), ("accessToken", False), ("nextPageToken", True), ("ContinuationToken", True)],
)
def test_only_the_token_of_a_page_leaves_an_empty_list_the_whole_answer(key, is_a_page):
    summary = row(json.dumps({"cookies": [], key: False})).result_summary()
    assert summary == ("no results" if is_a_page else f"{key}: false")
