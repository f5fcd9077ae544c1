"""A text with tables in HTML, and headings or sentences around them."""

from toolview.cards import Block, CardBlock, TableCard
from toolview.formats import html_tables
from toolview.shapes import prose
from toolview.shapes.assembly import assemble
from toolview.shapes.claims.paging_sentences import mark_page
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.drawn_table import number_or_text
from toolview.shapes.shape import Example, Reading, TextShape

_TABLE = "<table><tr><th>Tea</th><th>Tins</th></tr>\n<tr><td>Sencha</td><td>4</td></tr></table>"


def read(sample: Sample) -> Reading | None:
    # A call for a page's HTML wants its source.
    if sample.request.tool_says("html", "source"):
        return None
    if not sample.text[:100].lstrip().startswith("<") or "</table>" not in sample.text:
        return None
    pieces = html_tables.TABLE.split(sample.text)
    # Splitting gives words and the inside of a table in turn. Tags that are left belong to an outer table.
    if len(pieces) == 1 or any("<table" in words for words in pieces[::2]):
        return None
    parts: list[str | Block] = []
    for at, piece in enumerate(pieces):
        if at % 2 == 0:
            parts += filter(None, [html_tables.words_in(piece)])
        elif rows := html_tables.rows(piece):
            header, *body = rows
            parts.append(CardBlock(TableCard(header, [list(map(number_or_text, row)) for row in body])))
        else:
            return None
    card = assemble(prose.among_cards(mark_page(parts, sample.request)))
    return Reading(card, PARSED, html_tables.syntax_in(sample.text))


SHAPE = TextShape(
    name="html_table",
    read=read,
    takes=[Example(_TABLE), Example(f"<h2>Stock</h2>\n{_TABLE}\n<p>Tea &amp; tins</p>")],
    leaves=[
        Example(_TABLE, "get_html"),
        Example(_TABLE.replace("th>", "td>")),
        Example(_TABLE.replace("<td>4</td>", "")),
        Example(_TABLE.replace("<td>4", '<td colspan="2">4')),
        Example(_TABLE.replace("Sencha", '<a href="https://tea.example/sencha">Sencha</a>')),
        Example(_TABLE.replace("Sencha", "<del>Sencha</del>")),
        Example(f"{_TABLE}<script>brew()</script>"),
        Example(f"<table><tr><th>Shelf</th></tr><tr><td>{_TABLE}</td></tr></table>"),
    ],
)
