"""What the buttons and the menu under a card give."""

import base64
import io
import json
import subprocess

from PIL import Image
from playwright.sync_api import expect

from tests.kit.browser import violations
from tests.kit.card_actions import COPIED_IMAGE_SIZE, choose, copied, raw_button
from tests.kit.logs import (
    toolview,
    write_log,
)
from tests.kit.shell import opened
from tests.kit.viewer import shop_call, viewing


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
    patch = copied(opened(page_of(*shop_call("show", shown)), "mcp__shop__show"))
    assert patch == shown
    git("apply", "--check", input=patch)


def test_a_file_keeps_its_line_ends(page_of):
    page = page_of(*shop_call("read_file", "a\r\nb\r\n", {"path": "a.txt"}))
    assert copied(opened(page, "mcp__shop__read_file")) == "a\r\nb\r\n"


def test_a_copy_of_matches_keeps_each_path_and_line(page_of):
    matches = "src/a.py:3:tea = 1\nsrc/a.py:9:pour(tea)\nsrc/b.py:12:del tea"
    card = opened(page_of(*shop_call("grep", matches, {"pattern": "tea"})), "mcp__shop__grep")
    expect(card.locator("[data-card=search]")).to_be_visible()
    assert copied(card) == matches


def test_raw_has_the_whole_call_and_room_for_it(page_of):
    teas = json.dumps([{"tea": f"t{n}", "tins": n} for n in range(90)], indent=1)
    card = opened(page_of(*shop_call("teas", teas, {"shelf": 2})), "mcp__shop__teas")
    expect(card.locator(".tv-footer").get_by_role("button")).to_have_text(["Copy", "Raw", "More"])
    raw_button(card).click()
    expect(card.locator(".tv-wire")).to_have_text("mcp__shop__teas")
    expect(card.locator(".tv-pane pre")).to_have_text(['{"shelf": 2}', teas])
    assert card.locator(".tv-raw-result pre").bounding_box()["height"] > 500
    card.get_by_role("button", name="Copy the raw result").click()
    expect(card.get_by_text("Copied")).to_be_visible()
    assert card.page.evaluate("navigator.clipboard.readText()") == teas


def test_the_menu_works_by_keyboard(page_of):
    page = page_of(*shop_call("teas", json.dumps([{"tea": "a", "tins": 1}, {"tea": "b", "tins": 2}])))
    card = opened(page, "mcp__shop__teas")
    opener = card.get_by_role("button", name="More", exact=True)
    opener.press("Enter")
    expect(card.get_by_role("menuitem", name="Copy table")).to_be_focused()
    expect(card.get_by_role("menu")).to_be_in_viewport(ratio=1)
    assert violations(page) == []
    page.keyboard.press("ArrowUp")
    expect(card.get_by_role("menuitem", name="Link to this call")).to_be_focused()
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()
    for key in ("Enter", "ArrowDown", "Home", "Enter"):
        page.keyboard.press(key)
    expect(card.get_by_text("Copied")).to_be_visible()
    expect(opener).to_be_focused()


def test_one_call_is_shared_as_masked_markdown(shelf, visit):
    password = "hunter2-hunter2"
    log, url = shelf.add(
        *shop_call("login", f"in as {password}"), *shop_call("env", f"DB_PASSWORD={password}")
    )
    shared = copied(opened(visit(url), "mcp__shop__login"), "Copy call as Markdown")
    assert "in as [masked]" in shared
    assert shared == toolview("export", log, "--call", 1, "-o", "-").out


def test_a_screenshot_is_as_wide_as_its_card_opens_whole_and_is_copied(visit, tmp_path):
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
        card.get_by_role("button", name="Copy").click()
        expect(card.get_by_text("Copied")).to_be_visible()
        assert page.evaluate(COPIED_IMAGE_SIZE) == [1280, 720]
        page.evaluate("navigator.clipboard.writeText('')")
        choose(card, "Copy image")
        expect(card.locator(".tv-outcome")).to_have_text("Copied")
        assert page.evaluate(COPIED_IMAGE_SIZE) == [1280, 720]
