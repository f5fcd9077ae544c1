"""The bulk of a page: lines, values, trees and outlines.

They are too many, or nest too deeply, for Jinja's macros, so they are built here.
All text goes through `escape`.
"""

from functools import lru_cache
from html import escape

from markupsafe import Markup

from toolview.fields.readable_forms import start_of
from toolview.render.links import BARE_URL, is_link
from toolview.render.parts import Lines, Node, Outline, Span, StyledLine, unstyled_text

# How a line opens, and the sign that follows its number.
_PLAIN_LINE = ('<div class="tv-line">', "")
_SIGNED_LINES = {
    "+": ('<div class="tv-line tv-added">', '<span class="tv-sign">+</span>'),
    "-": ('<div class="tv-line tv-removed">', '<span class="tv-sign">-</span>'),
    " ": ('<div class="tv-line">', '<span class="tv-sign"> </span>'),
}
_NEW_TAB = 'target="_blank" rel="noopener noreferrer"'
_OPEN_LEVELS = 2
_DEEPEST_FOLD = 60
_LONG_POST = 600
_LONG_POST_LINES = 8
_POST_PREVIEW = 300
_LONG_CELL = 120
_LONG_CELL_LINES = 4
_CELL_PREVIEW = 80
_FEW_ROWS = 4


def lines(part: Lines) -> Markup:
    count = len(part.lines)
    openings = [_SIGNED_LINES[sign] for sign in part.signs] if part.signs else [_PLAIN_LINE] * count
    gutters = [f'<span class="tv-n">{n}</span>' for n in part.gutters] if part.gutters else [""] * count
    painted = [
        f'{opening}{gutter}{sign}<span class="tv-src">{source}</span></div>'
        for (opening, sign), gutter, source in zip(openings, gutters, _sources(part), strict=True)
    ]
    return Markup("".join(painted))


def _sources(part: Lines) -> list[str]:
    has_links = part.role in ("text", "words", "remark")
    unstyled = [line for line in part.lines if isinstance(line, str)]
    # Escaping all lines at once is much faster. No part holds a control character.
    text = "\0".join(unstyled)
    if unstyled and len(unstyled) == len(part.lines) and not (has_links and "://" in text):
        return escape(text, quote=False).split("\0")
    return list(map(_with_links if has_links else styled, part.lines))


def styled(line: StyledLine) -> str:
    return escape(line, quote=False) if isinstance(line, str) else "".join(map(_span, line))


def _with_links(line: StyledLine) -> str:
    if not isinstance(line, str) or "://" not in line:
        return styled(line)
    return "".join(
        _link(piece, piece) if at % 2 else escape(piece) for at, piece in enumerate(BARE_URL.split(line))
    )


def _span(span: Span) -> str:
    text = escape(span.text, quote=False)
    return f'<span class="{_classes(span.roles)}">{text}</span>' if span.roles else text


@lru_cache(maxsize=256)
def _classes(roles: str) -> str:
    return " ".join(f"tv-{role}" for role in roles.split())


def link(label: StyledLine, address: str | None = None) -> Markup:
    return Markup(_link(label, address))


def _link(label: StyledLine, address: str | None) -> str:
    if not address or not is_link(address):
        return styled(label)
    return f'<a href="{escape(address)}" {_NEW_TAB}>{styled(label)}</a>'


def cell(value: Node, *, rows: int) -> str:
    """Paint a table's cell. A long text shows its start, and opens. A few rows leave each more room."""
    if rows <= _FEW_ROWS:
        return _shortened(value, 2 * _LONG_CELL, 2 * _CELL_PREVIEW)
    return _shortened(value, _LONG_CELL, _CELL_PREVIEW)


def post_text(value: Node) -> Markup:
    return Markup(_shortened(value, _LONG_POST, _POST_PREVIEW, lines=_LONG_POST_LINES))


def _shortened(value: Node, longest: int, preview: int, *, lines: int = _LONG_CELL_LINES) -> str:
    is_long = len(value.text) > longest or value.text.count("\n") >= lines
    if value.role != "string" or value.name or not is_long:
        return _field(value)
    start = escape(start_of(value.text, preview).removesuffix("…") + "…")
    summary = f'<summary><span class="tv-start">{start}</span></summary>'
    return _with_its_page(f'<details class="tv-long">{summary}{_bare(value.text)}</details>', value)


