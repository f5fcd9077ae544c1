"""Records whose answer lies in their headers, behind nulls, or beside a list that is only a part of them."""

import json

import pytest

from tests.kit.logs import call
from tests.kit.results import glance, in_terminal, row
from toolview import present

TINS = [{"kind": "PARAGRAPH", "words": "Order tins"}, {"kind": "PARAGRAPH", "words": "Weigh them"}]
NO_SUBJECT = [{"name": "From", "value": "mei@tea.example"}, {"name": "Subject", "value": None}]


def summary(value, tool="tool", arguments=None):
    return row(json.dumps(value), f"mcp__any__{tool}", arguments).result_summary()


def mail(sender, subject):
    headers = {"Received": "by 10.0.0.7", "From": sender, "Subject": subject, "To": "shop@tea.example"}
    pairs = [{"name": name, "value": value} for name, value in headers.items()]
    return {
        "id": f"19b5feceb66ffc8{len(subject)}",
        "snippet": "Are they in?",
        "internalDate": "1774689060000",
        "payload": {"headers": pairs},
    }


def test_a_mail_opens_with_its_subject_and_folds_its_headers():
    one = mail("mei@tea.example", "Tins")
    assert glance(one)[0] == summary(one) == "Tins"
    assert "10.0.0.7" not in " ".join(glance(one))
    assert "10.0.0.7" in in_terminal(row(json.dumps(one)))


def test_mails_read_as_a_thread():
    lines = glance([mail("mei@tea.example", "Tins"), mail("tom@tea.example", "Re: Tins")])
    assert "tom@tea.example 2026-03-28 09:11 UTC Re: Tins" in lines


def test_the_nodes_of_a_note_are_not_counted_as_notes():
    note = {"name": "notes/kQuhQ58NRzLmyvcQre1ooH", "creator": "mei", "content": "Order tins", "nodes": TINS}
    assert summary(note, "search_notes") == "Order tins · 2 nodes"


def test_several_nulls_are_folded_and_one_is_not():
    assert glance({"trial": 0, "params": None, "notes": None}) == ["trial 0", "+ 2 more fields"]
    assert "params: null" in glance({"trial": 0, "params": None})


def test_one_kind_of_setting_does_not_take_every_line():
    checks = {f"health_check_{name}": f"{name} {n}" for n, name in enumerate("abcdefghijklmnopqrs")}
    assert "shelf top" in glance({"name": "shop", **checks, "shelf": "top"})


@pytest.mark.parametrize(
    ("address", "is_shown"), [("redis://queue:6379", True), ("redis://mei:secret@queue:6379", False)]
)
def test_a_record_shows_where_to_connect_unless_that_holds_a_password(address, is_shown):
    assert (
        f"connection_url {address}" in glance({"name": "queue", "size": 4, "connection_url": address})
    ) == is_shown


def test_the_only_cell_of_a_query_shows_its_lines():
    plan = json.dumps({"operation": "Index lookup", "rows": 37}, indent=2)
    assert '"rows": 37' in glance([{"EXPLAIN": plan}], {"sql": "SELECT 1"})
    assert summary([{"EXPLAIN": plan}], arguments={"sql": "SELECT 1"}) == "EXPLAIN: 4 lines"


@pytest.mark.parametrize(
    ("value", "tool", "words"),
    [
        ({"status": "success", "shape": "EMPTY", "message": "Cut successfully"}, "cut", "· shape: EMPTY"),
        ({"id": 48, "status": "Completed", "result": "Failed"}, "get_build", "#48 · Failed"),
        ({"valid": False, "errors": TINS, "suggestions": TINS}, "check", "valid: false"),
        ({"id": "7f3a", "code": 20000, "items": []}, "request", "0 items"),
        (
            {"stdout": "", "stderr": "cat: a.txt: No such file", "exitCode": 1},
            "run",
            "exit 1 · cat: a.txt: No",
        ),
        ({"engine": "leaves", "organic": [], "credits": 1}, "web_search", "organic: 0 items"),
        ({"type": "file", "model": "small", "file": {"name": "tea.png"}}, "draw", "file: tea.png · type"),
    ],
)
def test_the_row_has_the_one_thing_that_came_back(value, tool, words):
    assert words in summary(value, tool)


def test_nulls_that_are_the_answer_are_shown():
    study = {"study": "tins", "goal": None, "end": None}
    assert summary(study, arguments={"study": "tins"}) == "goal: null · end: null"
    assert "goal: null" in glance(study, tool="get_goal")


def test_a_row_does_not_add_a_new_secret_to_its_message():
    assert summary({"message": "Key made successfully", "secret": "tea"}) == "Key made successfully"


def test_a_record_is_not_folded_under_its_name_beside_the_day_that_it_was_asked_for():
    tea = {"title": "Sencha", "origin": "Uji", "text": "<p>Grassy.</p>\n  <pre>70 °C</pre>"}
    tea |= {f"size_{n}": n for n in range(5)}
    lines = glance({"date": "2026-03-28", "offer": {"date": "2026-03-28", "link": "/7", "tea": tea}})
    assert lines[:4] == ["Sencha", "Grassy.", "70 °C", "origin Uji"]
    assert "allowed: false" in summary({"allowed": False, "tea": tea})


