"""Messages read as a thread and times with numbers as a chart, with their table one step away."""

import json

import pytest

from tests.kit.results import glance, html, row

CHAT = [
    {"user": "mei", "ts": "1774690000.100200", "text": "Is <b>anyone</b> deploying?", "team": "T1"},
    {"user": "tom", "ts": "1774689569.108119", "text": "Rolling back", "team": "T1"},
]


def test_messages_read_as_a_thread_with_their_table_one_step_away():
    assert glance(CHAT) == [
        "mei 2026-03-28 09:26 UTC Is <b>anyone</b> deploying?",
        "tom 2026-03-28 09:19 UTC Rolling back",
        "+ As a table",
    ]
    page = html(CHAT)
    assert "<b>" not in page and page.index("tv-thread") < page.index("As a table") < page.index(
        "1774690000.100200"
    )
    assert row(json.dumps(CHAT)).card.to_records() == CHAT


def series(route, *values):
    return {"metric": {"route": route}, "values": [[1774688400 + 300 * n, v] for n, v in enumerate(values)]}


def test_series_get_sparklines_to_one_scale_and_a_chart():
    found = [series("/pay", "0", "7", "NaN", "1"), series("/cart", "0", "1", "2", "0")]
    assert glance(found)[:3] == [
        "/pay ▁█·▂ 0 to 7, last 1",
        "/cart ▁▂▃▁ 0 to 2, last 0",
        "2026-03-28 09:00 UTC – 2026-03-28 09:15 UTC",
    ]
    page = html(found)
    assert row(json.dumps(found)).result_summary() == "2 series"
    assert 'viewBox="0 0 1000 1000"' in page and 'd="M0 1000L333 67h0M1000 867h0"' in page


def test_a_long_series_keeps_its_peak():
    days = [{"time": 1774688400 + 60 * n, "orders": 900 if n == 2345 else n % 3} for n in range(5000)]
    assert glance(days)[0].endswith("0 to 900, last 1") and "█" in glance(days)[0]


def test_rows_that_are_things_or_out_of_order_get_no_chart():
    orders = [{"day": f"2026-03-0{n}", "total": n} for n in (3, 1, 2, 5, 4)]
    assert "<svg" not in html(orders)
    orders.sort(key=lambda order: order["day"])
    assert "<svg" in html(orders)
    assert "<svg" not in html([order | {"customer": f"c{n}"} for n, order in enumerate(orders)])


DAYS = {f"2026-03-0{n}": n for n in range(1, 6)}


def test_charts_that_do_not_fit_are_counted():
    assert glance({f"shop {n}": DAYS for n in range(30)} | {"n": 1})[-1].startswith("Showing 20 of ")
    assert glance({"log": "a line\n" * 20, "daily": DAYS})[-1].startswith("Showing ")


def test_a_verdict_stands_before_a_series():
    check = {"service": "cart", "healthy": False, "errors": DAYS}
    assert row(json.dumps(check)).result_summary() == "healthy: false · service: cart · 1 series"
    assert "healthy false" in glance(check)


def test_ids_for_keys_are_no_times():
    unread = {"1523456789": 5, "1587654321": 7, "1698765432": 9, "1712345678": 2}
    assert "1523456789: 5" in glance({"unread_by_chat": unread})


def test_rows_that_each_have_a_figure_by_day_stay_a_table():
    shops = [
        {"name": name, "status": status, "daily": DAYS} for name, status in (("a", "failed"), ("b", "ok"))
    ]
    assert glance(shops)[1].startswith("a failed")


def test_a_writers_real_name_is_no_title():
    posts = [{"RealName": "Mei Lin", "Text": text, "Time": "2026-03-28T09:10:00Z"} for text in ("Hi", "Bye")]
    assert glance(posts)[0] == "Mei Lin 2026-03-28 09:10 UTC Hi"


MONTHS = {"2026-10": 1, "2026-11": 3, "2026-12": 2, "2027-01": 8, "2027-02": 5}


@pytest.mark.parametrize(
    "sales",
    [
        {"shop": "Leaf", "sales": MONTHS},
        {"shop": "Leaf", "sales": list(MONTHS.items())},
        [{"month": month, "sales": sold} for month, sold in MONTHS.items()],
    ],
)
def test_months_are_charted_and_get_no_day(sales):
    lines = glance(sales)
    assert "sales ▁▃▂█▅ 1 to 8, last 5" in lines
    assert "2026-10 – 2027-02" in lines


@pytest.mark.parametrize("key", ["number", "invoice_id", "version"])
def test_what_is_only_numbered_like_a_month_gets_no_chart(key):
    assert "<svg" not in html([{key: month, "total": sold} for month, sold in MONTHS.items()])


def test_seasons_are_no_months():
    seasons = {f"{year}-{year + 1 - 2000:02}": year % 7 for year in range(2005, 2011)}
    assert "<svg" not in html({"club": "Leaf", "wins": seasons})


def test_a_list_of_bare_pairs_is_charted_under_its_name():
    pairs = [[1774688400 + 60 * n, n] for n in range(6)]
    assert glance({"host": "web", "load": pairs})[1:3] == [
        "load ▁▂▄▅▇█ 0 to 5, last 5",
        "2026-03-28 09:00 UTC – 2026-03-28 09:05 UTC",
    ]


def test_ids_in_bare_pairs_are_no_times():
    ids = [1523456789, 1587654321, 1698765432, 1712345678, 1799999999]
    assert "<svg" not in html([[chat, 3] for chat in ids])
    assert "<svg" not in html([[1523456789 + n, n] for n in range(5)])


def test_an_answer_that_is_only_figures_by_day_has_them_under_its_chart():
    assert glance(DAYS)[:3] == ["Values ▁▃▅▆█ 1 to 5, last 5", "2026-03-01 – 2026-03-05", "2026-03-01: 1"]
