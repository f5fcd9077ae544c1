"""The plugin in the real dsh, in Chromium: with its engine, and as a browser half alone."""

import json
import threading

import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page, violations
from tests.kit.card_actions import (
    COPIED_IMAGE_SIZE,
    choose,
    copied,
    downloaded,
    first_column,
    raw_button,
    sort_by,
)
from tests.kit.fixture_scripts import MARKUP, PROGRAM
from tests.kit.harness import mcp_row, probe_row
from tests.kit.logs import command
from tests.kit.shell import SEAT, claimed, close_rows, opened, row, send, shell_with_plugin, start_session
from toolview.dsh import installer

ECHO, FAIL, CONTESTED = "mcp__probe__echo", "mcp__probe__fail", "mcp__probe__contested"
# The tests of one shell go to one worker, so that it starts once.
ENGINE = pytest.param("engine", marks=pytest.mark.xdist_group("engine"))
BROWSER_ONLY = pytest.param("browser-only", marks=pytest.mark.xdist_group("browser-only"))
STOCK = [{"tea": f"t{n}", "tins": n} for n in range(300)]
STEPS = "is picked in the spring, steamed at once, rolled by hand and dried over charcoal"
TEAS = [
    {"name": name, "tins": 9 - n, "description": f"{name} {STEPS}", "kind": "shop#tea"}
    for n, name in enumerate("abc")
]
PATCH = "diff --git a/a b/a\ndeleted file mode 100644\n--- a/a\n+++ /dev/null\n@@ -1 +0,0 @@\n-x\n\\ No newline at end of file\n"
IS_COVERED = """() => {
  const focused = document.activeElement;
  const { left, top } = focused.getBoundingClientRect();
  return focused.closest(".tv-dsh") && !document.elementFromPoint(left + 8, top + 8)?.closest(".tv-dsh");
}"""
WATCH_FIRST_IMAGE = """(row) => new MutationObserver(() => {
  const image = row.querySelector("img");
  if (image) window.firstImage ??= { width: image.naturalWidth, opacity: getComputedStyle(image).opacity };
}).observe(row, { childList: true, subtree: true })"""
COMPETE = f"""() => {{
  const view = () => spy.require("react").createElement("p", null, "the rival's view");
  window.withdraw = spy.ctx.slots.register({{name: "{SEAT}", key: "{CONTESTED}"}}, view);
}}"""


@pytest.fixture(scope="module", params=[ENGINE, BROWSER_ONLY])
def shell(request, tmp_path_factory):
    scratch, streaming = tmp_path_factory.mktemp("shell"), threading.Event()
    wait = ("mcp__probe__wait", {"until": str(scratch / "go")})
    script = {
        "Go live.": [[(ECHO, streaming)], [wait], [(FAIL, {"text": "403"})], ["Finished."]],
        "Wait forever.": [[("mcp__probe__wait", {"until": "/nonexistent"})]],
        "Show the stock.": [
            [(ECHO, {"text": json.dumps(STOCK)}), (CONTESTED, {"text": PATCH})],
            ["That is the stock."],
        ],
        "Show the teas.": [[(ECHO, {"text": json.dumps(TEAS)})], ["Those are the teas."]],
        "Look.": [
            [("mcp__kit__read", {"file_path": "README.md"}), ("mcp__kit__grep", {"pattern": "Shop"})],
            ["That is all there is."],
        ],
        "Run a program.": [[("run_code", {"code": PROGRAM, "description": "Check"})], ["Finished."]],
    }
    has_engine = request.param == "engine"
    rows = [probe_row()]
    if has_engine:
        rows.append(mcp_row("kit", *command("mcp", "--root", scratch / "workspace")))
    with shell_with_plugin(scratch, script, rows, browser_only=not has_engine) as started:
        started.streaming = streaming
        yield started


@pytest.fixture(scope="module")
def shared_page(browser, shell):
    """The shell takes seconds to load, so the tests that leave it as it was share one."""
    with new_page(browser, "paged") as page:
        page.goto(shell.url)
        expect(row(page, CONTESTED)).to_be_visible()
        yield page
        assert page.errors == []


@pytest.fixture
def page(shared_page):
    yield shared_page
    close_rows(shared_page)


@pytest.fixture(scope="module")
def live_page(browser, shell):
    """A session that takes prompts. Each test goes on where the one before it ended."""
    with new_page(browser) as page:
        start_session(page, shell)
        yield page


