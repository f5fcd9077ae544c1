"""Marks in a text become headings and emphasis, and nothing else becomes markup."""

import json
import re

from tests.kit.results import in_terminal, row
from toolview.render.html.rows import draw_row


def test_banner_lines_are_headings_but_a_test_runners_are_not():
    assert "===" not in in_terminal(row("=== Stock ===\nSencha: 4\n\n--- Shelves ---\nA is full"), 80)
    assert "===== 2 passed" in in_terminal(row("===== test session =====\n..\n===== 2 passed ====="), 80)


def test_highlight_tags_become_emphasis_and_nothing_else_becomes_markup():
    snippet = 'Brew <strong>sencha</strong> &amp; &lt;i&gt; <img src=x> <em onclick="a">b</em> ?a&copy=1'
    hits = [{"url": "https://a.example", "title": "Tea", "snippet": snippet}]
    found = row(json.dumps(hits), "mcp__web__search", {"query": "tea"})
    page = draw_row(found)["html"]
    assert '<span class="tv-bold">sencha</span>' in page and not re.search("<(?:i|img|em)\\b", page)
    assert 'Brew sencha & <i> <img src=x> <em onclick="a">b</em> ?a&copy=1' in in_terminal(found, 200)


def test_a_column_in_backticks_is_drawn_without_them():
    text = "| Step | Time |\n|---|---|\n| `brew` | 3 |\n| `pour` | 1 |"
    shown = in_terminal(row(text), 80, limit=20)
    assert "brew" in shown and "`" not in shown


def test_a_short_remark_stays_open_however_it_is_spaced():
    text = "# Teas\n\nShowing 1-2\nMore may follow.\n\n## 1. Sencha\nTins: 4\n\n## 2. Assam\nTins: 9"
    assert "More may follow." in in_terminal(row(text), 80, limit=20)


def test_a_bold_number_and_a_line_in_italics_lose_their_marks():
    shown = in_terminal(row("# Comments\n\n- **#901** by **Mei**\n  *Nair P, Lin M*\n- *test*"), 80, limit=20)
    assert "#901 by Mei" in shown and " Nair P, Lin M" in shown and "*test*" in shown
