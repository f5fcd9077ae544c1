"""Tables that are sorted, filtered and copied in place, in the viewer and in an export."""

import json

import pytest
from playwright.sync_api import expect

from tests.kit.browser import violations
from tests.kit.card_actions import choose, copied, downloaded, first_column, sort_by
from tests.kit.shell import opened
from tests.kit.viewer import settled_dom, shop_call

TEAS = "mcp__shop__teas"
CHANGES = [
    {"tea": "a", "change": "2.8"},
    {"tea": "b", "change": "N/A"},
    {"tea": "c", "change": "-20"},
    {"tea": "d"},
    {"tea": "e", "change": "10"},
    {"tea": "f", "change": "-5.5"},
]


def card_of(page_of, value):
    return opened(page_of(*shop_call("teas", json.dumps(value))), TEAS)


def stock(count):
    return [{"tea": f"t{n}", "tins": n - 5} for n in range(count)]


def test_a_heading_sorts_reverses_and_lets_go_with_missing_values_last(page_of):
    card = card_of(page_of, CHANGES)
    expect(card.locator("th[aria-sort=none]")).to_have_count(2)
    for order, teas in [("ascending", "cfaebd"), ("descending", "eafcbd"), ("none", "abcdef")]:
        card.get_by_role("button", name="change").press("Enter")
        expect(card.get_by_role("columnheader", name="change")).to_have_attribute("aria-sort", order)
        expect(first_column(card)).to_have_text(list(teas))
        expect(card.get_by_role("button", name="change")).to_be_focused()
    expect(card.locator("table")).to_have_count(1)


def test_copies_follow_the_order_shown_and_guard_only_formulas(page_of):
    card = card_of(page_of, [*CHANGES[:3], {"tea": '\x1b[31m=1+1, "x"\x1b[0m', "change": "3"}])
    sort_by(card, "change")
    lines = ["tea\tchange", "c\t-20", "a\t2.8", '"\'=1+1, ""x"""\t3', "b\tN/A"]
    assert copied(card).splitlines() == copied(card, "Copy table").splitlines() == lines
    assert downloaded(card)[1:] == [["c", "-20"], ["a", "2.8"], ['\'=1+1, "x"', "3"], ["b", "N/A"]]


def test_all_rows_are_sorted_and_filtered_and_a_reload_keeps_that(page_of):
    card = card_of(page_of, stock(3000))
    sort_by(card, "tins")
    sort_by(card, "tins", "descending")
    expect(first_column(card).first).to_have_text("t2999")
    card.get_by_label("Filter rows").fill("T250")
    wanted = [f"t{n}" for n in [*range(2509, 2499, -1), 250]]
    expect(first_column(card)).to_have_text(wanted)
    expect(card.locator(".tv-table-bar")).to_have_text("11 of 3,000 rows")
    expect(card.locator(".tv-cut")).to_be_hidden()
    assert violations(card.page) == []
    card.page.reload()
    expect(first_column(card)).to_have_text(wanted)
    expect(card.locator("[aria-sort=descending]")).to_have_text("tins")
    assert [row[0] for row in downloaded(card)] == ["tea", *wanted, "Filtered by “T250”: 11 of 3,000 rows."]
    card.get_by_label("Filter rows").fill("t1")
    expect(card.locator(".tv-cut")).to_contain_text("of 1,111 matching rows. Cut by this display.")
    card.get_by_label("Filter rows").fill("")
    expect(card.locator(".tv-cut")).to_contain_text("of 3,000 rows. Cut by this display.")


def test_the_lines_under_a_row_follow_it_and_give_way_to_all_columns(page_of):
    words = "is picked in the spring, steamed at once, rolled by hand and dried over charcoal"
    teas = [{"name": name, "tins": 9 - n, "description": f"{name} {words}"} for n, name in enumerate("abc")]
    card = card_of(page_of, [tea | {"kind": "shop#tea"} for tea in teas])
    sort_by(card, "tins")
    expect(first_column(card)).to_have_text([text for name in "cba" for text in (name, f"{name} {words}")])
    assert [line[0] for line in copied(card).splitlines()[1:]] == list("cba")
    assert violations(card.page) == []
    card.get_by_text("more columns").click()
    expect(card.locator(".tv-under-row").first).to_be_hidden()


