"""The viewer does no work that nobody waits for, and misses nothing because of that."""

import re
import threading
import time
from contextlib import suppress

import pytest
import uvicorn
from playwright.sync_api import expect

from tests.kit.logs import as_lines
from tests.kit.shell import row
from tests.kit.viewer import settled_dom, shop_call
from tests.kit.waiting import wait_until
from toolview.viewer import overviews
from toolview.viewer.routes import Viewer

SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


class NoSessions:
    def scan(self):
        return {}


@pytest.fixture
def endless_search(monkeypatch):
    """A viewer whose searches end only when they are abandoned. Gives its URL, and the texts being sought."""
    sought, is_over = set(), threading.Event()

    def search(library, text, selection, limit, say, check):
        sought.add(text)
        try:
            while not is_over.is_set():
                # As a real search does, to go on past a log that cannot be read.
                with suppress(Exception):
                    check()
                time.sleep(0.02)
        finally:
            sought.remove(text)

    monkeypatch.setattr(overviews, "search_results", search)
    viewer = Viewer(NoSessions(), None)
    config = uvicorn.Config(viewer.app("t"), "127.0.0.1", 0, lifespan="off", ws="none", log_config=None)
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run)
    thread.start()
    wait_until(lambda: server.started)
    yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}/?token=t", sought
    is_over.set()
    viewer.closing = server.should_exit = True
    thread.join()


def test_a_search_of_all_sessions_ends_when_the_reader_searches_again_or_leaves(endless_search, visit):
    url, sought = endless_search
    page = visit(url + "#page=find")
    for text in ("kettle", "teapot"):
        page.get_by_label("Search every session").fill(text)
        page.keyboard.press("Enter")
        wait_until(lambda text=text: sought == {text})
    expect(page.get_by_text("Could not load this.")).to_have_count(0)
    page.get_by_role("link", name="Conversation").click()
    wait_until(lambda: not sought)


def test_an_address_without_a_session_searches_once(shelf, visit):
    _, url = shelf.add(*shop_call("first", "a samovar"))
    page, asked = visit("about:blank"), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(url.partition("#")[0] + "#page=find&q=samovar")
    expect(page.get_by_role("link", name="Summary")).to_have_attribute("href", re.compile("session="))
    expect(page.locator(".tv-hit")).to_have_count(1)
    assert sum("/api/find?" in url for url in asked) == 1


def test_a_call_that_is_added_to_a_log_at_rest_appears(shelf, visit):
    log, url = shelf.add(*shop_call("first", "tea"))
    page = visit(url)
    expect(row(page, "mcp__shop__first")).to_be_visible()
    # After two seconds the server watches a file by its size and times alone.
    time.sleep(3)
    with log.open("ab") as file:
        file.write(as_lines(shop_call("second", "tea")))
    # Well before the server would end the request anyway.
    expect(row(page, "mcp__shop__second")).to_be_visible(timeout=10_000)


def test_a_hidden_tab_asks_for_no_list_of_sessions_until_it_is_shown(shelf, visit):
    _, url = shelf.add(*shop_call("first", "tea"))
    page = visit("about:blank")
    page.clock.install()
    page.goto(url)
    expect(page.locator(".tv-sessions [aria-current]")).to_be_visible()
    page.evaluate(SET_HIDDEN, True)
    settled_dom(page)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.fast_forward(60_000)
    settled_dom(page)
    assert [url for url in asked if "/api/sessions?" in url] == []
    with page.expect_request("**/api/sessions?*"):
        page.evaluate(SET_HIDDEN, False)
