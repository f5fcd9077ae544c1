import ast
import io
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from rich.console import Console

import toolview
from tests.kit.logs import call
from toolview import Row, cards
from toolview.core.phrases import english
from toolview.render import translation
from toolview.render.html.rows import draw_row, paint_body, sanitize
from toolview.render.layout import lay_out_row
from toolview.render.markdown.rows import row_markdown

SOURCE = Path(toolview.__file__).parent
X = '"><script>alert(1)</script><img src=x onerror=alert(1)>'
CUTS = [cards.Cut("tool", 1, 2, X, stored_at=X)]
EVERY_CARD = [
    cards.ReadCard(X, 1, [cards.Line(1, X)], 1, X, cuts=CUTS),
    cards.ReadCard("a.html", 1, [cards.Line(1, X)], 1, "html"),
    cards.SearchCard(
        shape="matches", files=[cards.FileMatches(X, [cards.Match(line=X)])], truncated=False, title="<s"
    ),
    cards.SearchCard(shape="paths", paths=[X], details=[X], truncated=False),
    cards.WebCard(
        kind="search",
        sources=[cards.Source("javascript:alert(1)", X, X, X)],
        answer=X,
        truncated=False,
        title=X,
    ),
    cards.WebCard(
        kind="fetch",
        url=X,
        body=f"![a](http://x/i.png) [b](javascript:alert(1)) {X}\n```{X}\n{X}\n```",
        truncated=False,
    ),
    cards.DiffCard.of([cards.FileDiff(X, [cards.Hunk(lines=[f"-{X} a", f"+{X} b"])], X)], X),
    cards.TerminalCard(X, f"\x1b[31m{X}", None, X, X, title=X),
    cards.TableCard.of([{X: X, "n": {X: [X]}, "u": 'http://a/"onclick="x'}], fields={X: X}, title=X),
    cards.JsonCard({X: [X, {X: X}]}),
    cards.TodoCard([cards.TodoItem(X, "pending")]),
    cards.GenericCard(
        [
            cards.TextBlock(f"http://a.example/{X}"),
            cards.CodeBlock(X, X, X),
            cards.LinkBlock("data:text/html,x", X, X),
            cards.NoticeBlock(X + "{", X),
            cards.ImageBlock(0, "image/svg+xml", X, data="PHN2Zy8+"),
        ]
    ),
]


def row_with(card):
    return Row(call=call("t", {X: X, "sql": X}), kind="other", summary=X, card=card)


def elements(markup):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(markup)
    return found


@pytest.mark.parametrize("card", EVERY_CARD, ids=lambda card: card.tag)
def test_markup_stays_text_even_before_the_sanitizer(card):
    escaped = paint_body(lay_out_row(row_with(card), 200, english), english)
    for markup in (escaped, draw_row(row_with(card))["html"]):
        for tag, attributes in elements(markup):
            assert tag != "script" and "src" not in attributes
            assert not any(name.startswith("on") for name in attributes)
            assert attributes.get("href", "http://").startswith("http://")


@pytest.mark.parametrize("card", EVERY_CARD, ids=lambda card: card.tag)
def test_every_card_also_prints_and_has_its_markdown(card):
    Console(file=(output := io.StringIO()), width=80).print(card)
    assert "<script>" in output.getvalue()
    page = MarkdownIt("commonmark").enable("table").render(row_markdown(row_with(card), 200))
    assert {tag for tag, _ in elements(page)}.isdisjoint({"script", "img"})


def test_the_sanitizer_is_a_second_wall():
    dirty = '<script>x</script><img src="http://a/b" onerror="x"><a href="data:text/html,x" style="a:b">a</a>'
    assert elements(sanitize(dirty)) == [
        ("img", {}),
        ("a", {"target": "_blank", "rel": "noopener noreferrer"}),
    ]


def test_a_read_that_starts_with_blank_lines_keeps_its_numbers():
    card = cards.ReadCard(
        "a.py", 7, [cards.Line(7, ""), cards.Line(8, "import os"), cards.Line(9, "")], 9, "py"
    )
    lines = re.findall(
        r'tv-n">(\d)</span><span class="tv-src">(.*?)</span></div>', draw_row(row_with(card))["html"]
    )
    assert [(number, re.sub("<.*?>", "", text)) for number, text in lines] == [
        ("7", ""),
        ("8", "import os"),
        ("9", ""),
    ]
    assert "tv-keyword" in lines[1][1]


def test_a_diff_has_true_numbers_and_marks_changed_words():
    hunk = cards.Hunk(old_start=9, new_start=19, lines=[" a", "-rate = 0.2 * net", "+rate = 0.7 * net", " b"])
    markup = draw_row(row_with(cards.DiffCard.of([cards.FileDiff("a", [hunk])])))["html"]
    assert re.findall(r'tv-n">(.*?)<', markup) == [" 9 19", "10   ", "   20", "11 21"]
    assert re.findall(r'tv-mark">(.*?)<', markup) == ["2", "7"]


@pytest.mark.parametrize(
    "card",
    [
        cards.GenericCard([cards.TextBlock("line\n" * 4_000_000)]),
        cards.GenericCard([cards.MarkdownBlock("x" * 20_000_000)]),
        cards.JsonCard([["x" * 200]] * 100_000),
        cards.TableCard.of([{"a": ["x" * 200] * 100_000}]),
    ],
    ids=["lines", "one line", "tree", "cell"],
)
def test_a_huge_result_shows_its_start_and_says_so(card):
    drawn = draw_row(row_with(card))
    assert drawn["more"] and "Cut by this display" in drawn["html"] and len(drawn["html"]) < 300_000


def test_every_phrase_has_its_chinese():
    used = set()
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if (
                isinstance(node, ast.Call)
                and re.search(r"(say|NoticeBlock)$", ast.unparse(node.func))
                and node.args
            ):
                used.add(getattr(node.args[0], "value", None))
    for path in (SOURCE / "render/html/templates").iterdir():
        used.update(re.findall(r"""say\(["'](.*?)["']""", path.read_text("utf-8")))
    for path in SOURCE.rglob("*.js"):
        used.update(re.findall(r'(?:say|speaker\(language\))\(\s*"(.+?)"', path.read_text("utf-8")))
    assert {phrase for phrase in used if isinstance(phrase, str)} - set(translation.PHRASES) == set()
