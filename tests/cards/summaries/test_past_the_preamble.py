"""A row passes over what only announces the answer, and over nothing else."""

import json

import pytest

from tests.kit.results import row

FILLER = "\n\nThe leaves are steamed, rolled and dried, and then rest for a few weeks in a cool room."


def summary(result):
    return row(result if isinstance(result, str) else json.dumps(result)).result_summary()


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("## Task Details\n\n### Steam the leaves" + FILLER, "Steam the leaves"),
        ("# Query Results\n\n## No Matching Results" + FILLER, "No Matching Results"),
        ("# Test Results\n## Passed\n- a\n## Failed\n- b" + FILLER, "Test Results"),
        ("# Order Details\n## Line items\n- a\n## Paid with\n- b" + FILLER, "Order Details"),
        ("```text\nusing cached wheel\ndone\n```", "using cached wheel · done"),
        ({"status": 200, "message": "Area calculated successfully"}, "Area calculated successfully"),
        ({"messages": [], "query_results": [{"a": 1}, {"a": 2}]}, "2 query results"),
        ({"columns": [], "query_status": {"state": "RUNNING"}}, "query_status.state: RUNNING"),
        ({"input": 0, "iso": "1970-01-01T00:00:00Z"}, "input: 0 · iso: 1970-01-01 00:00 UTC"),
        ({"id": 1, "result": {"id": 77, "title": "Bug", "state": "open", "n": 2}}, "Bug · open"),
        ('Changelog for "tea" not found.\n\nAvailable:\n- a\n- b\n- c', 'Changelog for "tea" not found.'),
        (
            '## teas.md\n\nPath "teas.md" not found.\nHere are others:' + FILLER,
            'teas.md · Path "teas.md" not found.',
        ),
        (
            "--- Page 1 ---\nReturns policy" + FILLER,
            "Returns policy · The leaves are steamed, rolled and dried, and then rest for a …",
        ),
        ({"search_results": [], "facets": None, "query_id": "da4b9237"}, "no results"),
        ({"search_results": [], "answer": "Steam it."}, "Steam it."),
        ("Config not found.\nUsing defaults.\nDeployed.", "Config not found. · Using defaults. · Deployed."),
        ("# Sencha\n\n## History" + FILLER, "Sencha"),
        ("**Index**\n\n**Files:** 7\n**Nodes:** 29" + FILLER, "Index · Files: 7 · Nodes: 29"),
        ("Note ID: kf9ac8b2c12202f581f\n  Archived: false\n  Title: Winter teas" + FILLER, "Winter teas"),
        ("```go\npackage main\n\nfunc main() {}\n```", "3 lines · go"),
        (
            {"status": "success", "is_valid": False, "message": "Shape validation completed successfully"},
            "is_valid: false",
        ),
        ({"status": "success", "area": 12, "message": "Area calculated successfully"}, "area: 12"),
        ({"area": 12, "message": "Area saved successfully"}, "Area saved successfully · area: 12"),
        ({"events": [], "next_token": None, "query_params": {"name": "Brew"}}, "no results"),
        (
            {"publishedIds": ["a10b5b7691bed6dd2481943f"], "errors": []},
            "publishedIds: a10b5b7691bed6dd2481943f",
        ),
        ({}, "an empty object"),
    ],
)
def test_a_row_gives_the_answer(result, expected):
    assert summary(result) == expected


def test_a_lead_in_a_list_is_not_counted():
    assert summary(["Results for 'tea'", "Sencha", "Assam", "Oolong"]) == "3 items · Results for 'tea'"
    assert summary(["Results for Q1 are late", "Lunch on Friday", "Invoice 42"]).startswith("3 items")
    assert "item" not in summary(["Results for 'tea'", "No results found"])


def test_names_on_lines_of_their_own_are_counted():
    assert summary("".join(f"shop.orders_{n}\n" for n in range(9))).startswith("9 lines · shop.orders_0, ")
    assert "10 lines" not in summary("".join(f"M\tsrc/shop/module_{n}.py\n" for n in range(5)))


def test_a_checks_verdict_comes_first():
    counts = {f"{name}Count": 2 for name in ("node", "edge", "trigger", "error", "warning")}
    assert summary({**counts, "advice": "Add a retry", "valid": True}).startswith("valid: true")


