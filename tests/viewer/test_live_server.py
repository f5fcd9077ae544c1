"""What only the served viewer does."""

import json
import shutil
import threading
import urllib.error
import urllib.request
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page
from tests.kit.harness import probe_row, sdk
from tests.kit.logs import FIXTURES, answered, append, fixture, started, toolview, write_log
from tests.kit.shell import opened, row
from tests.kit.viewer import settled_dom, viewing
from tests.kit.waiting import wait_until
from toolview.logs.location import Location
from toolview.viewer.library import key_of


def get(url, path="", **headers):
    base, _, query = url.partition("?")
    try:
        return urllib.request.urlopen(urllib.request.Request(f"{base}{path}?{query}", headers=headers))
    except urllib.error.HTTPError as refusal:
        return refusal


def test_the_token_and_the_host_guard_every_route(viewer_of):
    key = key_of(Location(fixture("ptc")))
    url = viewer_of(fixture("ptc"))
    assert url.startswith("http://127.0.0.1:")
    for path in ("", "api/sessions", f"api/sessions/{key}/changes"):
        assert get(url, path).status == 200
        assert [get(wrong, path).status for wrong in (url.partition("?")[0], url[:-1], url + "%C3%A9")] == [
            401
        ] * 3
        assert get(url, path, Host="elsewhere.example").status == 403
    assert "default-src 'none'" in get(url).headers["content-security-policy"]


def test_it_serves_only_what_it_was_given(viewer_of):
    url = viewer_of(fixture("builtin"))
    listed = json.load(get(url, "api/sessions"))
    assert [session["parent"] for session in listed] == [None, "builtin", "builtin"]
    for path in (
        f"api/sessions/{key_of(Location(fixture('ptc')))}/changes",
        "api/sessions/..%2F/changes",
        "pyproject.toml",
    ):
        assert get(url, path).status == 404
    assert get(url + "&at=x", f"api/sessions/{listed[0]['key']}/body").status == 400


def test_what_cannot_be_served_is_refused():
    assert "not a session log" in toolview("view", __file__, "--no-open", status=2).err
    with viewing("--demo") as url:
        port = url.split(":")[2].split("/")[0]
        assert "cannot listen" in toolview("view", "--demo", "--no-open", "--port", port, status=2).err


def test_subagents_are_a_click_away_and_a_forks_past_is_folded(viewer_of, visit):
    page = visit(viewer_of(fixture("builtin")))
    page.get_by_role("link", name="Open the subagent").nth(1).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Take a second look")
    expect(page.locator(".tv-tool")).to_have_text(["read"])
    page.get_by_role("button", name="Inherited from the parent session: 11 calls").click()
    expect(page.locator(".tv-tool")).to_have_count(12)
    page.go_back()
    page.get_by_role("navigation").get_by_role("link", name="Find the callers").click()
    expect(page.locator(".tv-tool")).to_have_text(["grep"])


def test_a_claude_code_subagent_links_to_its_log(browser, tmp_path):
    log = shutil.copy(FIXTURES / "agents" / "claude-code.jsonl", tmp_path / "cc-1.jsonl")
    record = {
        "type": "user",
        "isSidechain": True,
        "agentId": "sub1",
        "sessionId": "cc-1",
        "message": {"content": "Look here"},
    }
    write_log(tmp_path / "cc-1/subagents/agent-sub1.jsonl", record, header=None)
    with viewing(log) as url, new_page(browser) as page:
        page.goto(url)
        page.get_by_role("link", name="Open the subagent").click()
        expect(page.locator(".tv-user")).to_have_text("Look here")


def test_a_log_that_the_harness_is_writing_ends_as_its_cold_replay(visit, tmp_path):
    wait = ("mcp__probe__wait", {"until": str(tmp_path / "go")})
    script = {
        "Go.": [
            [("mcp__probe__echo", {"text": "[1]"})],
            [wait],
            [("mcp__probe__fail", {"text": "no"})],
            ["**Done.**"],
        ]
    }
    with (
        sdk(tmp_path, tmp_path, script, [probe_row()]) as harness,
        viewing(tmp_path / "dsh") as url,
    ):
        page = visit(url)
        expect(page.get_by_text("No session yet")).to_be_visible()
        (run := threading.Thread(target=harness.run, args=["Go."])).start()
        expect(opened(page, wait[0]).locator(".tv-body")).to_have_attribute("data-card", "pending")
        waiting = row(page, wait[0]).element_handle()
        (tmp_path / "go").touch()
        run.join()
        expect(page.locator(".tv-assistant strong")).to_have_text("Done.")
        settled_dom(page)
        assert waiting.evaluate("e => [e.isConnected, e.dataset.state]") == [True, "ok"]
        with viewing(tmp_path / "dsh") as cold_url:
            cold = visit(cold_url)
            opened(cold, wait[0])
            # The log's last records may still be on their way to the live page.
            with suppress(TimeoutError):
                wait_until(lambda: settled_dom(cold) == settled_dom(page))
            assert settled_dom(cold) == settled_dom(page)


@pytest.fixture
def following(shelf, visit):
    records = [r for n in range(200) for r in (started(f"c{n}", f"mcp__a__t{n}"), answered(f"c{n}"))]
    log, url = shelf.add(*records)
    page = visit(url)
    expect(page.get_by_role("status")).to_have_text("200 calls")
    return page, log


def test_open_cards_and_the_scroll_position_stay(following):
    page, log = following
    page.locator("main").evaluate("main => main.scrollTop = 2500")
    found = opened(page, "mcp__a__t100")
    place = found.bounding_box()
    append(log, started("new"))
    expect(page.get_by_role("status")).to_have_text("201 calls")
    assert found.bounding_box() == place
    page.locator("main").evaluate("main => main.scrollTop = 1e6")
    settled_dom(page)
    append(log, *(started(f"more{n}", f"mcp__b__more{n}") for n in range(40)))
    expect(row(page, "mcp__b__more39")).to_be_in_viewport()


def test_a_search_follows_the_log(following):
    page, log = following
    page.get_by_label("Search arguments").fill("needle")
    expect(page.get_by_role("status")).to_have_text("0 of 200 calls")
    append(log, started("new"), answered("new", "a needle"))
    expect(page.get_by_role("status")).to_have_text("1 of 201 calls")


def test_it_recovers_from_a_lost_connection_and_a_replaced_file(following):
    page, log = following
    page.route("**/changes?*", lambda route: route.abort())
    append(log, started("a"))
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    append(log, started("b"))
    page.unroute("**/changes?*")
    expect(page.get_by_role("status")).to_have_text("202 calls")
    expect(page.get_by_text("The connection is lost")).to_have_count(0)
    write_log(log.with_suffix(".new"), started("x", "fresh"), answered("x", "anew")).replace(log)
    expect(page.locator(".tv-head")).to_have_text(["1freshanew10 ms"])