def test_each_table_of_a_record_is_worked_by_itself(page_of):
    order = {"id": 7, "title": "Order", "lines": stock(3), "refunds": CHANGES}
    card = card_of(page_of, order)
    lines, refunds = card.locator(".tv-table").all()
    sort_by(refunds, "change")
    expect(first_column(refunds)).to_have_text(list("cfaebd"))
    expect(first_column(lines)).to_have_text(["t0", "t1", "t2"])
    assert copied(card, "Copy table 2 (refunds)").startswith("tea\tchange\nc\t-20\n")
    assert downloaded(card, "Download table 1 (lines) as CSV")[:2] == [["tea", "tins"], ["t0", "-5"]]


def test_a_long_table_leaves_room_for_the_next_and_is_still_worked_whole(page_of):
    card = card_of(page_of, {"id": 7, "title": "Order", "lines": stock(1200), "refunds": CHANGES})
    expect(card.locator(".tv-table")).to_have_count(2)
    lines = card.locator(".tv-table").first
    sort_by(lines, "tins")
    sort_by(lines, "tins", "descending")
    expect(first_column(lines).first).to_have_text("t1199")
    assert len(downloaded(card, "Download table 1 (lines) as CSV")) == 1201


def test_a_table_beyond_what_is_drawn_can_be_downloaded(page_of):
    order = {
        "id": 7,
        "title": "Order",
        "lines": stock(3),
        "history": "was packed\n" * 1200,
        "refunds": CHANGES,
    }
    card = card_of(page_of, order)
    expect(card.locator(".tv-table")).to_have_count(1)
    assert len(downloaded(card, "Download table 2 (refunds) as CSV")) == 7


def test_columns_that_only_later_rows_have_come_with_them(page_of):
    rows = [{"id": n, "fields": {"tins": n} if n < 1100 else {"tins": n, "late": "yes"}} for n in range(1101)]
    card = card_of(page_of, rows)
    sort_by(card, "id")
    sort_by(card, "id", "descending")
    expect(card.locator("tbody tr").first.locator("td")).to_have_text(["1100", "1100", "yes"])
    expect(card.locator("th")).to_have_count(3)


def test_a_thousand_rows_stay_under_three_thousand_elements(page_of):
    card = card_of(page_of, [row | {"origin": "Assam", "price": 2.5, "note": "hot"} for row in stock(1000)])
    card.get_by_role("button", name="Show more").click()
    if card.get_by_role("button", name="Load more").count():
        card.get_by_role("button", name="Load more").click()
    expect(card.locator(".tv-cut")).to_have_count(0)
    sort_by(card, "tins")
    sort_by(card, "tins", "descending")
    for share, tea in [(0, "t999"), (0.5, None), (1, "t0")]:
        card.locator(".tv-grid").evaluate("(grid, to) => grid.scrollTo(0, to * grid.scrollHeight)", share)
        settled_dom(card.page)
        assert card.page.locator("*").count() < 3000
        if tea:
            expect(card.get_by_role("cell", name=tea, exact=True)).to_be_visible()
    expect(card.get_by_role("columnheader", name="tins")).to_be_in_viewport()
    widths = [heading.bounding_box()["width"] for heading in card.get_by_role("columnheader").all()]
    assert max(widths) < 120, "parked rows widen no column"


def test_all_cuts_are_one_note_with_one_control_and_a_copy_says_the_tools(shelf, visit):
    result = json.dumps({"teas": stock(300), "total": 1204, "has_more": True})
    _, url = shelf.add(*shop_call("teas", result))
    card = opened(visit(url), TEAS)
    expect(card.locator(".tv-cut")).to_contain_text(
        "Showing 100 of 300 rows. Cut by this display. The result has 300 of 1,204 rows. Cut by the tool."
    )
    expect(card.locator(".tv-content").get_by_role("button", name="more")).to_have_text(["Show more"])
    lines = copied(card).splitlines()
    assert (len(lines), lines[-1]) == (302, "Showing 300 of 1,204 rows. Cut by the tool.")
    sort_by(card, "tins")
    sort_by(card, "tins", "descending")
    card.get_by_role("button", name="Show more").click()
    card.get_by_role("button", name="Load more").click()
    expect(card.locator(".tv-cut")).to_have_text("Showing 300 of 1,204 rows. Cut by the tool.")
    expect(first_column(card).first).to_have_text("t299")


def test_rows_that_cannot_be_fetched_say_so_and_can_be_asked_for_again(shelf, visit):
    _, url = shelf.add(*shop_call("teas", json.dumps(CHANGES)))
    page = visit(url)
    card = opened(page, TEAS)
    page.route("**/tables*", lambda route: route.abort())
    choose(card, "Download CSV")
    expect(card.get_by_text("Could not download")).to_be_visible()
    card.get_by_role("columnheader", name="change").click()
    expect(card.get_by_text("Could not load this.")).to_be_visible()
    page.unroute("**/tables*")
    sort_by(card, "change")
    expect(card.get_by_text("Could not load this.")).to_have_count(0)


