"""Debian's Chromium, or the one that TOOLVIEW_CHROMIUM names, under Playwright."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 30_000
# The headless shell has no browser window to draw, and takes less than half the time.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


# No name resolves, so nothing that a page or the browser asks for can leave the machine.
OFFLINE_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def chromium_path():
    path = os.environ.get("TOOLVIEW_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    assert path, "Chromium is not on PATH: install it, or set TOOLVIEW_CHROMIUM"
    return path


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=OFFLINE_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def new_page(browser, session=None, **options):
    """`page.errors` collects uncaught exceptions. `session` is the dsh session to open."""
    defaults = {"viewport": {"width": 1280, "height": 900}, "locale": "en-US"}
    context = browser.new_context(**defaults | options, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    # With loopback alone the browser calls itself offline, and dsh then never connects.
    context.add_init_script("Object.defineProperty(Navigator.prototype, 'onLine', {get: () => true})")
    if session:
        current = json.dumps(json.dumps({"sessionId": session}))
        context.add_init_script(f"localStorage['dsh.sessions.current'] ??= {current}")
    page = context.new_page()
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    try:
        yield page
    finally:
        context.close()


def violations(page, selector="html"):
    """What axe finds against WCAG A and AA."""
    page.evaluate(AXE.read_text())
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate("([s, tags]) => axe.run(s, {runOnly: tags})", [selector, tags])["violations"]
    return [(v["id"], node["html"][:120], node["failureSummary"][:250]) for v in found for node in v["nodes"]]
