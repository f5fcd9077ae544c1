"""Finding a session, and telling its servers apart, in Chromium."""

import os

from playwright.sync_api import expect

from tests.kit.logs import HEADER, answered, prompted, started, write_log
from tests.kit.shell import opened
from tests.kit.viewer import viewing

DAY = 24 * 3600


def test_the_list_is_grouped_searched_by_every_word_and_opened_by_keyboard(visit, tmp_path):
    for n in range(30):
        header = HEADER | {"id": f"s{n}", "cwd": f"/srv/{('tea', 'cups')[n % 2]}"}
        log = write_log(tmp_path / f"s{n}.jsonl", prompted(f"Order {n} tins"), header=header)
        os.utime(log, (0, 1_800_000_000 - n // 15 * DAY - n))
    orphan = HEADER | {"id": "child", "parentSession": "absent", "cwd": "/srv/tea"}
    os.utime(write_log(tmp_path / "child.jsonl", prompted("Count them"), header=orphan), (0, 1_799_999_990))
    with viewing(tmp_path) as url:
        page = visit(url, timezone_id="UTC")
        entries = page.locator(".tv-sessions li > a > span:first-child")
        groups = ["tea · Jan 15, 2027", "cups · Jan 15, 2027", "cups · Jan 14, 2027", "tea · Jan 14, 2027"]
        expect(page.locator(".tv-sessions h3")).to_have_text(groups)
        expect(entries.filter(has_text="Count them")).to_be_visible()
        expect(page.locator(".tv-sessions .tv-nested")).to_have_count(0)

        entries.last.click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Order 28 tins")
        expect(entries.last).to_be_in_viewport()
        expect(page.get_by_role("heading", name="Tools")).to_be_in_viewport()

        page.keyboard.press("s")
        page.keyboard.press("Escape")
        expect(page.locator("main")).to_be_focused()
        page.keyboard.press("s")
        page.keyboard.type("13 CUPS order")
        expect(entries).to_have_text(["Order 13 tins", "Order 28 tins"])
        page.keyboard.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_have_text("Order 13 tins")


def test_no_two_servers_share_a_colour_and_one_has_an_alias(visit, scratch_homes, tmp_path):
    (scratch_homes / ".config/toolview").mkdir(parents=True)
    (scratch_homes / ".config/toolview/settings.toml").write_text('[aliases]\n"s0" = "notes"\n')
    events = [
        event for n in range(10) for event in (started(str(n), f"mcp__s{n * 12}__get"), answered(str(n)))
    ]
    with viewing(write_log(tmp_path / "s.jsonl", *events)) as url:
        page = visit(url)
        chips = page.locator(".tv-row [data-server]")
        expect(chips).to_have_count(10)
        assert len(set(chips.evaluate_all("chips => chips.map((chip) => chip.className)"))) == 10
        card = opened(page, "mcp__s0__get")
        expect(card.locator("[data-server]")).to_have_text("notes")
        expect(card.locator(".tv-wire")).to_have_text("mcp__s0__get")
