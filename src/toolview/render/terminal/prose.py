"""Markdown painted with Rich."""

from itertools import groupby

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from toolview.render import prose
from toolview.render.highlight import highlighted
from toolview.render.parts import Lines, Span
from toolview.render.terminal.lines import WrappedLines
from toolview.render.terminal.tables import Columns, column_widths, fits

_STYLES = {"code": "cyan"}
_RULE_WIDTH = 24


def paint_prose(markdown: str) -> RenderableType:
    return Group(*map(_element, prose.elements(markdown)))


def _element(element: prose.Element) -> RenderableType:
    if isinstance(element, prose.Paragraph):
        return _Hanging("▌ " * element.quotes + element.lead, _inline(element.spans))
    if isinstance(element, prose.Title):
        return _inline(element.spans, "bold")
    if isinstance(element, prose.Code):
        lines = highlighted(element.lines, element.lang)
        caption = [Text(element.caption, "dim")] if element.caption else []
        return Group(*caption, WrappedLines(Lines(lines, [""] * len(lines))))
    if isinstance(element, prose.Cells):
        return _Cells(element)
    return Text("─" * _RULE_WIDTH, "dim")


def _inline(spans: list[Span], style: str = "") -> Text:
    text = Text(style=style, overflow="fold")
    for url, run in groupby(spans, lambda span: span.url):
        start = len(text)
        for span in run:
            text.append(span.text, " ".join(_STYLES.get(role, role) for role in span.roles.split()))
        if url and text.plain[start:] != url:
            text.append(f" ({url})", "blue")
    return text


class _Hanging:
    """A line that wraps at its spaces, and continues after its lead."""

    def __init__(self, lead: str, text: Text) -> None:
        self._lead, self._text = lead.expandtabs(4), text

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lead = self._lead[-options.max_width // 2 :]
        for piece in self._text.wrap(console, options.max_width - len(lead), overflow="fold", tab_size=4):
            piece.rstrip()
            yield Text.assemble(lead, piece, no_wrap=True)
            lead = " " * len(lead)


class _Cells:
    """A table where it fits, and otherwise each row as a line."""

    def __init__(self, cells: prose.Cells) -> None:
        self._rows = [[_inline(cell) for cell in row] for row in cells.rows]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        header, *others = self._rows
        bold = [Text.assemble(cell, style="bold") for cell in header]
        rows = [[list(Text.assemble(cell).render(console)) for cell in row] for row in [bold, *others]]
        widths = column_widths(rows)
        if fits(widths, options.max_width):
            yield Columns(rows, widths, is_ruled=True)
        else:
            yield from (Text(" | ", overflow="fold").join(row) for row in self._rows)
