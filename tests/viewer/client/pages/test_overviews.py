"""The pages that are about many calls, in Chromium."""

import re

from playwright.sync_api import expect

from tests.kit.browser import new_page, violations
from tests.kit.logs import ROOT
from tests.kit.viewer import viewing


def test_each_page_leads_to_a_call(browser):
    with viewing(ROOT / "tests/fixtures/recorded/codex/home") as url, new_page(browser) as page:
        opened = page.locator(".tv-row:has([data-card])")

        def go_to(name):
            page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()

        page.goto(url)
        expect(page.locator(".tv-result").first).to_be_visible()
        go_to("Summary")
        expect(page.get_by_role("heading", name="1 file changed")).to_be_visible()
        assert violations(page) == []
        page.get_by_role("link", name="shop/invoice.py", exact=True).click()
        expect(opened).to_have_attribute("data-tool", "apply_patch")

        go_to("Servers")
        expect(page.get_by_role("img", name="7 called, 2 failed")).to_be_visible()
        assert violations(page) == []
        expect(
            page.locator(".tv-health .tv-of-server + td ~ td", has_text=re.compile(r"^\d+ B$")).first
        ).to_be_visible()
        page.locator(".tv-health tr", has_text="probe").locator(".tv-failed a").click()
        page.locator(".tv-hit").click()
        expect(opened.first).to_have_attribute("data-tool", "mcp__probe__fail")

        go_to("Search all")
        page.get_by_label("Search every session").fill("APPLY_patch")
        page.keyboard.press("Enter")
        expect(page.locator("mark[data-hit]")).to_have_text("apply_patch")
        assert (violations(page), page.errors) == ([], [])
