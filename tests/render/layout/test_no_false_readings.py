"""Results that resemble a known form, and would be misread as it."""

import json

import pytest
from msgspec import structs

from tests.kit.results import glance, in_terminal, row
from toolview.cards import Cut

ACCOUNT = {"id": 3, "name": "Main", "status": "closed", "currency": "usd", "balance": 5000}


def summary(result, tool="tool", arguments=None):
    text = result if isinstance(result, str) else json.dumps(result)
    return row(text, f"mcp__any__{tool}", arguments).result_summary()


@pytest.mark.parametrize(
    "text",
    [
        "<p>a <![x] b</p>",
        "<p>Use Vec<u8> here.</p>",
        "From Mei <mei@tea.example>:<br>hi",
        "<p>It was <del>10</del> 8</p>",
    ],
)
def test_a_text_with_an_unknown_tag_stays_as_it_is(text):
    assert glance({"name": "Note", "description": text})[1] == text


@pytest.mark.parametrize("key", ["downloads_last_month", "sent", "views_per_day", "period"])
def test_a_large_count_is_no_time(key):
    assert f"{key} 1534000000" in glance({"name": "Sencha", key: 1534000000})


def test_an_argument_that_is_a_time_has_its_number_in_the_whole_card():
    found = row("Done.", arguments={"note": "x" * 300, "start": 1774689060})
    assert "2026-03-28 09:11:00 UTC" in in_terminal(found, limit=20)
    assert "1774689060" in in_terminal(found)


def test_a_row_keeps_an_opening_line_and_a_late_status():
    dry_run = "DRY RUN, nothing was changed:\nAction: delete\nTable: orders_archive_2025\nRows deleted: 4000"
    assert summary(dry_run).startswith("DRY RUN")
    job = "Job: nightly-export-of-all-customers\nOwner: data-platform-team\nRegion: europe-west4\nStatus: FAILED"
    assert summary(job).endswith(" · FAILED")


@pytest.mark.parametrize(
    "text",
    [
        "name | 2024 | 2025\ntea | 4 | 5\ncoffee | 6 | 7",
        "Name: Mei\nAge: 30\nCity: Kyoto\n\nPrevious values\nName: May\nAge: 29\nCity: Osaka",
        "Try these:\n- check the token\n- retry later",
    ],
)
def test_items_are_counted_only_where_they_are_items(text):
    assert "items" not in summary(text)


@pytest.mark.parametrize(
    "record",
    [
        {"id": 9, "amount": 100, "account": ACCOUNT},
        {"id": 9, "amount": 100, "billing_details": {"name": "Main"}},
    ],
)
def test_a_record_takes_neither_name_nor_status_from_another(record):
    assert glance(record)[0] == "#9"


def test_an_empty_list_beside_a_record_is_seen():
    assert "issues: 0 items" in glance({"issues": [], "repository": {"id": 1, "name": "Shop"}}, tool="find")


def test_no_messages_beside_their_channel_is_an_answer():
    channel = {"id": 1, "name": "Shop"}
    assert "messages: 0 items" in glance({"messages": [], "channel": channel}, tool="get_messages")
    assert glance({"errors": [], "messages": [], "channel": channel})[0] == "#1 Shop"


def test_a_new_record_that_was_cut_says_so():
    made = row(json.dumps({"id": 7, "title": "Leak"}), "mcp__any__create_ticket")
    assert structs.replace(made, card=made.card.with_cut(Cut("tool"))).result_summary() == "Leak, partial"


def test_a_page_with_facts_beside_it_keeps_its_total():
    users = [{"id": 1, "name": "a"}, {"id": 2, "name": "b"}]
    page = {"total_count": 240, "org": "acme", "region": "eu", "sort": "name", "users": users}
    assert summary(page, "get_people") == "2 of 240 users"


def test_an_error_that_a_query_selected_is_its_answer():
    assert not row('[{"error": "timeout"}]', arguments={"sql": "select error from jobs"}).looks_failed


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"first_name": "Mei", "last_name": "Lin", "title": "The Book of Tea"}, "The Book of Tea"),
        ({"title": "Outage", "state": "resolved", "city": "Kyoto"}, "Outage · resolved"),
    ],
)
def test_a_title_and_a_status_beside_a_persons_fields_stay(record, expected):
    assert summary(record) == expected


def test_figures_with_a_word_of_settings_in_their_names_are_shown():
    figures = {"cache_hit_rate": 0.93, "view_count": 50, "index_size": 5000, "ssid": "Shop", "maxbid": 1200}
    assert glance({"name": "CDN", **figures, "a": 1, "b": 2})[1:6] == [f"{k} {v}" for k, v in figures.items()]


def test_a_list_of_tags_is_whole_where_it_was_asked_for():
    image = {"name": "teapot", "tags": [f"v{n}" for n in range(12)]}
    assert "v11" in " ".join(glance(image, tool="get_tags"))
    assert "v11" not in " ".join(glance(image, tool="get_image"))


def test_only_a_figure_with_the_same_name_is_a_repeat():
    equal = ("rate", "base_rate", "tax_amount", "refund_amount")
    rows = [{"name": f"Tea {n}", "shop": f"S{n}"} | dict.fromkeys(equal, n) for n in range(3)]
    assert set(glance(rows)[0].split()) == {"name", "shop", "rate", "tax_amount", "refund_amount"}


def test_a_record_is_not_the_one_that_it_refers_to():
    transfer = {"id": 9, "account": ACCOUNT}
    assert glance(transfer)[:2] == ["#9", "account Main"]
    assert summary(transfer) == "id: 9 · account: Main"


def test_neither_of_two_compared_records_leads():
    compared = {
        "a": ACCOUNT,
        "b": ACCOUNT | {"name": "Spare", "balance": 70},
        "changes": [{"key": "balance"}],
    }
    assert {"balance: 5000", "balance: 70"} <= set(glance(compared))


@pytest.mark.parametrize("unset", ["0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z"])
def test_a_time_that_is_not_set_is_no_records_time(unset):
    assert "01-01" not in " ".join(glance({**ACCOUNT, "archived_at": unset}))
