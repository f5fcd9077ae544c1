"""The reader's place, in Chromium: what is in view, what is open, and how far."""

import json

import pytest
from playwright.sync_api import expect

from tests.kit.card_actions import choose, raw_button
from tests.kit.logs import fixture
from tests.kit.shell import opened, row
from tests.kit.viewer import settled_dom, shop_call, shop_calls


def test_a_reload_keeps_the_place_and_what_was_open(page_of):
    page = page_of(*shop_calls(120))
    page.locator("main").evaluate("main => main.scrollTop = 1500")
    card = opened(page, "mcp__shop__t70")
    card.get_by_role("button", name="Show more").click()
    settled_dom(page)
    top = card.bounding_box()["y"]
    page.reload()
    expect(card.get_by_role("button", name="Show less")).to_be_visible()
    settled_dom(page)
    assert card.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_card_stays_unfolded_when_scrolled_away_and_in_another_language(page_of):
    deep = json.dumps({"shop": {"shelves": {"top": {"tea": "sencha"}}}, "open": [[1], 2]})
    page = page_of(*shop_call("deep", deep), *shop_calls(200))
    card = opened(page, "mcp__shop__deep")
    leaf = card.locator(".tv-card .tv-leaf", has_text="sencha")
    while not leaf.is_visible():
        card.locator(".tv-card details:not([open]) > summary:visible").first.click()
    raw_button(card).click()
    page.locator("main").evaluate("main => main.scrollTop = 4000")
    expect(card).to_have_count(0)
    page.locator("main").evaluate("main => main.scrollTop = 0")
    expect(leaf).to_be_visible()
    page.get_by_role("button", name="中文").click()
    expect(card.get_by_role("button", name="原始内容")).to_have_attribute("aria-pressed", "true")
    expect(leaf).to_be_visible()


def test_a_long_card_keeps_its_head_in_view_and_shrinks_in_view(page_of):
    page = page_of(*shop_calls(5), *shop_call("long", "tin\n" * 99), *shop_calls(100, 5))
    card = opened(page, "mcp__shop__long")
    for shrink in (card.get_by_role("button", name="Show less"), card.locator(".tv-head")):
        card.get_by_role("button", name="Show more").click()
        card.locator(".tv-line").last.scroll_into_view_if_needed()
        expect(card.locator(".tv-head")).to_be_in_viewport()
        shrink.click()
        expect(card.locator(".tv-grown")).to_have_count(0)
        expect(card.locator(".tv-head")).to_be_in_viewport()


def test_a_link_keeps_the_filter_and_clearing_it_returns_to_the_place(page_of):
    page = page_of(*shop_calls(120))
    page.locator("main").evaluate("main => main.scrollTop = 1500")
    card = opened(page, "mcp__shop__t70")
    settled_dom(page)
    top = card.bounding_box()["y"]
    page.get_by_label("Tool", exact=True).select_option("t70")
    expect(page.locator(".tv-row")).to_have_count(1)
    choose(card, "Link to this call")
    assert "tool=t70" in page.url and "call=70" in page.url
    page.get_by_role("button", name="Clear filters").click()
    settled_dom(page)
    assert card.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_back_from_a_subagent_returns_to_the_open_card(viewer_of, visit):
    page = visit(viewer_of(fixture("builtin")))
    card = opened(page, "bash")
    page.get_by_role("link", name="Open the subagent's session").first.click()
    expect(page.get_by_role("link", name="open its parent")).to_be_visible()
    page.go_back()
    expect(card.locator("[data-card]")).to_be_in_viewport()
    page.go_forward()
    page.get_by_role("link", name="open its parent").click()
    expect(page.get_by_role("status")).to_have_text("14 calls")


def test_a_reload_under_a_search_keeps_that_place_and_the_one_before(page_of):
    page = page_of(*shop_calls(200))
    main = page.locator("main")
    main.evaluate("main => main.scrollTop = 4000")
    expect(row(page, "mcp__shop__t150")).to_be_in_viewport()
    page.get_by_label("Search arguments").fill("tin 1")
    expect(page.get_by_role("status")).to_have_text("111 of 200 calls")
    row(page, "mcp__shop__t110").scroll_into_view_if_needed()
    settled_dom(page)
    page.reload()
    expect(row(page, "mcp__shop__t110")).to_be_in_viewport()
    page.get_by_role("button", name="Clear filters").click()
    expect(row(page, "mcp__shop__t150")).to_be_in_viewport()
