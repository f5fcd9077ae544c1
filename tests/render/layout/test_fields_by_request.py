"""A call's tool and arguments say which fields of its result matter."""

import json

import pytest

from tests.kit.results import glance, row
from toolview.fields.request import Request


@pytest.mark.parametrize(
    ("tool", "things"),
    [
        ("get_brew_runs", ("brewrun", "run")),
        ("list_entities", ("entity",)),
        ("pods_list", ("pod",)),
        ("find_notes_in_notebook", ("note",)),
        ("search", ()),
    ],
)
def test_a_tool_names_its_records(tool, things):
    assert Request.of(tool, {}).things == things


def test_a_call_names_the_fields_that_it_sets_selects_and_sorts_by():
    arguments = {"order_by": "-steeped_at", "fields": ["origin"], "values": {"isOpen": True}, "q": "price"}
    assert Request.of("any", arguments).named_keys == {"steepedat", "origin", "isopen", "q"}


def test_an_id_that_is_named_after_the_tool_heads_its_record():
    run = {"kettle_id": "k1", "brew_run_id": "manual-7", "state": "queued", "litres": 2, "kind": "black"}
    assert row(json.dumps(run), "mcp__any__post_brew_run").result_summary() == "manual-7 · queued"
    assert "manual-7" not in row(json.dumps(run), "mcp__any__post_thing").result_summary().split(" · ")[0]


def test_a_switch_that_the_call_turned_off_is_shown():
    tea = {"name": "Sencha", "is_listed": False, "is_rare": False} | {f"fact_{n}": f"w{n}" for n in range(8)}
    lines = glance(tea, {"is_listed": False}, tool="update_tea")
    assert "is_listed false" in lines
    assert "is_rare false" not in lines


def test_the_column_that_a_list_is_sorted_by_is_shown():
    def tea(n):
        words = {f"remark_{at}": f"some words on {at} and {n}" for at in range(6)}
        return {"name": f"Tea {n}", **words, "stock": {"shelf": {"tins": n}}}

    teas = [tea(1), tea(2)]
    assert glance(teas, tool="list_teas")[0].startswith("name remark_0")
    assert any(
        line.startswith("name stock.shelf.tins") for line in glance(teas, {"sort": "tins"}, tool="list_teas")
    )


def test_timed_texts_from_a_tool_for_logs_are_a_thread():
    lines = [{"content": f"step {n}", "time": f"2026-03-28T09:0{n}:00Z", "pod": "cart"} for n in range(3)]
    lines.append({"content": "done", "time": "2026-03-28T09:05:00Z"})
    assert glance(lines, tool="get_workload_logs")[0] == "2026-03-28 09:00 UTC step 0"


def test_a_record_beside_its_list_is_drawn_whole_unless_the_list_was_asked_for():
    post = {"id": "p1", "title": "Bitter sencha", "author": "lena", "score": 312, "content": "It boils."}
    answer = {"post": post, "replies": [{"name": "a", "score": 1}, {"name": "b", "score": 2}]}
    lines = glance(answer, tool="get_post_details")
    assert lines[:3] == ["p1 Bitter sencha", "lena", "It boils."]
    assert "b 2" in lines
    assert "It boils." not in glance(answer, tool="get_post_replies")


def test_a_new_record_shows_its_id():
    entry = {"id": "5daa7e5aeeced7f6f39bd1c07e55", "name": "Hojicha", "price": 7}
    assert "id 5daa7e5aeeced7f6f39bd1c07e55" in glance(entry, tool="create_entry")
    assert "id 5daa7e5aeeced7f6f39bd1c07e55" not in glance(entry, {"entry": entry["id"]}, tool="get_entry")
    child = {"name": "Hojicha", "parent": {"id": entry["id"], "shelf": "a"}}
    assert "5daa7e5" not in " ".join(glance(child, tool="create_entry"))


def test_the_answer_to_a_write_shows_its_address():
    made = {
        "formId": "1IXK3u6OFK_g73zxY5Kvruxw",
        "title": "Survey",
        "responderUri": "https://tea.example/f/1",
    }
    assert "responderUri https://tea.example/f/1" in glance(made, tool="create_form")


def test_a_posted_message_is_named_by_its_text():
    posted = {"id": "dfmb4j66ptwqb7y44ufsar7huu", "create_at": 1774689060000, "message": "Tea is ready"}
    found = row(json.dumps(posted), "mcp__any__post_message", {"message": "Tea is ready"})
    assert found.result_summary() == "Tea is ready · id: dfmb4j66ptwq…"


@pytest.mark.parametrize("tool", ["post_get", "API-post-search", "deploy_status"])
def test_a_noun_that_is_a_verb_too_makes_no_record(tool):
    assert not Request.of(tool, {}).makes_a_record


def test_the_empty_list_that_a_tool_is_named_after_is_shown():
    user = {"id": 8, "name": "Ana", "team": "ops", "groups": []}
    assert "groups []" in glance(user, tool="get_user_groups")
    assert "groups []" not in glance(user, tool="get_user")
