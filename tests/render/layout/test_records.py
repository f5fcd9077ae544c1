"""A record opens on its title, its status and its text, and folds its plumbing."""

import json
import re

import pytest

from tests.kit.logs import call
from tests.kit.results import TOOL, glance, html, in_terminal, row
from toolview import Result, Text, present


def test_a_title_links_to_the_web_page_and_never_to_the_api():
    issue = {"title": "Leak", "url": "https://api.code.example/issues/1"}
    assert not re.search(r"<a [^>]*>Leak", html(issue))
    assert re.search(
        r'<a href="https://code.example/1"[^>]*>Leak', html(issue | {"web_url": "https://code.example/1"})
    )


def test_a_record_opens_with_its_title_and_its_text():
    pull = {
        "id": 31,
        "number": 151,
        "locked": False,
        "milestone": None,
        "state": "open",
        "title": "Round once",
    }
    pull |= {
        "body": "Fixes #142.",
        "user": {"login": "mei"},
        "created_at": "2026-03-27T10:18:18Z",
        "additions": 7,
    }
    assert glance(pull) == [
        "#151 Round once open",
        "mei · 2026-03-27 10:18 UTC",
        "Fixes #142.",
        "additions 7",
        "+ 8 more fields",
    ]


def test_what_is_wrong_comes_first_and_what_is_over_does_not():
    container = {"name": "cart", "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    pod = {
        "spec": {"node": "n1"},
        "metadata": {"name": "cart-1"},
        "status": {"phase": "Running", "containerStatuses": [container]},
    }
    assert glance(pod)[1].startswith("CrashLoopBackOff · ")
    assert row(json.dumps(pod)).result_summary() == "cart-1 · Running · CrashLoopBackOff"
    container["lastState"] = container.pop("state")
    assert row(json.dumps(pod)).result_summary() == "cart-1 · Running"
    targets = [{"instance": "a", "health": "up"}, {"instance": "b", "health": "down"}]
    assert row(json.dumps(targets)).result_summary() == "2 rows · 1 down"


def test_a_long_record_keeps_its_total_in_sight_and_says_it_once():
    settings = {f"setting_{letter}": letter for letter in "abcdefghijklmn"}
    shown = glance({"title": "Invoice 7"} | settings | {"net_total": 480, "total": 480})
    assert [line for line in shown if "480" in line] == ["total 480"]


def test_what_a_transport_adds_is_folded():
    headers = {"HTTPHeaders": {"date": "Tue, 29 Dec 2026 05:21:08 GMT", "server": "Werkzeug"}}
    answer = {"QueueName2": "orders", "ResponseMetadata": headers}
    assert "Werkzeug" not in "".join(glance(answer)) + row(json.dumps(answer)).result_summary()


def test_a_field_of_html_paragraphs_shows_its_words_and_keeps_its_source():
    ticket = {"title": "Leak", "description": "<p>The <b>lid</b> leaks &amp; drips.</p>"}
    assert glance(ticket)[:2] == ["Leak", "The lid leaks & drips."]
    assert "<b>lid</b>" in in_terminal(row(json.dumps(ticket)), 200)
    with_a_picture = ticket | {"description": '<p>See <img src="lid.png"></p>'}
    assert glance(with_a_picture)[1] == "See [image]"
    assert 'src="lid.png"' in in_terminal(row(json.dumps(with_a_picture)), 200)


def test_a_time_that_python_printed_reads_as_a_time():
    index = {"name": "teas", "created": "datetime.datetime(2026, 3, 28, 9, 11, tzinfo=tzutc())"}
    assert glance(index)[1] == "2026-03-28 09:11 UTC"


def test_what_describes_an_answer_is_not_a_part_of_its_record():
    record = {"id": 41, "name": "Harbour Hotel", "city": "Bristol"}
    answer = {"record": record, "metadata": {"note": "Some fields", "method": "auto"}, "related": None}
    assert glance(answer) == ["#41 Harbour Hotel", "city Bristol", "+ 2 more fields", "+ metadata, related"]


def test_a_stack_trace_as_a_text_is_shown():
    error = {"id": 7, "file": "a.py", "stack_trace": "Traceback:\n  import tea\nNo module named tea"}
    assert "No module named tea" in glance(error)


def test_an_id_of_plain_words_is_a_fact_and_a_run_together_one_is_an_id():
    task = {"name": "Import", "index_uid": "recipes", "batch_uid": "b-7731", "unpaid": 3, "hostid": 10501}
    assert glance(task)[:3] == ["Import", "index_uid recipes", "unpaid 3"]
    assert "10501" not in " ".join(glance(task))


def test_references_are_folded_and_a_translated_value_is_its_text():
    reference = {"sys": {"type": "Link", "linkType": "Space", "id": "shop"}}
    entry = {"sys": {"space": reference}, "fields": {"name": {"en-US": "Sencha"}, "price": {"en-US": 8.5}}}
    assert glance(entry)[:2] == ["Sencha", "price 8.5"]
    assert "Link" not in " ".join(glance(entry))


