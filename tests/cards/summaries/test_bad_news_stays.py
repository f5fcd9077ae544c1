"""No rule that shortens a row may drop the part that says that something went wrong."""

import json
import re

import pytest

from tests.kit.results import glance, in_terminal, row

PODS = "NAME    READY\nweb     0/1\ndb      1/1\n"
SERVICE = {"name": "web"} | dict.fromkeys("abcdefg", 1)
LONG_NAMED = {"name": "Build and deploy the storefront to production", "status": "failed"}
STAMP = "2026-03-28T09:00:00Z"


@pytest.mark.parametrize(
    ("tool", "result", "news"),
    [
        ("run", {"success": False, "error": "timed out", "output": PODS}, "timed out"),
        ("run", {"status": "timeout", "output": PODS}, "timeout"),
        ("get_findings", {"findings": [], "scan_status": "failed", "files_scanned": 0}, "failed"),
        ("get_logs", {"logs": [], "exitCode": 137, "state": "OOMKilled"}, "OOMKilled"),
        ("http", {"status": 500, "headers": {"age": "1"}, "body": {"name": "Mei", "id": 7}}, "500"),
        ("http", {"response": {"status": 503}, "body": {"retry": 30, "region": "eu"}}, "503"),
        ("http", {"statusCode": 500, "headers": {"age": "1"}, "body": {"recordId": 33}}, "500"),
        ("http", {"statusCode": 429, "headers": {"retry-after": "30"}, "body": {}}, "retry-after: 30"),
        ("http", {"statusCode": 404, "body": {"found": False}}, "404"),
        ("sync", "Sync aborted after 2 items:\n\n| id | n |\n|---|---|\n| 1 | 4 |\n| 2 | 9 |", "aborted"),
        ("get", {"status": 0, "data": {"id": 7, "name": "March"}}, "March · status: 0"),
        ("can_i", {"allowed": False, "resource": SERVICE}, "allowed: false"),
        ("delete_service", {"deleted": False, "service": SERVICE}, "deleted: false"),
        ("ask", {"blocked": True, "text": "a long answer " * 8}, "blocked: true"),
        ("get", {"message": "The run to the production cluster is over", "data": LONG_NAMED}, "failed"),
        ("get", {"message": "Here it is", "data": {"id": 42, "status": "cancelled"}}, "cancelled"),
        ("put", {"message": "Was inactive", "data": {"name": "Pro", "status": "active"}}, "· active"),
        ("import", {"status": 207, "data": {"id": 7, "name": "March"}}, "207"),
        ("run", {"output": "disk is full", "stderr": ""}, "disk is full"),
        ("sync", {"added": ["39a970c9-e4e2-4883-a2d3-09bc6ccf08a8"], "status": "partial"}, "partial"),
        ("delete", "[PREVIEW ONLY]\nDeleted 14 files", "PREVIEW"),
        ("get", "[Showing first 50 of 1200 lines]\nalpha\nbeta", "50 of 1200"),
        ("get", "---\nerror: blocked\nstatus: 403\n---\nWelcome", "blocked"),
        ("ci", "🔴 Build 412\nDuration: 3m", "🔴"),
        ("get", 'No data for eu-west\n\n{"region": "eu", "limit": 10}', "No data"),
        ("get", 'Retrieved nothing: denied\n\n{"id": 7, "owner": "mei"}', "denied"),
        ("put", 'Upload failed. {"error": "too large"}', "too large"),
        ("logs", f"{STAMP} Starting\n{STAMP} [ERROR] down\n{STAMP} Exiting", "3 messages · 1 error"),
    ],
)
def test_a_row_keeps_the_bad_news(tool, result, news):
    text = result if isinstance(result, str) else json.dumps(result)
    assert news in row(text, f"mcp__any__{tool}").result_summary()


def test_a_failed_exchange_is_on_the_first_screen():
    answer = {"response": {"status": 404, "statusText": "Not Found"}, "data": {"id": 7, "name": "Mei"}}
    assert "Not Found" in " ".join(glance(answer))


@pytest.mark.parametrize(
    "text",
    [
        "Current weather in Athens:\n- Temperature: 18\n- Wind: calm\n- Sky: clear",
        "Server info:\n- CPU (%): 93\n- Memory (GB): 12\n- Host: db",
        "Found 2000 results:\n- a\n- b\n- c",
    ],
)
def test_a_records_fields_are_not_counted_as_items(text):
    assert "3 items" not in row(text).result_summary()


@pytest.mark.parametrize(
    "result",
    [
        "Files:\n- a.txt\n- b.txt\n- ... and 4,200 more",
        "Issues:\n1. Login\n2. Cart\n3. Page\n\nShowing 3 of 1204. Use page=2",
        "Migrations:\n1. Users\n2. Teas\n3. Orders\nError: connection lost",
        json.dumps({"name": "shop", "tags": ["v1", "v2", "v3"], "total": 500, "has_more": True}),
        json.dumps({"name": "shop", "tags": ["v1", "v2", "v3"], "next_cursor": "abc"}),
        json.dumps({"name": "shop", "tags": ["v1", "v2", "v3"], "isLast": False}),
        json.dumps({"name": "shop", "tags": ["v1", "v2", "v3"], "total_tags": 500}),
    ],
)
def test_a_list_that_is_not_whole_gets_no_plain_count(result):
    assert not re.search("3 (items|tags)", row(result, "mcp__any__list_tags").result_summary())


