"""Values inside wrappers: JSON in a string, an MCP result in a text, an epoch under any name."""

import json

import pytest

from tests.kit.results import glance, html, in_terminal, row

TEAS = [{"name": "Sencha", "tins": 4}, {"name": "Assam", "tins": 9}]
NOW = 1774689060000


def as_a_result(text, **more):
    return json.dumps({"content": [{"type": "text", "text": text}], **more})


def test_a_result_that_was_wrapped_twice_gets_its_card():
    assert row(as_a_result(json.dumps(TEAS))).card.to_records() == TEAS


def as_the_python_sdk_writes_it(text, **more):
    block = {"type": "text", "text": text, "annotations": None}
    return json.dumps({"_meta": None, "content": [block], "isError": False, **more}, indent=2)


@pytest.mark.parametrize("structured", [None, {"result": TEAS}, {"result": json.dumps(TEAS)}])
def test_a_wrapper_may_have_nulls_and_the_same_data_again(structured):
    text = as_the_python_sdk_writes_it(json.dumps(TEAS), structuredContent=structured)
    assert row(text).card.to_records() == TEAS


@pytest.mark.parametrize("tool", ["read_file", "get_tea"])
def test_an_error_that_a_gateway_passed_on_looks_failed_and_gives_its_cause(tool):
    text = as_the_python_sdk_writes_it("Error: no such file: 'teas.csv'", isError=True)
    found = row(text, f"mcp__any__{tool}", {"path": "teas.csv"})
    assert (found.looks_failed, found.result_summary()) == (True, "no such file: 'teas.csv'")


def test_a_file_that_a_gateway_passed_on_has_its_own_lines():
    found = row(as_the_python_sdk_writes_it("Sencha\nAssam\n"), "mcp__any__read_file", {"path": "teas.txt"})
    assert [line.text for line in found.card.lines] == ["Sencha", "Assam"]


@pytest.mark.parametrize(
    "more", [{"isError": True}, {"role": "assistant"}, {"structuredContent": {"tins": 4}}]
)
def test_a_wrapper_that_says_more_is_kept(more):
    assert next(iter(more)) in in_terminal(row(as_a_result("Tea is ready", **more)))


def test_no_cell_opens_on_the_json_in_a_string():
    jobs = [{"queue": "mail", "payload": json.dumps({"order": n, "amount": 18.5})} for n in (7, 8)]
    assert "mail order: 7, amount: 18.5" in glance(jobs)
    assert '{"order": 7, "amount": 18.5}' in in_terminal(row(json.dumps(jobs)))


def test_json_in_a_cell_is_not_reduced_to_its_name():
    jobs = [{"n": n, "payload": json.dumps({"name": f"job {n}", "status": "failed"})} for n in (7, 8)]
    assert "7 name: job 7, status: failed" in glance(jobs)


def test_a_text_that_only_starts_like_json_stays_as_it_is():
    assert '7 {"order": 7} and more' in glance(
        [{"n": n, "note": f'{{"order": {n}}} and more'} for n in (7, 8)]
    )


def test_a_typed_value_goes_by_its_value():
    rows = [{"country": {"stringValue": name}, "orders": n} for n, name in enumerate(["Japan", "India"])]
    assert "India 1" in glance(rows)


def test_an_epoch_near_the_records_time_is_a_time():
    assert "ready 2026-03-28 09:12 UTC" in glance({"name": "shop", "createdAt": NOW, "ready": NOW + 63_000})


@pytest.mark.parametrize(
    ("key", "number"), [("served", 1534000000000), ("size", NOW), ("revenue", NOW), ("served", NOW // 10)]
)
def test_any_other_large_number_stays_a_number(key, number):
    assert f"{key} {number}" in glance({"name": "shop", "createdAt": NOW, key: number})


def test_a_short_list_in_a_tree_takes_one_line():
    assert glance({"count": 2, "ids": [5, 6], "ok": True}) == ["count: 2", "ids: [5, 6]", "ok: true"]
    assert "\\n" not in " ".join(glance({"count": 1, "outputs": ["Sencha 4\nAssam 9"]}))


def test_the_object_that_a_tool_is_named_after_gives_a_row_its_columns():
    analyses = [
        {"newIssues": n, "pullRequest": {"number": 310 + n, "title": f"Change {n}", "status": "Open"}}
        for n in range(2)
    ]
    assert glance(analyses, tool="list_pull_requests")[1].startswith("310 Change 0 Open")


def test_an_object_with_times_for_keys_is_a_series():
    usage = {str(NOW // 1000 + 1800 * n): percent for n, percent in enumerate([12, 18, 71, 22])}
    lines = glance({"cpu": {"unit": "%", "usage": usage}})
    assert any(line.endswith("12 to 71, last 22") for line in lines)
    memory = glance({"ram": {"unit": "bytes", "usage": dict.fromkeys(usage, 2254176256)}})
    assert any(line.endswith("last 2254176256") for line in memory)
    assert row(json.dumps({"cpu": {"unit": "%", "usage": usage}})).result_summary() == "unit: % · 1 series"
    assert "1774690860" in in_terminal(row(json.dumps({"cpu": {"unit": "%", "usage": usage}})))


def test_an_empty_list_in_a_cell_is_a_dash_on_a_page_too():
    assert ">–<" in html([{"name": "Sencha", "tags": ["green"]}, {"name": "Assam", "tags": []}])


def test_columns_show_their_types():
    table = {"name": "orders", "columns": [{"name": "id", "type": "bigint"}, {"name": "at", "type": "date"}]}
    assert "id bigint" in glance(table)


@pytest.mark.parametrize(
    ("items", "words"),
    [(["green", "loose leaf"], "green, loose leaf"), ([{"g": 50}, {"g": 100}], "g: 50; g: 100")],
)
def test_no_cell_opens_on_the_json_list_in_a_string(items, words):
    teas = [{"name": "Sencha", "packs": json.dumps(items)}, {"name": "Assam", "packs": json.dumps(items[:1])}]
    assert f"Sencha {words}" in glance(teas)
    assert json.dumps(items) in in_terminal(row(json.dumps(teas)))


def test_a_list_of_rows_in_a_record_is_a_table():
    assert "9.5 2" in glance({"updated": 7, "bids": [[9.7, 1], [9.5, 2], [9.1, 3]], "asks": [[9.9, 4]] * 3})


def test_a_tree_that_would_leave_the_first_screen_is_a_record():
    def matrix(unit):
        return [[{"value": n, "text": f"{n} {unit}"} for n in (2, 4, 6)]]

    assert "durations 2 min, 4 min, 6 min" in glance({"distances": matrix("km"), "durations": matrix("min")})


def test_files_are_told_apart_by_their_addresses():
    files = [
        {"id": f"0b6f1c2e-77aa-4d10-9c3b-12ab34cd56e{n}", "url": f"https://img.example/{n}.jpg"}
        for n in (1, 2)
    ]
    assert any("https://img.example/2.jpg" in line for line in glance(files))


@pytest.mark.parametrize(
    ("beside", "words"),
    [
        ({"metadata": {"took": 9}}, "2 rows"),
        ({"nextCursor": "abc"}, "partial"),
        ({"success": False}, "success: false"),
    ],
)
def test_a_result_that_was_passed_on_with_more_fields_is_read_with_them(beside, words):
    assert words in row(as_a_result(json.dumps(TEAS), **beside)).result_summary()


def test_a_text_that_was_passed_on_with_a_cursor_is_partial():
    assert (
        row(as_a_result("Sencha and Assam", nextCursor="abc")).result_summary() == "Sencha and Assam, partial"
    )
