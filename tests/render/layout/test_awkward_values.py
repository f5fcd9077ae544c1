"""Values that a card could draw wrongly: it stays true, whole and harmless."""

import json

import pytest
from msgspec import structs

from tests.kit.results import in_html, in_terminal, row
from tests.render.layout.test_first_screen import glance, html
from toolview.cards import JsonCard, TableCard
from toolview.render.html.rows import draw_row


def row_of(card):
    return structs.replace(row("ok"), card=card)


@pytest.mark.parametrize("text", ['"a\x1b[2J"', "a\x1b[2J@sha256:" + "b" * 64])
def test_a_readable_form_holds_no_terminal_control(text):
    rows = [{"n": n, "image": text} for n in (1, 2)]
    assert "\x1b" not in "".join(glance(rows)) + html(rows)