def test_a_choice_with_its_label_is_said_once():
    assert glance({"name": "Switch", "status": {"value": "active", "label": "Active"}})[0] == "Switch Active"


def test_a_text_that_is_also_stored_as_json_is_shown_once():
    stored = json.dumps({"root": {"children": [{"text": "We close on Sunday. " * 9}]}})
    lines = glance({"title": "Hours", "text": "We close on Sunday.", "lexical": stored})
    assert "root" not in " ".join(lines)


def test_a_long_message_beside_a_record_is_shown():
    message = "The workflow was created with the id Wf57. " + "Use get_workflow to see it. " * 3
    lines = glance({"success": True, "data": {"name": "Sign-ups", "active": False}, "message": message})
    assert any("Wf57" in line for line in lines)


def test_an_order_shows_its_total_bare_and_folds_its_zeros():
    taxes = {f"{kind}_tax": "0.00" for kind in ("cart", "shipping", "discount", "total")}
    lines = glance({"id": 1042, "status": "done", "currency": "GBP", **taxes, "total": "23.45"})
    assert lines[:3] == ["#1042 done", "currency GBP", "total 23.45"]


def test_the_name_of_who_changed_a_record_is_not_its_title():
    board = {"id": 11, "changed_by_name": "Priya", "board_title": "Weekly sales", "a": 1, "b": 2, "c": 3}
    assert glance(board)[0] == "#11 Weekly sales"


def test_a_record_that_holds_its_own_form_is_a_tree():
    def branch(depth):
        return {"op": "+", "left": branch(depth - 1), "right": [branch(depth - 1)]} if depth else {"n": 1}

    for value in (branch(5), [branch(5)]):
        lines = glance(value)
        assert "left: 3 fields" in lines and not any("left.left" in line for line in lines)


@pytest.mark.parametrize(
    ("members", "line"),
    [
        ({"expected": "Hello", "actual": "hello"}, "actual hello"),
        (
            {"at": "2026-03-28T09:00:00Z", "tokyo": "2026-03-28T18:00:00+09:00"},
            "tokyo 2026-03-28 18:00 +09:00",
        ),
        ({"fluid": 250}, "fluid 250"),
        ({"version": "3.10"}, 'version "3.10"'),
    ],
)
def test_a_fact_that_only_resembles_a_repeat_an_id_or_a_price_is_shown_as_it_is(members, line):
    assert line in glance({"name": "x", **members})


def test_a_time_that_dotnet_printed_reads_as_a_time():
    assert glance({"name": "teas", "created": "/Date(1774689060000)/"})[1] == "2026-03-28 09:11 UTC"


def test_an_error_that_is_json_after_a_word_is_drawn_as_json():
    text = "Error: " + json.dumps({"status": 404, "message": "No\nsuch tea"}, indent=2)
    failed = present(call(TOOL, state="error", result=Result((Text(text),))))
    assert [card.tag for card in failed.card.cards] == ["json"]
    assert "Error:" in in_terminal(failed)


def test_a_small_record_shows_the_id_that_its_call_did_not_give():
    shop = {"orgID": "39a970c9-e4e2-4883-a2d3-09bc6ccf08a8", "name": "Tea shop"}
    assert f"orgID {shop['orgID']}" in glance(shop)
    assert f"orgID {shop['orgID']}" not in glance(shop, {"id": shop["orgID"]})


@pytest.mark.parametrize(
    ("url", "is_shown"), [("https://img.example/pot.jpg", True), ("https://api.example/v1/pots/7", False)]
)
def test_a_record_shows_the_address_of_its_file_and_not_of_its_api(url, is_shown):
    assert (f"url {url}" in glance({"title": "Teapot", "url": url, "width": 1024})) == is_shown


def test_an_object_is_plumbing_only_where_it_names_a_class():
    assert "object Pod/web-1" in glance({"name": "Restart", "object": "Pod/web-1", "count": 2})
    assert "object event" not in glance({"name": "Restart", "object": "event", "count": 2})


def test_the_parties_of_a_transfer_are_shown():
    payer, signature = "0x" + "ca978112" * 5, "0x" + "597c28c3" * 8
    transfer = {"from": payer, "r": signature, "gas": 21000, "nonce": 42, "chain": 56, "value": 2, "fee": 1}
    assert f"from {payer}" in glance(transfer)
    assert signature not in " ".join(glance(transfer))


def test_a_failed_record_shows_why():
    state = {"name": "Failed", "message": "Timed out"}
    run = {"id": 7, "name": "nightly", "state": state} | {
        f"count_{key}": n for n, key in enumerate("abcdefg", 1)
    }
    assert "state.message Timed out" in glance(run)
