"""The real Web shell with the plugin installed, the recorded fixtures, and a spy on dsh's browser API."""

from contextlib import contextmanager
from types import SimpleNamespace

from playwright.sync_api import expect

from tests.kit.harness import web_shell
from tests.kit.logs import FIXTURES
from toolview.dsh import installer, plugin_package
from toolview.dsh.demo import copy_sessions

SEAT = "tool.call.toolview"
_SPY = """return {
  inject: ["slots", "sessions", "uiWorkspace"],
  apply(ctx) { window.spy = {ctx, require}; },
};"""


@contextmanager
def shell_with_plugin(scratch, script=None, rows=(), *, browser_only=False):
    home = scratch / "dsh"
    copy_sessions(FIXTURES / "dsh", home)
    (scratch / "workspace").mkdir(exist_ok=True)
    (scratch / "workspace" / "README.md").write_text("# Shop\n")
    installer.install(home, browser_only=browser_only)
    spy = plugin_package.write_package(scratch / "spy", plugin_package.browser_package("spy", _SPY))
    rows = [plugin_package.mount_row(str(spy), None, "spy"), *rows]
    with web_shell(scratch, script or {}, rows) as (url, process):
        yield SimpleNamespace(url=url, process=process, home=home, scratch=scratch, browser_only=browser_only)


def claimed(page):
    """The keys that toolview holds."""
    return page.evaluate(
        f"spy.ctx.slots.entries('{SEAT}').filter(e => e.options.priority === 1000).map(e => e.options.key)"
    )


def row(page, tool):
    return page.locator(f'.tv-row[data-tool="{tool}"]').last


def opened(page, tool):
    found = row(page, tool)
    found.locator(".tv-head").click()
    expect(found.locator("[data-card]")).to_be_visible()
    return found


def close_rows(page):
    page.locator('.tv-head[aria-expanded="true"]').evaluate_all(
        "heads => heads.forEach(head => head.click())"
    )
    expect(page.locator(".tv-body")).to_have_count(0)


def start_session(page, shell):
    page.goto(shell.url)
    page.get_by_role("button", name="Add workspace").first.click()
    page.get_by_role("button", name="Edit path").click()
    page.keyboard.press("Control+A")
    page.keyboard.type(str(shell.scratch / "workspace"))
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def send(page, prompt):
    page.locator("[contenteditable=true]").click()
    page.keyboard.type(prompt)
    page.keyboard.press("Enter")
