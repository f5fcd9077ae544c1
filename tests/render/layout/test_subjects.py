"""A card is about the thing that was asked for, wherever in the result that lies."""

import json

import pytest

from tests.kit.results import glance, row

FACTS = {"origin": "Uji", "harvest": "spring", "grade": "A", "leaf": "whole"}


def summary(value, tool="tool", arguments=None):
    return row(json.dumps(value), f"mcp__any__{tool}", arguments).result_summary()


@pytest.mark.parametrize(
    "record",
    [
        {"kind": "shop#tea", "id": "t7", "snippet": {"title": "Sencha", **FACTS}},
        {"id": "t7", "status": "listed", "price": 4, "item_data": {"name": "Sencha"}},
        {"Tea": {"Id": "7", "Name": "Sencha", **FACTS, **dict.fromkeys("abcd", 1)}, "time": "2026-03-28"},
        {"tea": {"id": "t7", "name": "Sencha", **FACTS}, "shelf_ids": []},
        {
            "id": 7,
            "shelf_id": 2,
            "shelf_name": "Top",
            "listing_title": "Sencha",
            **FACTS,
            "a": 1,
            "b": 2,
            "c": 3,
        },
    ],
)
def test_a_title_is_found_inside_a_frame_or_under_a_rare_key(record):
    assert summary(record).startswith("Sencha")
    assert "Sencha" in glance(record)[0]


def test_an_order_is_not_called_by_its_customer():
    order = {"number": 7, "status": "paid", "total": 4, "billing": {"name": "Mei", **FACTS}}
    assert glance(order)[0] == "#7 paid"


def test_a_persons_title_is_a_job_and_a_state_beside_a_city_is_no_status():
    person = {
        "first_name": "Mei",
        "last_name": "Lin",
        "title": "Buyer",
        "city": "Kent",
        "state": "WA",
        "company": "Leaf",
    }
    assert glance(person)[:4] == ["Mei Lin", "title Buyer", "city Kent", "state WA"]


def test_a_small_list_does_not_displace_the_facts_beside_it():
    usage = {"quota": 471, "used": 73, "billable": 2, "regions": [{"place": "east", "share": 1}]}
    assert summary(usage, "get_usage") == "quota: 471 · used: 73 · regions: 1 item"
    assert row(json.dumps(usage), "mcp__any__list_regions").card.tag == "table"


def test_a_program_that_printed_something_has_a_result():
    assert (
        summary({"results": [], "logs": {"stdout": ["42\n"], "stderr": []}}, "run_code") == "logs.stdout: 42"
    )


def test_the_list_that_the_tool_names_is_found_beside_another():
    page = {"users": [{"id": 1, "username": "mei"}], "topic_list": {"topics": [{"title": t} for t in "ab"]}}
    assert summary(page, "list_topics") == "2 topics"


@pytest.mark.parametrize(
    "plumbing",
    [
        {"kind": "shop#tea"},
        {"resource_type": "tea"},
        {"lock_version": 4},
        {"version": 1774692000123},
        {"order_key": "order_LA2w7FMa2LUOD"},
        {"poster_path": "/qEdrjpN74WGQ105xdq05HXsX6QW.jpg"},
        {"parentKey": 201393428},
        {"customerid": 567521},
        {"css_greens": "2fcc66"},
        {"originLowerCase": "uji"},
    ],
    ids=lambda plumbing: next(iter(plumbing)),
)
def test_what_only_programs_read_is_folded(plumbing):
    lines = glance({"name": "Sencha", **FACTS, "price": 4, **plumbing})
    assert lines == ["Sencha", *(f"{k} {v}" for k, v in FACTS.items()), "price 4", "+ 2 more fields"]


