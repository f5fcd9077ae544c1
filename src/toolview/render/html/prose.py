"""Markdown as HTML. Every piece of text goes through `escape`."""

from html import escape
from itertools import groupby

from markupsafe import Markup

from toolview.render import prose
from toolview.render.highlight import highlighted
from toolview.render.html.parts import styled
from toolview.render.parts import Span

_TAGS = {"code": "code", "bold": "strong", "italic": "em"}


def paint_prose(markdown: str, *, colours: bool = True) -> Markup:
    return Markup("".join(_element(element, colours) for element in prose.elements(markdown)))


def _element(element: prose.Element, colours: bool) -> str:
    if isinstance(element, prose.Paragraph):
        return _paragraph(element)
    if isinstance(element, prose.Title):
        return f"<h{element.level}>{_inline(element.spans)}</h{element.level}>"
    if isinstance(element, prose.Code):
        code = "\n".join(map(styled, highlighted(element.lines, element.lang if colours else None)))
        caption = f'<div class="tv-quiet">{escape(element.caption)}</div>' if element.caption else ""
        return f"{caption}<pre><code>{code}</code></pre>"
    if isinstance(element, prose.Cells):
        header, *rows = element.rows
        body = "".join(_row(row, "td") for row in rows)
        return f"<table><thead>{_row(header, 'th')}</thead><tbody>{body}</tbody></table>"
    return "<hr>"


def _paragraph(line: prose.Paragraph) -> str:
    lead = f'<span class="tv-indent">{escape(line.lead)}</span>' if line.lead else ""
    text = f"<span>{_inline(line.spans)}</span>" if line.spans else ""
    quotes = min(line.quotes, 10)
    return f"{'<blockquote>' * quotes}<p>{lead}{text}</p>{'</blockquote>' * quotes}"


def _row(cells: list[list[Span]], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{_inline(cell)}</{tag}>' for cell in cells)}</tr>"


def _inline(spans: list[Span]) -> str:
    pieces = []
    for url, run in groupby(spans, lambda span: span.url):
        text = "".join(map(_marked, run))
        pieces.append(
            f'<a href="{escape(url)}" target="_blank" rel="noopener noreferrer">{text}</a>' if url else text
        )
    return "".join(pieces)


def _marked(span: Span) -> str:
    text = escape(span.text, quote=False)
    for role in span.roles.split():
        text = f"<{_TAGS[role]}>{text}</{_TAGS[role]}>" if role in _TAGS else styled([span])
    return text
