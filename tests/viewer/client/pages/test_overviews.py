"""The pages that are about many calls, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page, violations
from tests.kit.claude_logs import claude_call, claude_log, text_and_a_pdf
from tests.kit.logs import FIXTURES, HEADER, ROOT, answered, log_of, prompted, started, toolview, write_log
from tests.kit.viewer import shop_call, viewing


def go_to(page, name):
    page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()


def test_each_page_leads_to_a_call(browser):
    with viewing(ROOT / "tests/fixtures/recorded/codex/home") as url, new_page(browser) as page:
        opened = page.locator(".tv-row:has([data-card])")
        page.goto(url)
        expect(page.locator(".tv-result").first).to_be_visible()
        go_to(page, "Summary")
        expect(page.get_by_role("heading", name="1 file changed")).to_be_visible()
        assert violations(page) == []
        page.locator(".tv-changed-file", has_text="shop/invoice.py").get_by_role("link").click()
        expect(opened).to_have_attribute("data-tool", "apply_patch")

        go_to(page, "Servers")
        expect(page.get_by_role("img", name="7 called, 2 failed")).to_be_visible()
        assert violations(page) == []
        page.locator(".tv-health tr", has_text="probe").locator("a.tv-failed").click()
        page.locator(".tv-hit").click()
        expect(opened.first).to_have_attribute("data-tool", "mcp__probe__fail")

        go_to(page, "Search all")
        page.get_by_label("Search every session").fill("APPLY_patch")
        page.keyboard.press("Enter")
        expect(page.locator("mark[data-hit]").first).to_have_text("apply_patch")
        assert (violations(page), page.errors) == ([], [])


@pytest.mark.parametrize("folder", ["dsh", "recorded/opencode"])
def test_each_count_of_a_server_lists_just_so_many_calls(viewer_of, visit, folder):
    page = visit(viewer_of(FIXTURES / folder) + "#page=health")
    expect(page.locator(".tv-opener").first).to_be_visible()
    for opener in page.locator(".tv-opener").all():
        opener.click()
    links = page.locator(".tv-health a").evaluate_all("all => all.map(a => [a.href, a.textContent])")
    assert len(links) > 10
    for href, count in links:
        page.goto(href)
        expect(page.locator(".tv-hit")).to_have_count(int(count))


def test_servers_sort_by_any_column_and_back(tmp_path, viewer_of, visit):
    log_of(tmp_path, ("mcp__a__x", {}, "tea " * 500), ("mcp__b__x", {}, "1"), ("mcp__b__x", {}, "2"))
    page = visit(viewer_of(tmp_path) + "#page=health")
    chips, called = page.locator(".tv-health [data-server]"), page.get_by_role("columnheader", name="Calls")
    expect(chips).to_have_text(["a", "b"])
    for order, names in [("descending", ["b", "a"]), ("ascending", ["a", "b"])]:
        called.get_by_role("button").press("Enter")
        expect(called).to_have_attribute("aria-sort", order)
        expect(chips).to_have_text(names)
    expect(called.get_by_role("button")).to_be_focused()
    expect(page.locator(".tv-bar")).to_have_count(1)


def test_a_summary_has_its_diffs_in_place_and_failures_that_open(tmp_path, viewer_of, visit):
    diff = "--- a.py\n+++ a.py\n@@ -0,0 +1,500 @@\n" + "".join(f"+line {n}\n" for n in range(500))
    log = log_of(tmp_path, ("mcp__f__edit_file", {"path": "a.py"}, diff), ("mcp__f__check", {}, "no"))
    page = visit(viewer_of(tmp_path))
    expect(page.locator(".tv-sessions a")).to_contain_text("2 calls · 1 failed · 1 edit")
    go_to(page, "Summary")
    page.get_by_role("button", name="Show all lines").click()
    expect(page.locator(".tv-changed-file")).to_contain_text("line 499")
    page.locator('[data-tool="mcp__f__check"] .tv-head').click()
    expect(page.locator("[data-card]")).to_contain_text("no")
    page.get_by_role("button", name="Copy as Markdown").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == toolview("summary", log, "--markdown").out


def test_search_all_finds_prompts_and_goes_on_past_its_first_hits(tmp_path, viewer_of, visit):
    calls = [event for n in range(250) for event in (started(str(n)), answered(str(n), "kettle"))]
    write_log(tmp_path / "s.jsonl", prompted("Mend the kettle"), *calls, header=HEADER)
    page = visit(viewer_of(tmp_path) + "#page=find&q=kettle")
    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".tv-hit")).to_have_count(251)
    page.locator(".tv-hit", has_text="Prompt").click()
    expect(page.locator(".tv-user mark[data-hit]")).to_have_text("kettle")


def test_two_clicks_lead_to_the_call_that_filled_the_context(page_of):
    page = page_of(
        *shop_call("small", "tea"), *shop_call("large", "a tin of tea\n" * 5000), *shop_call("last", "x")
    )
    expect(page.locator(".tv-row:has(.tv-size)")).to_have_attribute("data-tool", "mcp__shop__large")
    page.get_by_role("button", name="Tokens", exact=True).click()
    page.get_by_role("button", name="Largest: shop · large").click()
    expect(page.locator(".tv-row:has([data-card])")).to_have_attribute("data-tool", "mcp__shop__large")


def test_servers_fit_a_phone_and_keep_their_headings_in_view(tmp_path, viewer_of, visit):
    calls = [
        (f"mcp__a_server_with_a_long_name_{n}__list_all_the_orders", {}, "tea " * 9000) for n in range(60)
    ]
    log_of(tmp_path, *calls)
    page = visit(viewer_of(tmp_path) + "#page=health")
    expect(page.locator(".tv-health tbody td").nth(2)).to_have_text("0")
    page.set_viewport_size({"width": 400, "height": 700})
    page.locator(".tv-opener").last.click()
    for name in ("Server", "Definitions", "Results"):
        expect(page.get_by_role("columnheader", name=name)).to_be_in_viewport(ratio=0.99)
    assert page.locator(".tv-overview").evaluate("page => page.scrollWidth") <= 400


def test_findings_name_their_session_and_lead_to_the_waste(tmp_path, viewer_of, visit):
    events = [event for n in "12" for event in (started(n), answered(n, "kettle"))]
    write_log(tmp_path / "s.jsonl", prompted("Mend the kettle"), *events)
    page = visit(viewer_of(tmp_path) + "#page=health")
    findings = page.locator(".tv-findings li")
    expect(findings.filter(has_text="The largest result")).to_contain_text("Mend the kettle")
    findings.filter(has_text="only repeats").get_by_role("link").click()
    expect(page.get_by_role("link", name="gave the same result 2 times")).to_be_visible()


def test_a_lower_bound_is_marked_on_the_row_the_timeline_and_the_table(tmp_path, viewer_of, visit):
    claude_log(tmp_path / "s.jsonl", *claude_call("1", "mcp__a__b", text_and_a_pdf("word " * 9000)))
    page = visit(viewer_of(tmp_path))
    expect(page.locator(".tv-size")).to_contain_text("at least ≈")
    page.get_by_role("button", name="Tokens", exact=True).click()
    expect(page.locator(".tv-caption > span")).to_contain_text("at least ≈")
    expect(page.locator(".tv-largest")).to_have_count(1)
    go_to(page, "Servers")
    expect(page.locator(".tv-health tbody")).to_contain_text("≥ ")
