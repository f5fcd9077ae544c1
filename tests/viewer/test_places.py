"""A reader's everyday jobs, in Chromium: finding a word, keeping a place, copying, and following."""

import json
import subprocess
import time

import pytest
from playwright.sync_api import expect

from tests.kit.browser import new_page, violations
from tests.kit.logs import answered, append, fixture, prompted, said, started, toolview, write_log
from tests.kit.shell import opened, row
from tests.kit.viewer import settled_dom, viewing
from toolview import demo


@pytest.fixture(params=["view", "export"])
def page_of(request, browser, tmp_path):
    (tmp_path / "logs").mkdir()
    with viewing(tmp_path / "logs") as url, new_page(browser) as page:

        def page_of(*events):
            log = write_log(tmp_path / "logs/s.jsonl", *events)
            if request.param == "export":
                toolview("export", log, "-o", tmp_path / "run.html")
            page.goto(url if request.param == "view" else (tmp_path / "run.html").as_uri())
            expect(page.locator(".tv-result").first).to_be_attached()
            return page

        yield page_of
        assert page.errors == []


def call(name, text, arguments=None):
    return started(name, f"mcp__shop__{name}", arguments), answered(name, text)


def many(count, start=0):
    return [event for n in range(start, start + count) for event in call(f"t{n}", f"tin {n}\n" * 30)]