@pytest.mark.parametrize(
    "fact", [{"model": "MacBookPro16"}, {"paid": True}, {"signature": "def brew(tea)"}, {"kind": "green"}]
)
def test_what_only_looks_like_that_is_shown(fact):
    [(key, value)] = fact.items()
    assert f"{key} {json.dumps(value).strip(chr(34))}" in glance(
        {"name": "Sencha", **FACTS, "price": 4, **fact}
    )


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        ({"id": 7, "title": "Leak", "state": "open"}, "#7 Leak · open"),
        ({"id": "1wgdeNit3cN2fDGMDdBalP", "title": "Leak"}, "Leak · id: 1wgdeNit3cN2…"),
        ({"success": True, "ticket": {"number": 7, "title": "Leak"}}, "#7 Leak"),
        ({"id": 7, "message": "Saved."}, "Saved."),
    ],
)
def test_a_record_that_was_made_gives_its_id(made, expected):
    assert summary(made, "create_ticket", {"title": "Leak"}) == expected


def test_a_tool_that_lists_gets_its_list_whatever_stands_beside_it():
    answer = {"Id": "a146", "Status": "OK", "ProviderName": "Shop"}
    assert (
        summary(answer | {"CreditNotes": [{"Total": 4}, {"Total": 5}]}, "list_credit_notes")
        == "2 credit notes"
    )
    assert summary({"id": 7, "name": "staging", "snapshots": []}, "list_snapshots") == "no results"


def test_a_form_of_address_is_no_title():
    assert summary({"title": "Dr", "name": "Mei Lin"}) == "Mei Lin"


@pytest.mark.parametrize(
    "time",
    [{"starttime": 1774689060}, {"dt": 1774689060}, {"created_at": {"seconds": 1774689060, "nanos": 5}}],
)
def test_an_epoch_under_a_terse_name_reads_as_a_time(time):
    assert glance({"name": "Sencha", **time})[1].endswith("2026-03-28 09:11 UTC")


def test_a_reference_that_has_its_name_is_shown():
    assert "partner_id 31, Harbour" in glance({"name": "Order", "partner_id": [31, "Harbour"], **FACTS})


def test_what_a_service_adds_to_the_rows_of_a_query_is_folded():
    rows = [{"attributes": {"type": "Cafe", "url": f"/data/{n}"}, "Id": n, "Name": f"C{n}"} for n in range(2)]
    assert "/data/0" not in " ".join(glance(rows, {"query": "SELECT Id, Name FROM Cafe"}))


def test_rows_with_no_name_show_their_addresses_even_if_two_are_alike():
    clicks = [{"url": f"https://a.example/{page}", "date": f"2026-03-0{page}"} for page in (1, 1, 2)]
    assert "https://a.example/2" in " ".join(glance(clicks))
    with_one_name = [click | {"name": "Spring offer"} for click in clicks]
    assert "https://a.example/2" in " ".join(glance(with_one_name))


def test_no_record_goes_by_the_number_zero():
    assert glance({"id": 81, "sequence_id": "0", "name": "Sencha"})[0] == "#81 Sencha"


def test_a_build_goes_by_its_number_and_its_text():
    assert summary({"number": 2, "state": "passed", "message": "Bump tins"}) == "#2 Bump tins · passed"


ROUTE = {"id": "2", "name": "checkout", "uri": "/api/checkout", "method": "POST"} | dict.fromkeys("abcd", 1)


def test_a_record_that_is_nearly_all_of_its_frame_is_drawn():
    assert "uri /api/checkout" in glance({"key": "/routes/2", "value": ROUTE, "createdIndex": 41})
    routes = [{"key": f"/routes/{n}", "value": ROUTE | {"method": n}} for n in ("GET", "PUT")]
    assert any(line.endswith("PUT") and line.count("PUT") == 2 for line in glance(routes))


@pytest.mark.parametrize("own", [{"id": 9}, {"amount": 12}, {"status": "paid"}, {"role": "owner"}])
def test_a_frame_that_is_a_thing_itself_stays_the_subject(own):
    assert "uri /api/checkout" not in glance({"key": "a", "owned": ROUTE} | own)


def test_a_state_beside_a_street_is_no_status():
    assert summary({"name": "Mei Tan", "street": "1 Main St", "state": "CA"}, "get_address") == "Mei Tan"
