"""What the page says of a log that grows, breaks or is gone, in Chromium."""

import json
import re
import time

from playwright.sync_api import expect

from tests.kit.card_actions import raw_button
from tests.kit.logs import (
    answered,
    append,
    as_lines,
    fixture,
    json_lines,
    prompted,
    said,
    started,
    toolview,
    write_log,
)
from tests.kit.shell import opened, row
from tests.kit.viewer import settled_dom, shop_call, shop_calls, viewing
from toolview import open as open_session


def test_a_session_is_followed_from_its_start_and_counts_what_came_meanwhile(visit, tmp_path):
    log = write_log(tmp_path / "s.jsonl", prompted("Go."))
    with viewing(log) as url:
        page = visit(url, viewport={"width": 1000, "height": 500})
        expect(page.get_by_text("Go.").last).to_be_visible()
        for n in range(12):
            append(log, said({"type": "text", "text": "One.\n\nTwo.\n\nThree."}), *shop_calls(1, n))
            time.sleep(0.09)
        expect(row(page, "mcp__shop__t11")).to_be_in_viewport()
        page.locator("main").evaluate("main => main.scrollTop = 0")
        settled_dom(page)
        append(log, *shop_calls(2, 12))
        page.get_by_role("button", name="2 new calls").click()
        expect(row(page, "mcp__shop__t13")).to_be_in_viewport()
        log.unlink()
        expect(page.get_by_text("The log was deleted.")).to_be_visible()
        page.route("**/hits?*", lambda route: route.abort())
        page.get_by_label("Search arguments").fill("tin")
        expect(page.get_by_text("The search did not finish.")).to_be_visible()


def test_a_half_written_line_is_named_only_if_it_stays_so(shelf, visit):
    log, url = shelf.add(*shop_calls(1))
    page = visit(url)
    expect(page.get_by_role("status")).to_have_text("1 call")
    # The page's timers stand still, so a slow machine cannot make the moment pass.
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    with log.open("ab") as file:
        file.write(as_lines([*shop_calls(1, 1), started("half")])[:-20])
    expect(page.get_by_role("status")).to_have_text("2 calls")
    assert page.locator(".tv-notices").inner_text() == ""
    page.clock.resume()
    expect(page.locator(".tv-notices")).to_contain_text("incomplete")


def test_a_stopped_call_says_so(shelf, visit):
    _, url = shelf.add(started("a"), answered("a", "Error: [object Object]", is_error=True))
    content = opened(visit(url), "mcp__a__b").locator(".tv-card")
    expect(content).to_have_text("The call was stopped before it answered.")


def test_a_script_and_its_calls_take_their_time_once(viewer_of, visit):
    script, *_ = json_lines("show", fixture("ptc"))
    url = viewer_of(fixture("ptc"))
    times = visit(url).locator(".tv-usage tbody td:last-child")
    expect(times).to_have_count(2)
    assert sum(int(text.removesuffix(" ms")) for text in times.all_inner_texts()) == script["durationMs"]


def test_controls_that_reorder_text_are_visible_on_every_surface(shelf, page_of):
    controls = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u200e\u200f\u061c"
    text = f"cat {controls}txt.gol"
    events = [
        prompted(text),
        *shop_call(f"run{controls}", json.dumps([{text: text}] * 2, ensure_ascii=False), {"command": text}),
    ]
    log, _ = shelf.add(*events)
    page = page_of(*events)
    page.keyboard.press("e")
    raw_button(page).click()
    expect(page.locator(".tv-raw-result pre")).to_be_visible()
    shown = [page.title() + page.locator(".tv-frame").inner_text()]
    commands = ["show --full", "show --plain", "export -o -"]
    shown += [toolview(*words.split(), log).out for words in commands]
    with open_session(log) as session:
        shown.append(re.sub("<.*?>", "", session._repr_html_()))
    assert [("⟨U+2067⟩" in text, set(text) & set(controls)) for text in shown] == [(True, set())] * 5
    assert not set(toolview("show", "--json", log).out) & set(controls)
