"""The keyboard keeps its place, and a narrow screen loses nothing, in Chromium."""

import json

from playwright.sync_api import expect

from tests.kit.browser import violations
from tests.kit.card_actions import raw_button
from tests.kit.logs import answered, append, started
from tests.kit.shell import opened
from tests.kit.viewer import shop_call, shop_calls

NARROW = {"viewport": {"width": 400, "height": 800}}
LINES_OF = """element => {
  const range = new Range();
  range.selectNodeContents(element);
  return new Set([...range.getClientRects()].map(box => box.top)).size;
}"""


def test_focus_survives_load_more_and_the_end_of_a_call(shelf, visit):
    log, url = shelf.add(*shop_call("long", "tin\n" * 1500), started("slow", "mcp__shop__slow"))
    page = visit(url)
    slow = opened(page, "mcp__shop__slow")
    raw_button(slow).focus()
    append(log, answered("slow", "done"))
    expect(slow.locator(".tv-card")).to_have_text("done")
    expect(raw_button(slow)).to_be_focused()
    page.keyboard.press("o")
    expect(slow.locator(".tv-head")).to_be_focused()

    long = opened(page, "mcp__shop__long")
    for label in ("Show more", "Load more", "Load more"):
        height = long.bounding_box()["height"]
        long.get_by_role("button", name=label).press("Enter")
        page.wait_for_function("([row, was]) => row.offsetHeight > was", arg=[long.element_handle(), height])
        expect(long.locator(":focus")).to_be_in_viewport()


def test_focus_survives_a_redraw_of_the_side_panel(shelf, visit):
    log, url = shelf.add(started("a"), answered("a", is_error=True))
    failures = visit(url).locator(".tv-usage a.tv-failed").last
    failures.focus()
    append(log, started("b"), answered("b", is_error=True))
    expect(failures).to_have_text("2")
    expect(failures).to_be_focused()


def test_focus_survives_a_search_and_a_row_that_scrolls_away(page_of):
    page = page_of(*shop_calls(200))
    page.keyboard.press("j")
    page.locator("main").evaluate("main => main.scrollTop = 4000")
    expect(page.locator("main")).to_be_focused()
    page.get_by_label("Search arguments").fill("tin 150")
    expect(page.locator(".tv-tool")).to_have_text(["t150"])
    expect(page.get_by_label("Search arguments")).to_be_focused()
    page.get_by_role("button", name="Clear filters").press("Enter")
    expect(page.get_by_role("status")).to_have_text("200 calls")
    expect(page.locator(".tv-toolbar :focus")).to_be_visible()


def test_at_400_pixels_names_keys_and_durations_are_whole(page_of):
    names = [f"mcp__warehouse__inventory__service__list_open_orders_by_{end}" for end in ("day", "tea")]
    key = "maximum_concurrent_connection_count"
    arguments = {key: "more than a row can show " * 3}
    result = json.dumps({key: 3, "limits": {"inner": {key: "three at a time"}, "n": [[1], 2]}})
    events = [event for name in names for event in (started(name, name, arguments), answered(name, result))]
    page = page_of(*events, **NARROW)
    page.keyboard.press("e")
    expect(page.locator("[data-card]")).to_have_count(2)
    page.locator(".tv-card").first.evaluate(
        "card => card.querySelectorAll('details').forEach(d => d.open = true)"
    )
    for name in page.locator(".tv-tool").all():
        assert name.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")
    keys = page.locator(".tv-row").first.locator("dt, .tv-key").filter(has_text=key).all()
    assert [found.evaluate(LINES_OF) for found in keys] == [1, 1, 1]
    expect(page.locator(".tv-head .tv-time").first).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.querySelector('main').scrollWidth") <= 400
    assert violations(page) == []
