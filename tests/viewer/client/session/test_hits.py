"""Reaching every hit of a search, by mouse and by Enter, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.kit.logs import prompted
from tests.kit.shell import opened, row
from tests.kit.viewer import settled_dom, shop_call

CURRENT = "mark[data-current]"
ORDERS = "\n".join(f"shipped order={n}" for n in range(3000))


def search_for(page, text):
    search = page.get_by_label("Search arguments")
    search.fill(text)
    expect(page.get_by_role("status")).to_contain_text(" of ")
    return search


@pytest.mark.parametrize(("target", "text"), [(".tv-head", "order=2450"), (".tv-hit-line", "order=750")])
def test_a_click_goes_to_the_hit_and_a_reload_keeps_its_mark(page_of, target, text):
    page = page_of(*shop_call("orders", ORDERS))
    search_for(page, text)
    page.locator(target).click()
    mark = page.locator(".tv-body mark[data-hit]").last
    expect(mark).to_be_in_viewport()
    expect(page.get_by_role("status")).to_have_text("1 of 1")
    settled_dom(page)
    page.reload()
    expect(mark).to_be_in_viewport()


def test_a_card_that_is_open_shows_the_marks_of_each_search(page_of):
    page = page_of(*shop_call("teas", "sencha\nassam\nsencha"))
    marks = opened(page, "mcp__shop__teas").locator("mark[data-hit]")
    for text, count in [("sencha", 2), ("assam", 1), ("", 0)]:
        page.get_by_label("Search arguments").fill(text)
        expect(marks).to_have_text([text] * count)


def test_every_hit_is_counted_and_reached_also_past_the_end_of_the_card(page_of):
    lines = "\n".join("a Needle" if n == 10 else "a NEEDLE" if n == 2500 else f"tin {n}" for n in range(3000))
    page = page_of(prompted("A needle, or a neEdle?"), *shop_call("tins", lines))
    search = search_for(page, "needle")
    stops = [("Enter", 1), ("Enter", 2), ("Enter", 3), ("Enter", 4), ("Enter", 1), ("Shift+Enter", 4)]
    for key, number in stops:
        search.press(key)
        expect(page.get_by_role("status")).to_have_text(f"{number} of 4")
        expect(page.locator(CURRENT)).to_have_text(["needle", "neEdle", "Needle", "NEEDLE"][number - 1])
        expect(page.locator(CURRENT)).to_be_in_viewport()


def test_a_hit_in_the_arguments_follows_those_of_the_result(page_of):
    page = page_of(*shop_call("find", "one Needle", {"what": "needle"}))
    search = search_for(page, "needle")
    for number, text in enumerate(["Needle", "needle"], 1):
        search.press("Enter")
        expect(page.get_by_role("status")).to_have_text(f"{number} of 2")
        expect(row(page, "mcp__shop__find").locator(CURRENT)).to_be_in_viewport()
        expect(page.locator(CURRENT)).to_have_text(text)


def test_the_last_of_more_hits_than_can_be_marked_is_reached(page_of):
    page = page_of(*shop_call("tins", ("tin " * 20 + "\n") * 300 + "TIN"))
    search = search_for(page, "tin")
    search.press("Enter")
    expect(page.locator(CURRENT)).to_be_in_viewport()
    search.press("Shift+Enter")
    expect(page.get_by_role("status")).to_have_text("6,001 of 6,001")
    expect(page.locator(CURRENT)).to_have_text("TIN")
    expect(page.locator(CURRENT)).to_be_in_viewport()


def test_a_hit_is_reached_although_open_cards_above_it_grow(page_of):
    lines = "\n".join(["a needle", *["tin"] * 38])
    calls = [event for n in range(12) for event in shop_call(f"tins{n}", lines)]
    page = page_of(*calls, *shop_call("last", "the NEEDLE"))
    search = search_for(page, "needle")
    page.get_by_role("button", name="Expand all").click()
    search.press("Shift+Enter")
    expect(page.get_by_role("status")).to_have_text("13 of 13")
    settled_dom(page)
    expect(page.locator(CURRENT)).to_have_text("NEEDLE")
    expect(page.locator(CURRENT)).to_be_in_viewport()
    page.reload()
    expect(page.get_by_role("status")).to_have_text("13 of 13")
