"""The host half in the real dsh: its login, its limits, and what happens when the engine fails."""

import json
import signal
import urllib.error
import urllib.request

import psutil
import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page
from tests.kit.harness import web_shell
from tests.kit.logs import FIXTURES
from tests.kit.shell import claimed, close_rows, opened, row, shell_with_plugin
from tests.kit.waiting import wait_until
from toolview.dsh import installer, plugin_package
from toolview.dsh.demo import copy_sessions

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("host")]
CONTESTED = "mcp__probe__contested"
QUESTION = {"name": "mcp__a__b", "arguments": "{}", "state": "ok", "content": [], "want": "body"}
ASK = "body => fetch('api/toolview/render', {method: 'POST', body}).then(response => response.status)"


@pytest.fixture(scope="module")
def shell(tmp_path_factory):
    with shell_with_plugin(tmp_path_factory.mktemp("host")) as started:
        yield started


@pytest.fixture(scope="module")
def shared_page(browser, shell):
    with new_page(browser, "paged") as page:
        page.goto(shell.url)
        yield page


@pytest.fixture
def page(shared_page):
    expect(row(shared_page, CONTESTED).locator(".tv-result")).to_have_text("first line · second line")
    expect(shared_page.locator(".tv-row:not(:has(.tv-result))")).to_have_count(0)
    yield shared_page
    close_rows(shared_page)


def engines(shell):
    children = psutil.Process(shell.process.pid).children(recursive=True)
    return [
        c for c in children if c.status() != psutil.STATUS_ZOMBIE and "toolview.dsh.engine" in c.cmdline()
    ]


def claims_after_a_reload(page):
    """The names that toolview holds once the session is drawn. With no plugin there are none."""
    page.reload()
    expect(page.get_by_text("no_such_tool").first).to_be_attached()
    return claimed(page)


def test_the_engine_is_behind_the_login(shell, page):
    route = shell.url.partition("?")[0] + "api/toolview/render"
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.urlopen(route, json.dumps(QUESTION).encode())
    assert refusal.value.code == 401
    assert page.evaluate(ASK, json.dumps(QUESTION, indent=2)) == 200


def test_bad_requests_are_refused_and_the_next_one_works(page):
    assert page.evaluate(f"({ASK})('x'.repeat(9 * 2 ** 20))") == 413
    assert [page.evaluate(ASK, body) for body in ("", "{", "[]", json.dumps(QUESTION))] == [
        400,
        400,
        400,
        200,
    ]


def test_a_killed_engine_is_replaced(shell, page):
    killed = engines(shell)
    assert killed
    for engine in killed:
        engine.kill()
    psutil.wait_procs(killed, 20)
    expect(opened(page, CONTESTED).locator(".tv-body")).to_have_attribute("data-card", "generic")


def test_a_stuck_card_shows_its_raw_result_and_fails_no_other(shell, page):
    stuck, *spare = engines(shell)
    for engine in spare:
        engine.kill()
    psutil.wait_procs(spare, 20)
    stuck.send_signal(signal.SIGSTOP)
    slow = opened(page, CONTESTED)
    expect(slow.locator('[data-card="raw"]')).to_contain_text("second line")
    expect(opened(page, "mcp__probe__picture").locator(".tv-body")).to_have_attribute("data-card", "generic")
    slow.get_by_role("button", name="Try again").click()
    expect(slow.locator(".tv-body")).to_have_attribute("data-card", "generic")
    assert not stuck.is_running()


def test_rows_fill_in_after_an_outage(page):
    page.route("**/api/toolview/render", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "second line" in (request.post_data or "")):
        page.reload()
    expect(row(page, CONTESTED).locator(".tv-result")).to_have_count(0)
    page.unroute("**/api/toolview/render")
    expect(row(page, CONTESTED).locator(".tv-result")).to_have_text("first line · second line")


def test_a_request_that_is_refused_is_not_sent_again(page):
    sent = []

    def refuse(route):
        sent.append(route.request.post_data)
        route.fulfill(status=413)

    page.route("**/api/toolview/render", refuse)
    with page.expect_response(lambda response: "second line" in (response.request.post_data or "")):
        page.reload()
    page.wait_for_timeout(3000)
    page.unroute("**/api/toolview/render")
    assert sum("second line" in body for body in sent) == 1
    page.reload()


def test_an_upgrade_takes_effect_in_both_halves(shell, page, monkeypatch):
    files = plugin_package.plugin_files(browser_only=False)
    files["index.js"] = files["index.js"].replace("? 400 :", "? 422 :")
    files["client.js"] = files["client.js"].replace('say("Raw")', '"Upgraded"')
    old_engines = engines(shell)
    try:
        with monkeypatch.context() as newer:
            newer.setattr(plugin_package, "plugin_files", lambda **_: files)
            installer.install(shell.home)
        assert psutil.wait_procs(old_engines, 30)[1] == []
        page.reload()
        expect(opened(page, CONTESTED)).to_contain_text("Upgraded")
        assert page.evaluate(ASK, "{") == 422
    finally:
        installer.install(shell.home)


def test_a_reinstall_right_after_an_uninstall_takes_effect(shell, page):
    try:
        installer.uninstall(shell.home)
        installer.install(shell.home, browser_only=True)
        wait_until(lambda: page.evaluate(ASK, "{") == 404)
        wait_until(lambda: claims_after_a_reload(page))
        expect(opened(page, CONTESTED).locator("[data-card]")).to_have_attribute("data-card", "raw")
        assert engines(shell) == []
    finally:
        installer.install(shell.home)


def test_the_packages_own_bundle_patch_mounts_it(browser, tmp_path):
    copy_sessions(FIXTURES / "dsh", tmp_path / "dsh")
    folder = installer.install(tmp_path / "elsewhere")
    patch = folder / json.loads((folder / "package.json").read_text())["dsh"]["bundle"]["patch"]
    with web_shell(tmp_path, {}, patches=[patch]) as (url, _), new_page(browser, "paged") as page:
        page.goto(url)
        expect(row(page, CONTESTED).locator(".tv-result")).to_have_text("first line · second line")


def test_without_python_rows_still_show_the_original(browser, tmp_path):
    rows = [{"id": "toolview", "config": {"python": str(tmp_path / "gone")}}]
    with shell_with_plugin(tmp_path, rows=rows) as shell, new_page(browser, "paged") as page:
        page.goto(shell.url)
        body = opened(page, CONTESTED).locator('[data-card="raw"]')
        for text in ("could not be drawn", CONTESTED, '{"text": "first line', "second line"):
            expect(body).to_contain_text(text)