def heads(page):
    return page.locator(".tv-head").all_inner_texts()


def test_live_rows_pass_through_each_stage_and_survive_a_reload(live_page, shell):
    page = live_page
    send(page, "Go live.")
    expect(row(page, ECHO)).to_have_attribute("data-state", "preparing")
    assert "mcp__probe__unused" in claimed(page), "the catalog names tools before any call"
    shell.streaming.set()
    waiting = opened(page, "mcp__probe__wait")
    expect(waiting).to_have_attribute("data-state", "running")
    raw_button(waiting).focus()
    (shell.scratch / "go").touch()
    expect(waiting).to_have_attribute("data-state", "ok")
    expect(waiting.locator("[data-card]")).to_contain_text("waited")
    expect(row(page, FAIL)).to_have_attribute("data-state", "error")
    expect(page.get_by_text("Finished.")).to_be_visible()
    expect(page.locator(".tv-result")).to_have_count(1 if shell.browser_only else 3)
    expect(raw_button(waiting)).to_be_focused()
    live = heads(page)
    page.reload()
    expect(page.locator(".tv-head")).to_have_text(live, use_inner_text=True)

    send(page, "Wait forever.")
    expect(row(page, "mcp__probe__wait")).to_have_attribute("data-state", "running")
    page.get_by_role("button", name="Stop").click()
    expect(row(page, "mcp__probe__wait")).to_have_attribute("data-state", "stopped")
    expect(opened(page, "mcp__probe__wait")).to_contain_text("The call was stopped before it answered.")
    assert page.errors == []


