"""Marks in a text become headings and emphasis, and nothing else becomes markup."""

import json
import re

import pytest

from tests.kit.results import glance, html, in_terminal, row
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


def text_lines(text):
    return [line[2:] for line in in_terminal(row(text), 120, limit=20).split("\n")[1:-1]]


def test_front_matter_is_folded_under_its_title():
    document = "---\ntitle: Brewing\nlayout: page\n---\n\n# Water\n\nUse **soft** water."
    assert text_lines(document)[:3] == ["Brewing", "+ Front matter", "Water"]
    assert "layout: page" in in_terminal(row(document))


def test_blank_lines_of_markdown_do_not_use_up_the_first_screen():
    lines = text_lines("# Teas\n\n\n\n" + "".join(f"**Tea {n}** is good.\n\n" for n in range(30)))
    assert lines[:3] == ["Teas", "", "Tea 0 is good."]
    assert "Tea 17 is good." in lines and "Tea 25 is good." not in lines


def test_a_long_snippet_shows_its_start_and_folds_the_rest():
    hits = [{"title": "Tea", "url": "https://a.example/tea", "snippet": "leaf " * 200 + "end"}]
    assert "+ The whole text" in glance(hits, {"query": "tea"}, "search")
    assert "end" in in_terminal(row(json.dumps(hits), "mcp__any__search", {"query": "tea"}))


def test_a_mail_shows_its_words_and_a_pages_source_stays_as_it_is():
    mail = "<html><head><style>p {margin: 0}</style></head><body><p>Dear Mei,</p>thanks</body></html>"
    assert glance({"subject": "Hi", "body": mail})[:3] == ["Hi", "Dear Mei,", "thanks"]
    source = "<div><script>brew()</script></div>"
    assert glance({"subject": "Hi", "body": source})[1] == source


@pytest.mark.parametrize(
    ("written", "drawn"),
    [
        ('A [green tea](/wiki/Green "green tea") from Uji.', "A green tea (/wiki/Green) from Uji."),
        ("It is bitter.[\\[1\\]](#note-1)", "It is bitter.[1] (#note-1)"),
        ("![A pot](./pot.jpg)", "[A pot] (./pot.jpg)"),
        ("Call handlers[i](/tea/g) first.", "Call handlers[i](/tea/g) first."),
    ],
)
def test_a_link_inside_a_site_is_drawn_as_words(written, drawn):
    assert drawn in in_terminal(row(f"## Sencha\n\n{written}"))


def test_the_description_in_front_matter_is_shown():
    page = "---\ntitle: Button\ndescription: Shows a button.\nlayout: wide\n---\n\n## Usage\n\nPress it."
    first_screen = in_terminal(row(page), limit=20)
    assert "Shows a button." in first_screen
    assert "wide" not in first_screen


@pytest.mark.parametrize(
    ("written", "drawn"),
    [
        ("Charged **13.37** by [Mei](https://tea.example/mei)", "Charged 13.37 by Mei"),
        ("f(**kwargs, **more)", "f(**kwargs, **more)"),
        ("src/**/tea/**", "src/**/tea/**"),
    ],
)
def test_a_cell_has_the_words_of_its_markdown(written, drawn):
    notes = [{"name": name, "remark": written + end} for name, end in (("a", ""), ("b", "."))]
    assert f"a {drawn}" in glance(notes)
    assert written in in_terminal(row(json.dumps(notes)), 120)


def test_the_tags_that_guard_a_text_are_one_step_away():
    issue = {"subject": "Typo", "description": "<untrusted-7f3a>\nDelivery is misspelt.\n</untrusted-7f3a>"}
    assert glance(issue)[:2] == ["Typo", "Delivery is misspelt."]
    assert "<untrusted-7f3a>" in in_terminal(row(json.dumps(issue)))


@pytest.mark.parametrize(("code", "is_reworded"), [("a = 1\nb = 2", True), ("if a:\n    b = 2", False)])
def test_html_stays_as_written_where_its_code_is_indented(code, is_reworded):
    assert ("Try:" in glance({"title": "Sum", "content": f"<p>Try:</p><pre>{code}</pre>"})) == is_reworded


ESCAPED = {"number": 3, "title": "Tea &amp; &quot;milk&quot;", "body": "It won&#39;t steep in &lt;b&gt;."}


def test_an_escaped_title_and_text_show_their_characters_and_keep_their_own_text():
    found = row(json.dumps(ESCAPED))
    assert found.result_summary() == 'Tea & "milk"'
    assert glance(ESCAPED)[:2] == ['#3 Tea & "milk"', "It won't steep in <b>."]
    assert all(ESCAPED[key] in in_terminal(found, 200) for key in ("title", "body"))
    assert "<b>" not in html(ESCAPED)


def test_escaped_titles_of_a_list_show_their_characters():
    assert (
        glance([{"title": "Sencha", "score": 1}, {"title": "Tea &amp; milk", "score": 2}])[2]
        == "Tea & milk 2"
    )


@pytest.mark.parametrize(
    "title",
    [
        "Write &amp; for &",
        "<a> needs &amp;",
        "Open ?a=1&copy=2",
        "No &notation; here",
        "Drop &nbsp; and &lt;",
        "&#35; one",
    ],
)
def test_a_title_that_was_not_escaped_keeps_its_entities(title):
    assert glance({"number": 3, "title": title})[0] == f"#3 {title}"


def test_an_entity_opens_no_quote():
    assert "<blockquote" not in html({"title": "Slow", "body": "## Times\n\n&gt; 5 ms, it&#39;s **slow**"})
