import itertools
import os
from contextlib import ExitStack
from functools import cache

import pytest
from playwright.sync_api import expect

import toolview
from tests.kit.browser import new_page
from tests.kit.logs import write_log
from tests.kit.viewer import count_work, viewing
from toolview.logs.location import Location
from toolview.viewer.library import key_of


class Shelf:
    """A folder of logs with a viewer on it. Starting one for each test would take longer than the test."""

    def __init__(self, folder, url):
        self._paths = (folder / f"s{n}.jsonl" for n in itertools.count())
        self._url = url

    def add(self, *events):
        """The new log, and the address of its page."""
        log = write_log(next(self._paths), *events)
        return log, f"{self._url}#session={key_of(Location(log))}"


@pytest.fixture(scope="session")
def viewer_of(tmp_path_factory):
    """Gives the URL of a viewer that stays for the whole run, one for each log or folder."""
    env = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    env["HOME"] = str(tmp_path_factory.mktemp("home"))
    with ExitStack() as stack:

        @cache
        def viewer_of(target):
            return stack.enter_context(viewing(target, env=env))

        yield viewer_of


@pytest.fixture(scope="session")
def shelf(tmp_path_factory, viewer_of):
    folder = tmp_path_factory.mktemp("shelf")
    return Shelf(folder, viewer_of(folder))


@pytest.fixture
def visit(browser):
    """Opens an address, and fails the test if its page throws."""
    pages = []
    with ExitStack() as stack:

        def visit(url, **options):
            pages.append(page := stack.enter_context(new_page(browser, **options)))
            count_work(page)
            page.goto(url)
            return page

        yield visit
        assert [error for page in pages for error in page.errors] == []


@pytest.fixture(params=["view", "export"])
def page_of(request, shelf, visit, tmp_path):
    """Shows some events, in the viewer and then in an export."""

    def page_of(*events, **options):
        log, url = shelf.add(*events)
        if request.param == "export":
            with toolview.open(log) as session:
                session.export(tmp_path / "run.html")
            url = (tmp_path / "run.html").as_uri()
        page = visit(url, **options)
        expect(page.locator(".tv-result").first).to_be_attached()
        return page

    return page_of