@pytest.mark.parametrize("shell", [ENGINE], indirect=True)
def test_a_table_is_worked_and_a_diff_is_copied_whole(live_page):
    page = live_page
    send(page, "Show the stock.")
    expect(page.get_by_text("That is the stock.")).to_be_visible()
    diff = opened(page, CONTESTED)
    diff.get_by_role("button", name="Copy").click()
    expect(diff.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == PATCH
    table = opened(page, ECHO)
    sort_by(table, "tins")
    sort_by(table, "tins", "descending")
    expect(first_column(table).first).to_have_text("t299")
    assert copied(table).splitlines() == ["tea\ttins", *(f"t{n}\t{n}" for n in reversed(range(300)))]
    assert downloaded(table)[:2] == [["tea", "tins"], ["t299", "299"]]
    table.get_by_label("Filter rows").fill("t250")
    expect(table.locator("td")).to_have_text(["t250", "250"])
    assert violations(page, f'.tv-row[data-tool="{ECHO}"]') == []


@pytest.mark.parametrize("shell", [ENGINE], indirect=True)
def test_the_lines_under_a_row_follow_it_when_it_is_sorted(live_page):
    page = live_page
    send(page, "Show the teas.")
    expect(page.get_by_text("Those are the teas.")).to_be_visible()
    table = opened(page, ECHO)
    sort_by(table, "tins")
    expect(first_column(table)).to_have_text([text for name in "cba" for text in (name, f"{name} {STEPS}")])
    assert [line[0] for line in copied(table).splitlines()[1:]] == list("cba")


@pytest.mark.parametrize("shell", [ENGINE], indirect=True)
def test_the_calls_of_toolviews_own_server_are_read_and_search_cards(live_page):
    page = live_page
    send(page, "Look.")
    expect(page.get_by_text("That is all there is.")).to_be_visible()
    expect(opened(page, "mcp__kit__read").locator('[data-card="read"] .tv-line')).to_have_text("1# Shop")
    expect(opened(page, "mcp__kit__grep").locator('[data-card="search"] .tv-mark')).to_have_text("Shop")


def test_live_ptc_sub_calls(browser, shell):
    with new_page(browser) as page:
        start_session(page, shell)
        page.get_by_role("button", name="Standard mode").click()
        page.get_by_role("menuitem", name="PTC mode").click()
        send(page, "Run a program.")
        expect(page.locator(f'[data-subcalls] [data-tool="{ECHO}"]')).to_contain_text("from a program")
        expect(row(page, FAIL)).to_have_attribute("data-state", "error")


def test_focus_never_lands_under_the_message_box(page):
    for tool in (ECHO, FAIL, "mcp__probe__picture", CONTESTED):
        opened(page, tool)
    page.locator(".tv-head").nth(-12).focus()
    last = row(page, CONTESTED).get_by_role("button", name="More", exact=True)
    # A locator would search the whole page again at each stop.
    last_element = last.element_handle()
    covered = []
    for stop in range(120):
        page.keyboard.press("Tab")
        if page.evaluate(IS_COVERED):
            covered.append(stop)
        if last_element.evaluate("button => button === document.activeElement"):
            break
    expect(last).to_be_focused()
    assert covered == []


def test_the_last_row_keeps_its_head_in_view_when_the_keyboard_opens_it(browser, shell):
    with new_page(browser, "paged", viewport={"width": 400, "height": 450}) as page:
        page.goto(shell.url)
        last = row(page, CONTESTED)
        last.locator(".tv-head").press("Enter")
        expect(last.locator("[data-card]")).to_be_attached()
        page.evaluate("async () => { for (let n = 0; n < 20; n++) await new Promise(requestAnimationFrame) }")
        assert not page.evaluate(IS_COVERED)


def test_a_ptc_session_that_opens_later(browser, shell):
    with new_page(browser) as page:
        page.goto(shell.url)
        page.wait_for_function("window.spy?.ctx.sessions.list.getSnapshot().byId.ptc")
        page.evaluate("spy.ctx.uiWorkspace.openSession('ptc')")
        expect(row(page, ECHO)).to_contain_text("from a program")
        assert sorted(claimed(page)) == [ECHO, FAIL]


def test_only_mcp_names_are_claimed(page):
    assert "mcp__probe__picture" in claimed(page)
    assert [name for name in claimed(page) if not name.startswith("mcp__")] == []
    expect(page.get_by_text("no_such_tool").first).to_be_attached()


def test_rows_name_server_tool_and_failure(page):
    failed = row(page, FAIL)
    expect(failed.locator("[data-server]")).to_have_text("probe")
    expect(failed.locator(".tv-tool")).to_have_text("fail")
    expect(failed.locator(".tv-result")).to_have_text(f"403 {MARKUP}")
    ambiguous = row(page, "mcp__probe__stock__level")
    expect(ambiguous.locator(".tv-tool")).to_have_text("mcp__probe__stock__level")
    expect(ambiguous.locator("[data-server]")).to_have_count(0)


def test_an_open_row_leads_to_the_original_by_keyboard(page, shell):
    found = row(page, CONTESTED)
    found.locator(".tv-head").press("Enter")
    expect(found.locator(".tv-body")).to_have_attribute(
        "data-card", "raw" if shell.browser_only else "generic"
    )
    expect(found.locator(".tv-wire")).to_have_text(CONTESTED)
    raw_button(found).press("Space")
    expect(found.locator(".tv-raw-arguments pre")).to_have_text('{"text": "first line\\nsecond line"}')
    found.locator(".tv-footer").get_by_role("button", name="Copy").press("Enter")
    expect(found.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == "first line\nsecond line"
    found.get_by_role("button", name="More", exact=True).press("Enter")
    found.get_by_role("menuitem", name="Inspect").press("Enter")
    expect(found).not_to_be_visible()
    page.get_by_role("tab", name="Chat").click()
    expect(found).to_be_visible()


def test_images_come_through_load_image(page):
    card = opened(page, "mcp__probe__picture")
    image = card.locator("img")
    expect(image).to_have_js_property("naturalWidth", 48)
    image.click()
    expect(page.locator("dialog.tv-whole-image")).to_be_visible()
    page.locator("dialog.tv-whole-image").click()
    assert image.get_attribute("src").startswith("blob:")
    choose(card, "Copy image")
    expect(card.get_by_text("Copied")).to_be_visible()
    assert page.evaluate(COPIED_IMAGE_SIZE)[0] == 48


def test_an_image_shows_no_broken_icon_while_it_loads(page):
    picture = row(page, "mcp__probe__picture")
    picture.evaluate(WATCH_FIRST_IMAGE)
    expect(opened(page, "mcp__probe__picture").locator("img")).to_have_js_property("naturalWidth", 48)
    expect(picture.locator("img")).to_have_css("opacity", "1")
    assert page.evaluate("window.firstImage") == {"width": 0, "opacity": "0"}


def test_markup_in_every_field_stays_text(page):
    for tool in (ECHO, FAIL):
        found = opened(page, tool)
        raw_button(found).click()
        expect(found.locator(".tv-pane pre")).to_contain_text(["<img src=x"] * 2)
        expect(found.locator(".tv-content")).to_contain_text(MARKUP)
        expect(found.locator("img, script, a")).to_have_count(0)
    assert page.evaluate("window.pwned") is None


def test_chinese_and_dark_follow_the_shell(browser, shell):
    with new_page(browser, "paged", locale="zh-CN", color_scheme="dark") as page:
        page.goto(shell.url)
        expect(opened(page, FAIL)).to_contain_text("原始内容")
        expect(row(page, FAIL).locator(".tv-state")).to_have_text("失败")
        expect(row(page, FAIL)).to_have_css("color-scheme", "dark")
        if not shell.browser_only:
            expect(row(page, CONTESTED).locator(".tv-result")).to_have_text("first line · second line")
        assert violations(page, f'.tv-row[data-tool="{FAIL}"]') == []


def test_expansion_comes_from_the_seat_with_a_fallback(page):
    page.evaluate(f"""() => {{
      const React = spy.require("react");
      const view = spy.ctx.slots.entries("{SEAT}").find(e => e.options.key === "{ECHO}").component;
      const {{createRoot}} = spy.require("react-dom/client");
      window.roots = [];
      const mount = (toolName, more) => {{
        roots.push(createRoot(document.body.appendChild(document.createElement("div"))));
        roots.at(-1).render(React.createElement(view, {{toolName, callId: "c", block: {{argsRaw: "{{}}"}}, ...more}}));
      }};
      const toggle = () => {{ window.toggled = true; }};
      mount("mcp__a__seat", {{useDisclosure: () => ({{expanded: true, toggle}})}});
      mount("mcp__a__bare", {{}});
    }}""")
    seat, bare = (row(page, name).locator(".tv-head") for name in ("mcp__a__seat", "mcp__a__bare"))
    expect(bare).to_have_attribute("aria-expanded", "false")
    assert seat.get_attribute("aria-expanded") == "true"
    seat.dispatch_event("click")
    bare.dispatch_event("click")
    expect(bare).to_have_attribute("aria-expanded", "true")
    assert page.evaluate("window.toggled") is True
    page.evaluate("roots.forEach(root => root.unmount())")


def test_a_rival_that_comes_later_takes_its_key(page):
    page.evaluate(COMPETE)
    expect(page.get_by_text("the rival's view")).to_be_visible()
    page.evaluate("withdraw()")
    expect(row(page, CONTESTED)).to_be_visible()


def test_uninstall_then_install_beside_a_rival_in_an_open_page(page, shell):
    keys = f"spy.ctx.slots.entries('{SEAT}').map(e => e.options.key)"
    theirs = [key for key in page.evaluate(keys) if not key.startswith("mcp__")]
    try:
        installer.uninstall(shell.home)
        expect(page.locator(".tv-row, style[data-toolview]")).to_have_count(0)
        assert page.evaluate(keys) == theirs
        page.evaluate(COMPETE)
    finally:
        installer.install(shell.home, browser_only=shell.browser_only)
    expect(row(page, FAIL)).to_be_visible()
    expect(page.get_by_text("the rival's view")).to_be_visible()
    assert CONTESTED not in claimed(page)
    page.evaluate("withdraw()")
    expect(row(page, CONTESTED)).to_be_visible()


@pytest.mark.parametrize("disabled", ["toolview", "ui-tool"])
def test_either_load_order_and_disabling_the_row(page, shell, disabled):
    patch = installer.patch_path(shell.home)
    before = patch.read_text()
    try:
        patch.write_text(f"{before}- {{id: {disabled}, disabled: true}}\n")
        expect(page.locator(".tv-row, style[data-toolview]")).to_have_count(0)
    finally:
        patch.write_text(before)
    expect(row(page, FAIL)).to_be_visible()


# Last, since the shared page keeps the older rows, which would slow the other tests.
def test_older_pages_bring_their_names(page):
    assert "mcp__probe__old" not in claimed(page)
    earlier = page.get_by_role("button", name="Load earlier")
    oldest = row(page, "mcp__probe__old")
    while not oldest.count():
        # The button reads "Loading…" while a page is on its way, and is gone after the last page.
        # So this presses it only if it is there, and then waits for whichever comes next.
        earlier.evaluate_all("buttons => buttons.forEach(button => button.click())")
        expect(oldest.or_(earlier).first).to_be_attached()
    expect(oldest).to_contain_text("echo 0")