TIMES = "| test | ms |\n|---|---|\n| cart | 12 |\n| pay | 30 |\n| tax | 7 |\n"
TRACEBACK = 'Traceback (most recent call last):\n  File "a.py", line 3, in <module>\nKeyError: 7'


@pytest.mark.parametrize(
    ("result", "summary"),
    [
        (f"{TIMES}\n2 failed, 1 passed in 0.3s", "3 rows · 2 failed, 1 passed in 0.3s"),
        (f"{TIMES}\n{TRACEBACK}", "3 rows · KeyError: 7"),
        (f"{TIMES}\nError: the connection was lost\n", "3 rows · Error: the connection was lost"),
        (f'{{"a": 1, "b": 2}}\n{TRACEBACK}', "a: 1 · b: 2 · KeyError: 7"),
        (f"{TIMES}\n3 failed attempts lock the account", "3 rows"),
        (f"{TIMES}\nErrors are left out.", "3 rows"),
        (f"{TIMES}\nOK", "3 rows"),
        (f"{TIMES}\nConsole: 16 errors, 0 warnings", "3 rows"),
        (f"{TIMES}\nError: None", "3 rows"),
        (f"{TIMES}\n3 passed, 0 failed", "3 rows"),
    ],
)
def test_a_verdict_after_a_card_is_on_its_row(result, summary):
    assert row(result).result_summary() == summary


def test_a_verdict_outlasts_a_long_summary():
    record = json.dumps({"title": "A title of many words " * 10, "id": 7})
    assert row(f"{record}\n{TRACEBACK}").result_summary().endswith("… · KeyError: 7")


FRAME = "      tea  tins\n0  Sencha   120\n1   Assam    45"
RUN_IS_OVER = {"status": "completed", "message": "The run to the production cluster is over"}


@pytest.mark.parametrize(
    ("result", "ending"),
    [
        ("# Build 412\nCompiling\nFinished: FAILURE", "Build 412 · Finished: FAILURE"),
        ("# Test run\n\n..F\n\n=== 1 failed, 2 passed in 0.3s ===", "· 1 failed, 2 passed in 0.3s"),
        (f"# Execution result\n{TRACEBACK}", "· KeyError: 7"),
        ({"message": "Done", "data": {"name": "Import", "errors": ["a", "b"]}}, "Done · Import · 2 errors"),
        (RUN_IS_OVER | {"data": LONG_NAMED}, "· failed · completed"),
        (
            f"Successfully executed workflow nightly-export-to-warehouse:\n{json.dumps(LONG_NAMED)}",
            "· failed",
        ),
        (f"Updated the nightly export to the warehouse:\n{json.dumps(LONG_NAMED)}", "· failed"),
        ({"message": "Successfully fetched user but not roles", "data": {"name": "Mei"}}, "not roles · Mei"),
        ({"output": "Starting\nStep 1 ok\n", "stderr": "fatal: no remote\n"}, "fatal: no remote"),
        (f"{FRAME}\n\nKeyError: 'qty'", "KeyError: 'qty'"),
        (f"{FRAME}\n\nExecution timed out after 30 seconds", "timed out after 30 seconds"),
        (f"{TIMES}\nExited with code 1", "3 rows · Exited with code 1"),
        (f"{TIMES}\nSTDERR:\nKeyError: 'qty'\nExit code: 1", "3 rows · KeyError: 'qty'"),
        ('Validation failed. [{"field": "email"}, {"field": "age"}]', "2 rows · Validation failed."),
        ({"output": TIMES, "message": "Query was cancelled after 30 s"}, "cancelled after 30 s"),
        (f"{json.dumps(LONG_NAMED)}\n\n120 passed, 3 skipped, 2 warnings in 41.24s", "· failed"),
        ("# Run\nok\n1204 passed, 13 skipped, 2 xfailed, 114 warnings, 5 errors in 134s", "5 errors in 134s"),
        (
            {
                "message": "The transfer of 59.90 EUR to the supplier's main account was declined",
                "data": {"key": "TRF-2026-000123"},
            },
            "declined",
        ),
        (
            {"statusCode": 400, "body": {"code": "BAD", "message": "No such day"}},
            "No such day · statusCode: 400",
        ),
        (
            {"status": 500, "headers": {"age": "1"}, "body": {"name": "Sencha", "id": 3}},
            "Sencha · status: 500",
        ),
    ],
)
def test_a_row_ends_in_what_went_wrong(result, ending):
    text = result if isinstance(result, str) else json.dumps(result)
    assert row(text).result_summary().endswith(ending)


def test_a_status_of_0_need_not_be_good():
    assert "status: 0" in row(json.dumps({"status": 0, "gasUsed": 21000, "logs": 3})).result_summary()


def test_a_warning_between_two_data_frames_is_shown():
    found = row(f"Result:\n{FRAME}\n\nWarning: 40 rows were skipped\n\nTotals:\n{FRAME}")
    assert found.result_summary() == "2 rows · 2 rows"
    assert "40 rows were skipped" in in_terminal(found, limit=20)


def test_a_failure_after_a_long_data_frame_is_on_the_first_screen():
    frame = "       tea  tins" + "".join(f"\n{n}  Sencha   120" for n in range(10, 40))
    assert row(frame).result_summary() == "30 rows"
    assert "Exited with code 1" in in_terminal(row(f"{frame}\n\nExited with code 1"), limit=20)


def test_a_refusal_beside_headers_is_on_the_first_screen():
    answer = {"success": False, "headers": {"server": "nginx"}, "body": {"recordId": 33}}
    assert glance(answer)[0] == "success: false"