def test_the_folded_table_of_a_thread_gives_and_finds_each_values_own_text(page_of):
    messages = [
        {
            "user": f"U{n % 3}",
            "ts": f"{1774690000 + 60 * n}.000100",
            "text": f"Is kettle {n} on, or is it still cold?",
        }
        for n in range(400)
    ]
    card = card_of(page_of, messages)
    expect(card.locator(".tv-thread")).to_be_visible()
    rows = downloaded(card)
    assert (len(rows), rows[1][rows[0].index("ts")]) == (401, "1774690000.000100")
    card.get_by_role("button", name="Show more").click()
    card.get_by_text("As a table").click()
    sort_by(card, "ts")
    sort_by(card, "ts", "descending")
    expect(card.locator("tbody tr").first).to_contain_text("kettle 399")
    for wanted in ("1774690060.0", "2026-03-28 09:27"):
        card.get_by_label("Filter rows").fill("")
        expect(card.locator(".tv-table-bar")).to_have_text("")
        card.get_by_label("Filter rows").fill(wanted)
        expect(card.locator("tbody tr")).to_contain_text(["kettle 1 "])
        expect(card.locator(".tv-table-bar")).to_have_text("1 of 400 rows")


def test_a_gap_shows_only_in_the_results_own_order(shelf, visit):
    def with_a_gap(route):
        drawn = route.fetch().json()
        gap = '</tr><tr><td class="tv-gap">gap</td></tr>'
        route.fulfill(json=drawn | {"html": drawn["html"].replace("</td></tr>", f"</td>{gap}", 1)})

    _, url = shelf.add(*shop_call("teas", json.dumps(stock(3))))
    page = visit(url)
    page.route("**/body*", with_a_gap)
    card = opened(page, TEAS)
    sort_by(card, "tins")
    expect(first_column(card)).to_have_text(["t0", "t1", "t2"])
    sort_by(card, "tins", "descending")
    sort_by(card, "tins", "none")
    expect(first_column(card)).to_have_text(["t0", "gap", "t1", "t2"])


def test_a_search_finds_a_row_that_a_filter_hides(page_of):
    card = card_of(page_of, stock(900))
    card.get_by_label("Filter rows").fill("t12")
    expect(first_column(card)).to_have_count(11)
    card.page.get_by_label("Search arguments").fill("t777")
    expect(card.page.get_by_role("status")).to_contain_text("1")
    card.page.get_by_label("Search arguments").press("Enter")
    expect(card.locator("td mark[data-hit]")).to_be_in_viewport()


def test_selected_rows_copy_as_rows_without_their_previews(page_of):
    long = "steep it for three minutes, " * 9 + "then pour"
    teas = [{"tea": "=assam", "note": long}, {"tea": "mate", "note": "-20"}, {"tea": "chai", "note": "sweet"}]
    card = card_of(page_of, teas)
    card.locator("tbody").evaluate(
        "body => getSelection().setBaseAndExtent(body.rows[0], 0, body.rows[1], 2)"
    )
    card.page.keyboard.press("Control+c")
    assert card.page.evaluate("navigator.clipboard.readText()") == f"'=assam\t{long}\nmate\t-20"


def test_three_columns_of_sentences_fit_a_narrow_card(page_of):
    words = {"rule": "Keep all money in integer cents", "how": "Round once, after the discount"}
    words |= {"why": "Floats gave totals a cent apart"}
    card = card_of(page_of, [{key: f"{text} in shop {n}." for key, text in words.items()} for n in (1, 2)])
    card.evaluate("row => row.style.width = '700px'")
    grid = card.locator(".tv-grid")
    expect(grid.get_by_role("columnheader")).to_have_count(3)
    assert grid.evaluate("grid => grid.scrollWidth - grid.clientWidth") == 0


@pytest.mark.parametrize(("width", "is_one_line"), [(760, True), (480, False)])
def test_the_only_long_column_takes_the_room_that_is_left(page_of, width, is_one_line):
    rule = "Keep all money in integer cents, and round once after the discount"
    card = card_of(page_of, [{"rule": f"{rule} {n}", "tins": n} for n in (1, 2)])
    card.evaluate(f"row => row.style.width = '{width}px'")
    grid = card.locator(".tv-grid")
    text, number = (cell.bounding_box() for cell in grid.locator("tbody tr:first-child td > *").all())
    assert (text["height"] == number["height"]) == is_one_line
    assert grid.evaluate("grid => grid.scrollWidth - grid.clientWidth") == 0