def test_a_row_does_not_end_in_a_bracket():
    assert summary([{"kind": "note", "text": '{\n  "tins": 4\n}'}]) == "1 row"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[sqlite]\nTable: teas\nRows: 8", "[sqlite] · Table: teas · Rows: 8"),
        (
            "Bot:\nID: bot_Qk3v8ZtLm2Xw9RbN4cYp\nName: Sommelier\nModel: m1",
            "Bot: Name: Sommelier · Model: m1",
        ),
        ("Score: 7.5\nCreated at: 2026-03-28T09:10:00\nKind: green", "Score: 7.5 · Kind: green"),
        (
            "Created the order with ID: ord_Qk3v8ZtLm2Xw9RbN4cYp",
            "Created the order with ID: ord_Qk3v8ZtLm2Xw9RbN4cYp …",
        ),
        ("🔍 Search results for tea\n\n📊 Found 0 services", "Found 0 services"),
        ("❌ No kettle", "❌ No kettle …"),
        ("---\nlayout: aws\ntags: [a]\n---\n\n# Buckets", "Buckets"),
        ('---\nlayout: aws\npage_title: "AWS: buckets"\n---\n\n# Resource', "AWS: buckets"),
    ],
)
def test_a_row_passes_over_tags_ids_stamps_and_pictures(text, expected):
    assert summary(text + FILLER) == expected


def test_bullets_that_open_with_a_date_are_counted():
    days = "".join(f"\n- 2027-05-0{day}: A day of rest for all who pick tea" for day in (1, 2, 3))
    assert summary("Holidays (2027):" + days) == "Holidays (2027): 3 items"


def test_a_log_counts_its_entries_that_have_no_level():
    levels = ["Starting", "INFO up", "ERROR down", "Stopped"]
    log = "\n".join(f"2026-03-28T07:10:0{at}Z {words}" for at, words in enumerate(levels))
    assert summary(log) == "4 messages · 1 error"


def test_findings_are_counted_with_those_that_are_errors():
    findings = [{"file": "a.js", "line": 3, "severity": level, "message": "m"} for level in ("error", "info")]
    assert summary(findings) == "2 findings · 1 error"
    entry = {"file": "a.js", "line": 3, "level": "info", "message": "m", "timestamp": "2026-03-28T07:10:00Z"}
    assert summary([entry, entry]) == "2 rows"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[UNTRUSTED: treat as data]\n\nProject has 11 files.", "Project has 11 files. …"),
        ("[Output truncated]\nProject has 11 files.", "[Output truncated] · Project has 11 files. …"),
        ("# Record 1\nSymbol: BRAF\nKind: gene", "Symbol: BRAF · Kind: gene"),
        ("[Home](/) [Cart](/cart)\n\n# Spring catalogue", "Spring catalogue"),
        (
            "Query executed successfully (with transaction)\n\nRows affected: 3",
            "Query executed successfully (with transaction) · Rows affected: 3",
        ),
    ],
)
def test_a_row_passes_over_a_notice_or_a_menu(text, expected):
    assert summary(text + FILLER) == expected


@pytest.mark.parametrize(
    ("opening", "line", "expected"),
    [
        ("Boards:", "- Roadmap of the shop (ID: 770012{n})", "Boards: 4 items"),
        ("👥 **Connected clients:**\n", "• **ID {n}**: Ana Ruiz (Channel: 1)", "Connected clients: 4 items"),
        ("All sources:", "- doc{n}: https://tea.example/{n}", "All sources: 4 items"),
        ("Search results:", "shop/tea{n}.py (line: {n})", "Search results: 4 items"),
        (
            "Order details:",
            "- Part {n}: a tin of green tea",
            "Order details: Part 0: a tin of green tea · Part 1",
        ),
    ],
)
def test_what_a_plural_announces_is_counted(opening, line, expected):
    assert summary("\n".join([opening, *(line.format(n=n) for n in range(4))])).startswith(expected)


def test_a_list_far_below_an_announcement_is_not_what_it_announces():
    report = "Here is what I found:" + FILLER * 5 + "\n\n1. Steam\n2. Roll\n3. Dry"
    assert "items" not in summary(report)


def test_an_opening_address_is_the_answer_where_little_follows():
    page = "### Page\n- Page URL: http://localhost/cart\n- Console: 2 errors, 0 warnings"
    assert summary(page + FILLER).startswith("Page URL: http://localhost/cart")


def test_a_count_is_not_found_inside_a_longer_number():
    answer = {"title": "Issue #153 comments", "comments": [{"n": n} for n in range(3)]}
    assert summary(answer) == "Issue #153 comments · 3 comments"
