"""What a reader does with an open card: its buttons, its menu and its tables."""

import csv
import io

from playwright.sync_api import expect

COPIED_IMAGE_SIZE = """async () => {
  const [item] = await navigator.clipboard.read();
  const { width, height } = await createImageBitmap(await item.getType("image/png"));
  return [width, height];
}"""


def raw_button(card):
    return card.get_by_role("button", name="Raw", exact=True)


def choose(card, label):
    """Choose an item of the menu under a card."""
    card.get_by_role("button", name="More", exact=True).click()
    card.get_by_role("menuitem", name=label, exact=True).click()


def copied(card, label=None):
    """The text that Copy gives, or the item of the menu that has this label."""
    card.page.evaluate("navigator.clipboard.writeText('')")
    expect(card.get_by_text("Copied")).to_have_count(0)
    if label:
        choose(card, label)
    else:
        card.get_by_role("button", name="Copy", exact=True).click()
    expect(card.get_by_text("Copied")).to_be_visible()
    return card.page.evaluate("navigator.clipboard.readText()")


def downloaded(card, label="Download CSV"):
    """The rows of the file that an item of the menu saves."""
    with card.page.expect_download() as download:
        choose(card, label)
    return list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))


def sort_by(table, name, order="ascending"):
    """Click a heading, and wait for the order that this click should give."""
    heading = table.get_by_role("columnheader", name=name, exact=True)
    heading.click()
    expect(heading).to_have_attribute("aria-sort", order)


def first_column(table):
    return table.locator("tbody tr > td:first-child")