def test_a_profile_goes_by_its_name_and_not_by_its_job():
    assert summary({"title": "SRE", "real_name": "Mei Lin", "email": "mei@tea.example"}) == "Mei Lin"


def test_a_long_error_in_one_line_of_json_is_drawn_without_escapes():
    error = json.dumps({"message": 'The tea "Sencha" is there already', "hint": "Rename it. " * 9})
    found = present(call("mcp__any__add", text=f"Error adding: {error}", state="error"))
    assert [card.value for card in found.card.cards] == [json.loads(error)]


def test_a_part_with_a_list_of_its_own_is_not_folded_under_its_name():
    analysis = {"name": "Shelf", "props": [{"name": "tins", "type": "int"}, {"name": "tea", "type": "str"}]}
    assert "tins int" in glance({"summary": "Analysed the shelf", "analysis": analysis})


def test_the_addresses_of_an_avatar_take_no_spare_line():
    user = {"name": "Mei", "active": True, "avatarUrls": {"48x48": "https://tea.example/mei"}}
    assert "tea.example" not in " ".join(glance(user))


def test_the_list_of_a_part_does_not_take_the_row():
    booking = {"ref": "XK29", "confirmed": False, "flight": {"name": "BA117", "legs": TINS}}
    assert summary(booking) == "ref: XK29 · confirmed: false · flight.name: BA117"


def test_a_count_of_failures_follows_a_verdict_at_once():
    report = {"valid": False, "imported_contacts": TINS, "updated_contacts": TINS, "failedCount": 3}
    assert summary(report).startswith("valid: false · failedCount: 3")


def test_a_finished_stage_does_not_hide_the_status():
    deploy = {"name": "deploy", "stage": "done", "status": "rolled_back", "outcome": "error"}
    assert summary(deploy) == "deploy · rolled_back"


def test_nulls_beside_a_bare_success_are_shown():
    assert "latitude: null" in glance({"ok": True, "latitude": None, "longitude": None})


def test_a_mail_without_a_subject_is_not_called_none():
    assert summary(mail("mei@tea.example", "Tins") | {"payload": {"headers": NO_SUBJECT}}) == "Are they in?"


def test_commands_stand_on_lines_of_their_own():
    commands = ["tea weigh --grams 4", "tea brew --at 70"]
    assert glance({"name": "Sencha", "commands": commands})[2:4] == commands


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("Fetching: 0%\rFetching: 50%\rERROR: connection reset", "exit 1 · ERROR: connection reset"),
        ("Receiving: 0%\rfatal: early EOF", "exit 1 · fatal: early EOF"),
        ("Fetching: 0%\rFetching: 50%", "exit 1"),
        (f"Sent: {'tea ' * 2000}\nRefused", "exit 1"),
    ],
    ids=["error", "fatal", "progress", "long"],
)
def test_the_start_of_a_failed_commands_output_is_not_its_cause(output, words):
    assert summary({"stdout": "", "stderr": output, "exitCode": 1}, "run") == words


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ({"topic": None, "facts": ["Steamed", "Grassy"]}, "facts: Steamed, Grassy"),
        ({"schema": "public", "columns": TINS, "indexes": TINS}, "2 columns · 2 indexes"),
        ({"origin": "Uji", "shelf": {"row": 2, "side": "left"}}, "origin: Uji"),
    ],
)
def test_a_record_whose_title_was_asked_for_gives_what_else_it_has(others, words):
    assert summary({"title": "Sencha"} | others, "describe", {"title": "Sencha"}) == words


PULL = "https://code.example/shop/pull/191"


def test_a_receipt_goes_by_its_page_and_not_by_the_id_in_the_database():
    receipt = {"id": "3404677334", "url": PULL}
    assert row(json.dumps(receipt)).result_summary() == "code.example/shop/pull/191"
    assert glance(receipt) == ["id 3404677334", f"url {PULL}"]


@pytest.mark.parametrize(
    ("url", "heading"), [(PULL, "Leak"), ("https://desk.example/3404677334", "#3404677334 Leak")]
)
def test_a_long_id_is_a_records_number_only_if_its_page_has_it(url, heading):
    assert glance({"id": 3404677334, "title": "Leak", "url": url})[0] == heading


def test_a_new_document_gives_its_address_where_the_call_gave_its_title():
    document = {"title": "Brewing", "content": "Warm the pot.\n" * 30, "url": "https://wiki.example/brewing"}
    found = row(json.dumps(document), "mcp__any__create_document", {"title": "Brewing"})
    assert found.result_summary() == "wiki.example/brewing"


def test_a_summary_that_reports_a_failure_is_not_displaced_by_a_name():
    run = {"name": "nightly", "status": "completed", "summary": "3 of 12 checks failed"}
    assert row(json.dumps(run)).result_summary() == "3 of 12 checks failed · completed"


@pytest.mark.parametrize("new_id", ["job_4812", "we_1Mr5jULkdIwHu7ix1ibLTM00", "41234567"])
def test_a_receipt_keeps_an_id_that_its_page_does_not_stand_for(new_id):
    hook = {"url": "https://app.example/hook"}
    found = row(json.dumps({"id": new_id} | hook), "mcp__any__create_webhook", hook)
    assert found.result_summary() == f"id: {new_id}"
