"""Links, Back and the side panel, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.kit.logs import HEADER, fixture, prompted, write_log
from tests.kit.shell import row
from tests.kit.viewer import settled_dom, shop_call, shop_calls


@pytest.fixture(scope="module")
def shop(tmp_path_factory, viewer_of):
    """One long session of many tools, and twenty short ones."""
    folder = tmp_path_factory.mktemp("shop")
    for n in range(20):
        write_log(folder / f"s{n}.jsonl", prompted(f"Order {n}"), header=HEADER | {"id": f"s{n}"})
    brew = shop_call("brew_a_pot", "A kettle is on", {"query": "green tea from the top shelf"})
    write_log(folder / "long.jsonl", *shop_calls(250), *brew)
    return viewer_of(folder)


def test_a_link_to_the_call_that_was_last_visited_works_again(shop, visit):
    page = visit(shop + "#page=find&q=tin+1")
    card, main = row(page, "mcp__shop__t150"), page.locator("main")
    for _ in range(2):
        page.locator(".tv-hit", has_text="t150").click()
        expect(card.locator("mark").first).to_be_in_viewport()
        settled_dom(page)
        main.evaluate("main => main.scrollTop = 0")
        expect(card).to_have_count(0)
        page.reload()
        expect(row(page, "mcp__shop__t1")).to_be_in_viewport()
        page.go_back()


def test_back_returns_to_the_place_in_search_all_past_its_first_hits(shop, visit):
    page = visit(shop + "#page=find&q=tin")
    page.get_by_role("button", name="Show more").click()
    hit = page.locator(".tv-hit").nth(230)
    hit.scroll_into_view_if_needed()
    top = hit.bounding_box()["y"]
    hit.click()
    expect(page.locator("[data-card]")).to_be_visible()
    page.go_back()
    expect(hit).to_be_in_viewport()
    assert hit.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_open_its_parent_keeps_the_filter_and_the_place(viewer_of, visit):
    page = visit(viewer_of(fixture("builtin")), viewport={"width": 1280, "height": 330})
    page.get_by_label("State").select_option("ok")
    expect(page.get_by_role("status")).to_contain_text(" of ")
    page.locator("main").evaluate("main => main.scrollTop = 1000")
    child = page.get_by_role("link", name="Open the subagent's session").first
    child.scroll_into_view_if_needed()
    settled_dom(page)
    top = child.bounding_box()["y"]
    child.click()
    page.get_by_role("link", name="open its parent").click()
    expect(page.get_by_label("State")).to_have_value("ok")
    expect(child).to_be_in_viewport()
    settled_dom(page)
    assert child.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_long_table_of_tools_leaves_the_sessions_their_room(shop, visit):
    page = visit(shop, viewport={"width": 1280, "height": 720})
    expect(page.locator(".tv-usage tbody tr")).to_have_count(252)
    expect(page.locator(".tv-sessions a").nth(5)).to_be_in_viewport(ratio=0.9)


def test_letter_keys_work_while_a_filter_menu_has_the_focus(page_of):
    page = page_of(*shop_calls(3))
    state = page.get_by_label("State")
    state.press("f")
    state.press("j")
    expect(row(page, "mcp__shop__t0").locator(".tv-head")).to_be_focused()
    expect(state).to_have_value("")


def test_search_all_shows_the_arguments_on_a_phone(shop, visit):
    page = visit(shop + "#page=find&q=kettle", viewport={"width": 400, "height": 700})
    assert page.locator(".tv-hit .tv-summary").bounding_box()["width"] > 180
    assert page.locator(".tv-overview").evaluate("page => page.scrollWidth") <= 400