def node(value: Node) -> Markup:
    return Markup(_field(value))


def _field(value: Node) -> str:
    """Paint a field or an argument. Strings go bare unless they could pass for something else."""
    if value.children == [] and value.name:
        return f'<span class="tv-preview" title="{escape(value.text)}">{styled(value.name)}</span>'
    if value.children is not None:
        return _with_its_page(_branch(value, 0), value)
    if value.name:
        summary = f'<summary><span class="tv-name tv-start">{styled(value.name)}</span></summary>'
        return _with_its_page(f'<details class="tv-long">{summary}{_bare(value.text)}</details>', value)
    if value.url or (value.role == "string" and not value.needs_quotes):
        return _bare(value.text, value.url, is_bad=value.is_bad)
    return _branch(value, 0)


def _bare(text: str, address: str | None = None, *, is_bad: bool = False) -> str:
    classes = "tv-bare tv-red" if is_bad else "tv-bare"
    return f'<span class="{classes}">{_link(text, address or text)}</span>'


def _with_its_page(fold: str, value: Node) -> str:
    """Put the link of a title that opens beside it, since a click can do only one thing."""
    if not value.url or not is_link(value.url):
        return fold
    address = escape(value.url)
    arrow = f'<a class="tv-page-link" href="{address}" aria-label="{address}" {_NEW_TAB}></a>'
    return f'<div class="tv-linked">{fold}{arrow}</div>'


def tree(root: Node) -> Markup:
    return Markup("".join(_branch(child, _OPEN_LEVELS) for child in root.children or [root]))


def _branch(node: Node, open_levels: int) -> str:
    key = "" if node.key is None else f'<span class="tv-key">{escape(node.key)}</span>'
    if not node.children:
        return f'<div class="tv-leaf">{key}{_scalar(node)}</div>'
    children = "".join([_branch(child, open_levels - 1) for child in node.children])
    preview = f'<span class="tv-preview" title="{escape(node.text)}">{escape(node.preview)}</span>'
    if node.name:
        preview = f'<span class="{"tv-name tv-red" if node.is_bad else "tv-name"}">{styled(node.name)}</span>'
    details = "<details open>" if open_levels > 0 and not node.is_one_line else "<details>"
    return f'{details}<summary>{key}{preview}</summary><div class="tv-branch">{children}</div></details>'


def _scalar(node: Node) -> str:
    if node.role == "string":
        return f'<span class="tv-string">"{_link(node.text, node.text)}"</span>'
    if node.children is None:
        return f'<span class="tv-{node.role}">{escape(node.text)}</span>'
    return f'<span class="tv-preview">{escape(node.text)}</span>'


def outline(part: Outline) -> Markup:
    """Paint each line that has deeper ones after it as a fold, which starts open."""
    indents = [len(text) - len(text.lstrip(" ")) for text in map(unstyled_text, part.lines)]
    markup: list[str] = []
    open_at: list[int] = []
    for line, indent, following in zip(part.lines, indents, [*indents[1:], 0], strict=True):
        while open_at and indent <= open_at[-1]:
            open_at.pop()
            markup.append("</details>")
        # The indentation stays in the text, so that it survives a copy.
        content = f'<span class="tv-indent">{" " * indent}</span>'
        content += f'<span class="tv-src">{styled(_after(line, indent))}</span>'
        if following > indent and len(open_at) < _DEEPEST_FOLD:
            open_at.append(indent)
            markup.append(f'<details open><summary class="tv-node">{content}</summary>')
        else:
            markup.append(f'<div class="tv-node">{content}</div>')
    return Markup("".join(markup) + "</details>" * len(open_at))


def _after(line: StyledLine, indent: int) -> StyledLine:
    if isinstance(line, str):
        return line[indent:]
    rest = []
    for span in line:
        rest.append(span._replace(text=span.text[indent:]))
        indent = max(0, indent - len(span.text))
    return rest
