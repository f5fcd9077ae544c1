"""What the buttons of a card give, and the cards that can be worked: tables and images."""

import base64
import io
import json
import subprocess

from PIL import Image
from playwright.sync_api import expect

from tests.kit.browser import violations
from tests.kit.logs import (
    toolview,
    write_log,
)
from tests.kit.shell import opened
from tests.kit.viewer import shop_call, viewing


def copied(page, name, label="Copy"):
    opened(page, f"mcp__shop__{name}").get_by_role("button", name=label, exact=True).click()
    expect(page.get_by_text("Copied")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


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
    patch = copied(page_of(*shop_call("show", shown)), "show")
    assert patch == shown
    git("apply", "--check", input=patch)


def test_a_file_keeps_its_line_ends_and_a_table_has_buttons_of_its_own(page_of):
    table = json.dumps({"teas": [{"tea": "=1+1", "note": "a, b"}], "has_more": True})
    page = page_of(*shop_call("read_file", "a\r\nb\r\n", {"path": "a.txt"}), *shop_call("teas", table))
    assert copied(page, "read_file") == "a\r\nb\r\n"
    expect(page.get_by_text("Copied")).to_have_count(0)
    lines = copied(page, "teas", "Copy table").splitlines()
    assert (lines[:2], "Cut by the tool" in lines[-1]) == (["tea\tnote", '\'=1+1\t"a, b"'], True)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert download.value.path().read_text("utf-8-sig").startswith('tea,note\n\'=1+1,"a, b"\n')


def test_a_cell_of_spaces_does_not_end_the_rows_to_sort(page_of):
    page = page_of(*shop_call("teas", json.dumps([{"tea": tea} for tea in ("a", " ", "", "b")])))
    card = opened(page, "mcp__shop__teas")
    card.get_by_role("button", name="Sort and filter").click()
    expect(card.locator(".tv-worksheet tbody tr")).to_have_count(4)


def test_a_csv_that_cannot_be_fetched_says_so(shelf, visit):
    _, url = shelf.add(*shop_call("teas", json.dumps([{"tea": "a"}, {"tea": "b"}])))
    page = visit(url)
    card = opened(page, "mcp__shop__teas")
    page.route("**/sources*", lambda route: route.abort())
    card.get_by_role("button", name="CSV").click()
    expect(card.get_by_text("Could not download")).to_be_visible()


def test_a_table_is_sorted_and_filtered_over_all_its_rows(page_of):
    page = page_of(*shop_call("teas", json.dumps([{"tea": f'"t", {n}', "tins": n - 5} for n in range(3000)])))
    card = opened(page, "mcp__shop__teas")
    card.get_by_role("columnheader", name="tins").click()
    first = card.locator(".tv-worksheet tbody tr").first.locator("td")
    expect(first).to_have_text(['"t", 0', "-5"])
    card.locator(".tv-worksheet").get_by_role("button", name="tins").click()
    expect(first).to_have_text(['"t", 2999', "2994"])
    card.get_by_label("Filter rows").fill(", 2500")
    expect(first).to_have_text(['"t", 2500', "2495"])
    assert violations(page) == []
    page.reload()
    expect(first).to_have_text(['"t", 2500', "2495"])
    expect(card.locator("[aria-sort=descending]")).to_have_text("tins")


def test_selected_rows_copy_as_rows_without_their_previews(page_of):
    long = "steep it for three minutes, " * 9 + "then pour"
    teas = [{"tea": "=assam", "note": long}, {"tea": "mate", "note": "hot"}, {"tea": "chai", "note": "sweet"}]
    page = page_of(*shop_call("teas", json.dumps(teas)))
    opened(page, "mcp__shop__teas").locator("tbody").evaluate(
        "body => getSelection().setBaseAndExtent(body.rows[0], 0, body.rows[1], 2)"
    )
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == f"'=assam\t{long}\nmate\thot"


def test_a_tables_header_stays_in_view_and_the_raw_result_has_room(page_of):
    teas = json.dumps([{"tea": f"t{n}", "tins": n} for n in range(90)], indent=1)
    card = opened(page_of(*shop_call("teas", teas)), "mcp__shop__teas")
    card.get_by_role("button", name="Show more").click()
    card.get_by_role("cell", name="t89").scroll_into_view_if_needed()
    expect(card.get_by_role("columnheader", name="tins")).to_be_in_viewport()
    card.get_by_role("button", name="Raw result").click()
    assert card.locator(".tv-pane pre").bounding_box()["height"] > 500


def test_one_call_is_shared_as_masked_markdown(shelf, visit):
    password = "hunter2-hunter2"
    log, url = shelf.add(
        *shop_call("login", f"in as {password}"), *shop_call("env", f"DB_PASSWORD={password}")
    )
    shared = copied(visit(url), "login", "Markdown")
    assert "in as [masked]" in shared
    assert shared == toolview("export", log, "--call", 1, "-o", "-").out


def test_a_screenshot_is_as_wide_as_its_card_and_opens_whole(visit, tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (1280, 720), "teal").save(picture, "PNG")
    source = {
        "type": "base64",
        "media_type": "image/png",
        "data": base64.b64encode(picture.getvalue()).decode(),
    }
    blocks = {
        "assistant": {"type": "tool_use", "id": "a", "name": "mcp__shop__shot", "input": {}},
        "user": {"type": "tool_result", "tool_use_id": "a", "content": [{"type": "image", "source": source}]},
    }
    records = [
        {"type": role, "sessionId": "s", "message": {"content": [block]}} for role, block in blocks.items()
    ]
    with viewing(write_log(tmp_path / "s.jsonl", *records, header=None)) as url:
        page = visit(url)
        card = opened(page, "mcp__shop__shot")
        expect(card.locator("img")).to_have_js_property("naturalWidth", 1280)
        assert card.locator("img").bounding_box()["width"] > card.bounding_box()["width"] - 60
        card.get_by_title("Show at full size").click()
        assert page.get_by_role("dialog").locator("img").bounding_box()["width"] == 1280
        page.keyboard.press("Escape")
        page.evaluate("navigator.clipboard.writeText('kept')")
        card.get_by_role("button", name="Copy").click()
        expect(card.get_by_text("No text to copy")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()") == "kept"
