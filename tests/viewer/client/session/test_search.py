"""Finding a word in a session, in Chromium."""

import base64
import json

from playwright.sync_api import expect

from tests.kit.logs import (
    prompted,
)
from tests.kit.shell import opened, row
from tests.kit.viewer import settled_dom, shop_call, shop_calls


def test_enter_goes_to_each_hit_and_marks_it(page_of):
    def long(place):
        return "\n".join("the Needle" if n == place else f"tin {n}" for n in range(3000))

    page = page_of(
        prompted("Find the needle."),
        *shop_call("near", long(700)),
        *shop_call("none", "x"),
        *shop_call("far", long(2500)),
    )
    search = page.get_by_label("Search arguments")
    search.fill("needle")
    expect(page.locator(".tv-hit-line mark[data-hit]")).to_have_text(["Needle", "Needle"])
    for number, place in enumerate(
        [".tv-user", "[data-tool$=near] .tv-card", "[data-tool$=far] .tv-pane"], 1
    ):
        search.press("Enter")
        expect(page.locator(f"{place} mark[data-hit]")).to_be_in_viewport()
        expect(page.get_by_role("status")).to_have_text(f"{number} of 3")
    search.press("Escape")
    expect(row(page, "mcp__shop__far").locator(".tv-head")).to_be_focused()
    expect(search).to_have_value("needle")


def test_enter_right_after_typing_unfolds_the_nodes_around_the_hit(page_of):
    deep = {"shop": {"shelves": {"top": {"left": {"tins": [{"tea": "sencha"}, 3]}}}}, "open": [[1], 2]}
    page = page_of(*shop_call("other", "x"), *shop_call("deep", json.dumps(deep)))
    page.keyboard.press("/")
    page.keyboard.type("SENCHA")
    page.keyboard.press("Enter")
    expect(page.locator(".tv-card mark[data-hit]")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Show less")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(row(page, "mcp__shop__deep").locator(".tv-head")).to_be_focused()
    page.get_by_role("button", name="Clear filters").click()
    expect(page.locator("mark")).to_have_count(0)


def test_what_only_a_card_shows_is_found_and_toolviews_own_words_are_not(page_of):
    file = {"path": "a.py", "encoding": "base64", "content": base64.b64encode(b"brew = 'oolong'\n").decode()}
    page = page_of(
        *shop_call("get_file", json.dumps(file), {"path": "a.py"}),
        *shop_call("colours", "2 tins \x1b[31mspoiled\x1b[0m today"),
        *shop_call("rows", r"[{'tea': 'caf\xe9 <&> lait'}, {'tea': 'mate'}]"),
    )
    wanted = {"= 'oolong'": ["get_file"], "tins spoiled": ["colours"], "café <&>": ["rows"], "lines 1": []}
    for text, tools in wanted.items():
        page.get_by_label("Search arguments").fill(text)
        expect(page.locator(".tv-tool")).to_have_text(tools)
    expect(page.get_by_text("No call matches.")).to_be_visible()


def test_cards_open_while_a_search_goes_on(shelf, visit):
    others = [event for n in range(8000) for event in shop_call(f"t{n}", f'{{"tin": {n}}}')]
    _, url = shelf.add(*shop_call("query", "Database error: no such table"), *others)
    page = visit(url)
    # The server answers a search in steps. All but the first are held back.
    page.route(lambda url: "/hits?" in url and "from=0" not in url, lambda route: None)
    page.get_by_label("State").select_option(label="looks failed")
    expect(opened(page, "mcp__shop__query").locator(".tv-card")).to_contain_text("no such table")
    expect(page.get_by_role("status")).to_have_text("Searching…")


def test_enter_visits_each_hit_of_a_long_card_whose_far_lines_have_no_elements(page_of):
    lines = [
        f"def tin_{n}(tea, cups=2): return 'needle' if {n} in (5, 400, 900) else tea" for n in range(1000)
    ]
    code = "\n".join(
        line if n in (5, 400, 900) else line.replace("needle", "x") for n, line in enumerate(lines)
    )
    page = page_of(*shop_call("read_file", code, {"path": "a.py"}), *shop_call("last", "a needle"))
    search = page.get_by_label("Search arguments")
    search.fill("needle")
    for key, number in [("Enter", 5), ("Enter", 400), ("Enter", 900), ("Shift+Enter", 400), ("Enter", 900)]:
        search.press(key)
        expect(page.locator(".tv-line", has_text=f"tin_{number}(").locator("mark")).to_be_in_viewport()
    settled_dom(page)
    assert page.evaluate("document.querySelectorAll('*').length") < 3000
    expect(page.locator(".tv-card")).to_contain_text("def tin_650(")
    search.press("Enter")
    expect(page.get_by_role("status")).to_have_text("4 of 4")


def test_a_few_lines_with_many_marks_leave_the_page_small(page_of):
    page = page_of(*shop_call("tins", "\n".join(f"tin {n} has" + " a needle" * 40 for n in range(120))))
    search = page.get_by_label("Search arguments")
    search.fill("needle")
    search.press("Enter")
    expect(page.locator(".tv-card mark[data-current]")).to_be_in_viewport()
    settled_dom(page)
    assert page.locator("*").count() < 3000
    expect(page.locator(".tv-card")).to_contain_text("tin 119 has a needle")


def test_the_markup_of_an_apostrophe_is_no_hit(page_of):
    page = page_of(*shop_call("note", '{"a": 1, "b": "it\'s here"}'), *shop_call("code", "x27"))
    page.get_by_label("Search arguments").fill("x27")
    expect(page.locator("[data-tool]")).to_have_count(1)
    expect(row(page, "mcp__shop__code")).to_be_visible()


def test_a_link_from_a_search_opens_its_call_at_the_word(page_of, visit):
    page = page_of(*shop_calls(80), *shop_call("far", "tin\n" * 700 + "tin 7 again"))
    linked = visit(page.url + ("&" if "#" in page.url else "#") + "q=tin+7&call=80")
    expect(row(linked, "mcp__shop__far").locator("mark").first).to_be_in_viewport()
