"""The page in Chromium. What the viewer and an export share is tested on both."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page, violations
from tests.kit.card_actions import choose, raw_button
from tests.kit.fixture_scripts import MARKUP
from tests.kit.logs import HEADER, answered, fixture, prompted, said, started, toolview, write_log
from tests.kit.shell import opened, row
from tests.kit.viewer import count_work, settled_dom, viewing
from toolview import demo


@pytest.fixture(params=["view", "export"])
def show(request, browser, viewer_of, tmp_path):
    with ExitStack() as stack:

        def address_of(log):
            if request.param == "export":
                toolview("export", log, "-o", tmp_path / "run.html")
                return (tmp_path / "run.html").as_uri()
            if log.is_relative_to(tmp_path):
                return stack.enter_context(viewing(log))
            return viewer_of(log)

        def show(log, **options):
            url = address_of(log)
            page = stack.enter_context(new_page(browser, **options))
            count_work(page)
            requests = []
            page.on("request", lambda sent: requests.append(sent.url.partition("#")[0]))
            page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
            page.goto(url)
            expect(page.locator(".tv-result").first).to_be_attached()
            own = url if request.param == "export" else url.partition("?")[0]
            stack.callback(check_quiet, page, requests, own)
            return page

        yield show


def check_quiet(page, requests, own):
    assert page.errors == []
    assert [url for url in requests if not url.startswith((own, "data:"))] == []


def tools(page):
    return page.locator(".tv-tool")


def long_log(path, calls):
    records = [
        r
        for n in range(calls)
        for r in (
            started(f"c{n}", arguments={"n": n}),
            answered(f"c{n}", f"result {n}.", is_error=n == calls - 5),
        )
    ]
    return write_log(path, *records)


def test_the_conversation_with_its_images_and_sub_calls(show):
    page = show(demo.HOME)
    expect(page.locator(".tv-user")).to_contain_text("a cent less")
    expect(page.locator(".tv-assistant strong")).to_have_text("rounds half up")
    expect(page.locator(".tv-body, .tv-notices p")).to_have_count(0)
    expect(opened(page, "mcp__files__read_media_file").locator("img")).to_have_js_property(
        "naturalWidth", 300
    )
    found = opened(page, "mcp__files__read_text_file")
    found.get_by_role("button", name="Copy").click()
    expect(found).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith(
        '"""Invoice totals, in cents."""\n\nfrom'
    )
    expect(show(fixture("ptc")).locator(".tv-nested .tv-tool")).to_have_text(["echo", "read", "fail"])


def test_filters_and_search_live_in_the_url(show):
    page = show(fixture("builtin"))
    page.locator(".tv-usage").get_by_role("link", name="probe").click()
    expect(tools(page)).to_have_text(["echo", "fail"])
    expect(page.locator(".tv-usage tr", has_text="unused").locator("td")).to_have_text(["1", "0", "", ""])
    page.get_by_label("State").select_option("failed")
    expect(tools(page)).to_have_text(["fail"])
    page.get_by_role("button", name="Clear filters").click()
    page.get_by_label("Search arguments").fill("税率")
    expect(tools(page)).to_have_text(["write"])
    page.reload()
    expect(page.get_by_role("status")).to_have_text("1 of 14 calls")
    page.get_by_label("Search arguments").fill("nowhere")
    expect(page.get_by_text("No call matches.")).to_be_visible()


def test_what_only_looks_failed_has_a_filter_of_its_own(show, tmp_path):
    texts = {"a": "Database error: no such table", "b": "3 tins"}
    events = [
        e for key, text in texts.items() for e in (started(key, f"mcp__db__{key}"), answered(key, text))
    ]
    page = show(write_log(tmp_path / "s.jsonl", *events))
    page.get_by_label("State").select_option(label="looks failed")
    expect(tools(page)).to_have_text(["a"])
    page.get_by_label("State").select_option("failed")
    expect(page.get_by_text("No call matches.")).to_be_visible()


def test_keys_links_and_the_timeline(show):
    page = show(fixture("builtin"))
    focused = page.locator(".tv-head:focus .tv-tool")
    for key, tool in zip(
        "jjkffk", ["todo_write", "read", "todo_write", "read", "bash", "read_image"], strict=True
    ):
        page.keyboard.press(key)
        expect(focused).to_have_text(tool)
    page.keyboard.press("o")
    choose(row(page, "read_image"), "Link to this call")
    page.reload()
    expect(row(page, "read_image").locator("[data-card]")).to_be_visible()
    page.locator(".tv-timeline svg").click()
    expect(page.locator(".tv-row:has(:focus) [data-card]")).to_contain_text("sleep 2")
    page.keyboard.press("e")
    expect(page.locator('.tv-head[aria-expanded="false"]')).to_have_count(0)
    page.keyboard.press("/")
    expect(page.get_by_label("Search arguments")).to_be_focused()


def test_only_rows_near_the_viewport_exist_and_search_sees_them_all(show, tmp_path):
    page = show(long_log(tmp_path / "s.jsonl", 3000))
    page.keyboard.press("f")
    expect(page.locator(".tv-head:focus")).to_contain_text("n=2995")
    expect(page.locator(".tv-head:focus")).to_be_in_viewport()
    assert page.locator("*").count() < 3000
    page.get_by_label("Search arguments").fill("RESULT 1500.")
    expect(page.locator(".tv-summary")).to_have_text(["n=1500"])


def test_the_keyboard_scrolls_at_once_and_back_returns_to_the_place(show, tmp_path):
    page = show(long_log(tmp_path / "s.jsonl", 300))
    page.keyboard.press("End")
    last = page.locator(".tv-summary", has_text="n=299")
    expect(last).to_be_in_viewport()
    page.get_by_label("State").select_option("failed")
    expect(tools(page)).to_have_count(1)
    page.go_back()
    expect(page.locator(".tv-summary", has_text="n=290")).to_be_in_viewport()


def test_a_huge_result_shows_its_start_and_offers_the_rest(show, tmp_path):
    page = show(
        write_log(tmp_path / "s.jsonl", started("a"), answered("a", "a line of nineteen.\n" * 1_000_000))
    )
    found = opened(page, "mcp__a__b")
    expect(found.locator(".tv-cut")).to_contain_text("of 1,000,000 lines. Cut by this display.")
    found.get_by_role("button", name="Show more").click()
    if page.url.startswith("http"):
        found.get_by_role("button", name="Load more").click()
    expect(found.locator(".tv-cut")).to_contain_text("1,000 of 1,000,000 lines")
    raw_button(found).click()
    found.locator(".tv-pane").get_by_role("button", name="Load more").click()
    expect(found.locator(".tv-pane .tv-cut")).to_contain_text("Showing 200,000 of 20,000,000 characters")


def test_markup_in_any_field_stays_text(show, tmp_path):
    name, text = (
        f"mcp__a__{MARKUP}",
        f"{MARKUP} ![i](http://127.0.0.1:9/i.png) [x](javascript:window.pwned=1)",
    )
    records = [
        prompted(text),
        said(text),
        started(MARKUP, name, {MARKUP: text}),
        answered(MARKUP, f"## {text}\n\n- a"),
    ]
    page = show(
        write_log(
            tmp_path / "s.jsonl",
            *records,
            {"type": "tool/call", "data": {"name": [MARKUP]}},
            header=HEADER | {"id": MARKUP, "cwd": MARKUP},
        )
    )
    page.keyboard.press("e")
    expect(page.locator(".tv-card")).to_contain_text(MARKUP)
    expect(page.locator(".tv-notices")).to_contain_text("line 6: skipped a damaged record")
    expect(page.locator(".tv-frame :is(img, script, a[href^=javascript])")).to_have_count(0)
    assert page.evaluate("window.pwned") is None and page.title().startswith("<img")


# Each log is seen in both themes and on both surfaces.
@pytest.mark.parametrize(
    ("show", "log", "theme"),
    [
        ("view", demo.HOME, "light"),
        ("export", demo.HOME, "dark"),
        ("export", fixture("builtin"), "light"),
        ("view", fixture("builtin"), "dark"),
    ],
    indirect=["show"],
)
def test_axe_finds_no_violation(show, log, theme):
    page = show(log, color_scheme=theme, viewport={"width": 1280, "height": 4200})
    page.keyboard.press("e")
    settled_dom(page)
    assert page.locator("[data-card]").count() > 12
    assert violations(page) == []


def test_at_400_pixels_in_chinese(show):
    page = show(demo.HOME, locale="zh-CN", viewport={"width": 400, "height": 800})
    expect(page.get_by_role("status")).to_have_text("16 次调用")
    expect(opened(page, "mcp__files__read_text_file").locator(".tv-detail")).to_have_text(
        "第 1–21 行，共 21 行"
    )
    assert page.evaluate(
        "[document.documentElement, document.querySelector('main')].every(e => e.scrollWidth <= 400)"
    )
    page.get_by_role("button", name="概览").click()
    page.locator(".tv-usage").get_by_role("link", name="sqlite").click()
    expect(page.locator(".tv-result")).to_have_text(["1 条记录 · orders", "4 条记录"])
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert re.search("lang=en", page.url)