def copied(page, name, label="Copy"):
    opened(page, f"mcp__shop__{name}").get_by_role("button", name=label, exact=True).click()
    expect(page.get_by_text("Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def test_enter_goes_to_each_hit_and_marks_it(page_of):
    def long(place):
        return "\n".join("the Needle" if n == place else f"tin {n}" for n in range(3000))

    page = page_of(
        prompted("Find the needle."), *call("near", long(700)), *call("none", "x"), *call("far", long(2500))
    )
    search = page.get_by_label("Search arguments")
    search.fill("needle")
    expect(page.locator(".tv-hit-line mark[data-hit]")).to_have_text(["Needle", "Needle"])
    for number, place in enumerate(
        [".tv-user", "[data-tool$=near] .tv-card", "[data-tool$=far] .tv-pane"], 1
    ):
        search.press("Enter")
        expect(page.locator(f"{place} mark[data-hit]")).to_be_in_viewport()
        expect(page.get_by_role("status")).to_have_text(f"{number} of 3")
    search.press("Escape")
    expect(page.locator("main")).to_be_focused()
    expect(search).to_have_value("needle")


def test_a_reload_keeps_the_place_and_what_was_open(page_of):
    page = page_of(*many(120))
    page.locator("main").evaluate("main => main.scrollTop = 1500")
    card = opened(page, "mcp__shop__t70")
    card.get_by_role("button", name="Show more").click()
    settled_dom(page)
    top = card.bounding_box()["y"]
    page.reload()
    expect(card.get_by_role("button", name="Show less")).to_be_visible()
    settled_dom(page)
    assert card.bounding_box()["y"] == pytest.approx(top, abs=2)


def test_a_copied_commit_applies(page_of, tmp_path):
    def git(*words, **options):
        who = ["-c", "user.name=Test", "-c", "user.email=test@tea.example"]
        return subprocess.run(
            ["git", *who, *words], cwd=tmp_path, check=True, capture_output=True, text=True, **options
        ).stdout

    git("init")
    for name, text in {"old.txt": "a\nb\nc\nd\n", "gone.txt": "x\n", "menu.txt": "assam"}.items():
        (tmp_path / name).write_text(text)
    git("add", "*.txt")
    git("commit", "-m", "Start")
    git("mv", "old.txt", "new.txt")
    git("rm", "gone.txt")
    (tmp_path / "menu.txt").write_text("sencha")
    git("commit", "-am", "Change")
    shown = git("show")
    git("checkout", "HEAD~")
    patch = copied(page_of(*call("show", shown)), "show")
    assert patch == shown
    git("apply", "--check", input=patch)


def test_a_file_keeps_its_line_ends_and_a_table_has_buttons_of_its_own(page_of):
    table = json.dumps({"teas": [{"tea": "=1+1", "note": "a, b"}], "has_more": True})
    page = page_of(*call("read_file", "a\r\nb\r\n", {"path": "a.txt"}), *call("teas", table))
    assert copied(page, "read_file") == "a\r\nb\r\n"
    expect(page.get_by_text("Copied")).to_have_count(0)
    lines = copied(page, "teas", "Copy table").splitlines()
    assert (lines[:2], "Cut by the tool" in lines[-1]) == (["tea\tnote", '\'=1+1\t"a, b"'], True)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith('tea,note\n\'=1+1,"a, b"\n')


def test_an_image_has_its_own_size_and_opens_whole(browser):
    with viewing(demo.HOME) as url, new_page(browser) as page:
        page.goto(url)
        card = opened(page, "mcp__browser__browser_take_screenshot")
        expect(card.locator("img")).to_have_css("height", "240px")
        card.get_by_title("Show at full size").click()
        expect(page.get_by_role("dialog").locator("img")).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_session_is_followed_from_its_start_and_counts_what_came_meanwhile(browser, tmp_path):
    log = write_log(tmp_path / "s.jsonl", prompted("Go."))
    with viewing(log) as url, new_page(browser, viewport={"width": 1000, "height": 500}) as page:
        page.goto(url)
        expect(page.get_by_text("Go.").last).to_be_visible()
        for n in range(12):
            append(log, said({"type": "text", "text": "One.\n\nTwo.\n\nThree."}), *many(1, n))
            time.sleep(0.09)
        expect(row(page, "mcp__shop__t11")).to_be_in_viewport()
        page.locator("main").evaluate("main => main.scrollTop = 0")
        settled_dom(page)
        append(log, *many(2, 12))
        page.get_by_role("button", name="2 new calls").click()
        expect(row(page, "mcp__shop__t13")).to_be_in_viewport()
        log.unlink()
        expect(page.get_by_text("The log was deleted.")).to_be_visible()
        page.route("**/hits?*", lambda route: route.abort())
        page.get_by_label("Search arguments").fill("tin")
        expect(page.get_by_text("The search did not finish.")).to_be_visible()


def test_a_subagent_links_to_its_parent_and_the_list_is_grouped(browser):
    with viewing(fixture("builtin")) as url, new_page(browser) as page:
        page.goto(url)
        page.get_by_role("link", name="Open the subagent's session").first.click()
        page.get_by_role("link", name="open its parent").click()
        expect(page.get_by_role("status")).to_have_text("14 calls")
        expect(page.locator(".tv-sessions h3")).to_contain_text(["tea-shop · "])


def test_a_table_is_sorted_and_filtered_over_all_its_rows(page_of):
    page = page_of(*call("teas", json.dumps([{"tea": f'"t", {n}', "tins": n - 5} for n in range(3000)])))
    card = opened(page, "mcp__shop__teas")
    card.get_by_role("columnheader", name="tins").click()
    first = card.locator(".tv-worksheet tbody tr").first.locator("td")
    expect(first).to_have_text(['"t", 0', "-5"])
    card.locator(".tv-worksheet").get_by_role("button", name="tins").click()
    expect(first).to_have_text(['"t", 2999', "2994"])
    card.get_by_label("Filter rows").fill(", 2500")
    expect(first).to_have_text(['"t", 2500', "2495"])
    assert violations(page) == []


def test_no_two_servers_share_a_colour_and_one_has_an_alias(page_of, scratch_homes):
    (scratch_homes / ".config/toolview").mkdir(parents=True)
    (scratch_homes / ".config/toolview/settings.toml").write_text('[aliases]\n"s0" = "notes"\n')
    page = page_of(
        *(event for n in range(10) for event in (started(str(n), f"mcp__s{n * 12}__get"), answered(str(n))))
    )
    chips = page.locator(".tv-row [data-server]")
    expect(chips).to_have_count(10)
    assert len(set(chips.evaluate_all("chips => chips.map((chip) => chip.className)"))) == 10
    expect(row(page, "mcp__s0__get").locator("[data-server]")).to_have_text("notes")
