"""Rows and cards as HTML. A host's page may have no CSP, so everything is escaped here and then sanitized."""

import re
from functools import cache, lru_cache, partial
from html import escape

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it.token import Token
from markupsafe import Markup

from toolview.cards import ImageBlock
from toolview.cards.row import Row
from toolview.core.phrases import Say, english
from toolview.core.text import split_lines
from toolview.render.highlight import highlighted
from toolview.render.layout import Body, lay_out_row
from toolview.render.links import BARE_URL, is_link
from toolview.render.parts import Lines, Node, Span, StyledLine
from toolview.render.prose import parser

FIRST_LINES = 100
"""How much of a card a page gets until the reader asks for more."""

_TAGS = """a blockquote br code dd details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr img li ol p
    pre s section span strong summary table tbody td th thead tr ul"""
_EMBEDDABLE_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
_SIGN_CLASSES = {"+": "tv-line tv-added", "-": "tv-line tv-removed", " ": "tv-line"}
_OPEN_LEVELS = 2


def drawn(row: Row, limit: int | None = FIRST_LINES, say: Say = english) -> dict[str, object]:
    """Draw what an open row shows above its footer, as `body.js` takes it."""
    body = lay_out_row(row, limit, say)
    return {"html": sanitized(paint(body, say)), "card": row.card and row.card.tag, "more": body.has_more}


def paint(body: Body, say: Say, *, colours: bool = True) -> str:
    """Paint a body as HTML that is escaped, but not yet sanitized."""
    template = environment().get_template("body.html")
    return template.render(body=body, say=say, prose=partial(prose, colours=colours))


def sanitized(markup: str) -> str:
    return _cleaner().clean(markup)


def prose(markdown: str, *, colours: bool = True) -> Markup:
    tokens = [_painted_fence(t, colours) if t.type == "fence" else t for t in parser().parse(markdown)]
    return Markup(sanitized(parser().renderer.render(tokens, parser().options, {})))


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("toolview.render"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.filters.update(lines=_lines, node=_node, tree=_tree, link=_link, image_source=_image_source)
    jinja.filters["part_name"] = lambda part: type(part).__name__.lower()
    return jinja


@cache
def _cleaner() -> nh3.Cleaner:
    return nh3.Cleaner(
        tags=set(_TAGS.split()),
        attributes={
            "*": {"class", "title", "role", "tabindex", "aria-label", "aria-hidden", "data-status"},
            "a": {"href"},
            "details": {"open"},
            "img": {"alt", "src", "data-image"},
            "ol": {"start"},
            "th": {"scope"},
        },
        attribute_filter=_safe_attribute,
        url_schemes={"http", "https", "mailto", "data"},
        set_tag_attribute_values={"a": {"target": "_blank"}},
    )


def _safe_attribute(tag: str, name: str, value: str) -> str | None:
    unsafe = (name == "href" and not is_link(value)) or (
        name == "src" and not _EMBEDDABLE_IMAGE.fullmatch(value)
    )
    return None if unsafe else value


def _image_source(image: ImageBlock) -> str | None:
    source = f"data:{image.media_type};base64,{image.data}"
    return source if image.data and _EMBEDDABLE_IMAGE.fullmatch(source) else None


def _painted_fence(fence: Token, colours: bool) -> Token:
    lang = fence.info.strip().partition(" ")[0].lower() if colours else None
    code = "\n".join(map(_styled, highlighted(split_lines(fence.content), lang)))
    return Token("html_block", "", 0, content=f"<pre><code>{code}</code></pre>")


# Lines and nodes are the bulk of a page, and nodes nest too deeply for Jinja's macros. They are
# built here, and every piece of text goes through `escape`.


def _lines(part: Lines) -> Markup:
    paint_line = _with_links if part.role == "text" else _styled
    cells = [f'<span class="tv-src">{paint_line(line)}</span>' for line in part.lines]
    if part.signs:
        cells = [
            f'<span class="tv-sign">{sign}</span>{cell}' for sign, cell in zip(part.signs, cells, strict=True)
        ]
    if part.gutters:
        cells = [f'<span class="tv-n">{n}</span>{cell}' for n, cell in zip(part.gutters, cells, strict=True)]
    signs = part.signs or " " * len(cells)
    return Markup(
        "".join([f'<div class="{_SIGN_CLASSES[s]}">{c}</div>' for s, c in zip(signs, cells, strict=True)])
    )


def _styled(line: StyledLine) -> str:
    return escape(line, quote=False) if isinstance(line, str) else "".join(map(_span, line))


def _with_links(line: StyledLine) -> str:
    if not isinstance(line, str) or "://" not in line:
        return _styled(line)
    return "".join(
        _link(piece, piece) if at % 2 else escape(piece) for at, piece in enumerate(BARE_URL.split(line))
    )


def _span(span: Span) -> str:
    text = escape(span.text, quote=False)
    return f'<span class="{_classes(span.roles)}">{text}</span>' if span.roles else text


@lru_cache(maxsize=256)
def _classes(roles: str) -> str:
    return " ".join(f"tv-{role}" for role in roles.split())


def _link(label: str, address: str | None) -> Markup:
    if not address or not is_link(address):
        return Markup(escape(label))
    return Markup(
        f'<a href="{escape(address)}" target="_blank" rel="noopener noreferrer">{escape(label)}</a>'
    )


def _node(node: Node) -> Markup:
    """Paint a table cell or an argument. Strings go bare unless they could pass for something else."""
    if node.role == "string" and not node.needs_quotes:
        return Markup(f'<span class="tv-bare">{_link(node.text, node.text)}</span>')
    return Markup(_branch(node, 0))


def _tree(root: Node) -> Markup:
    return Markup("".join(_branch(child, _OPEN_LEVELS) for child in root.children or [root]))


def _branch(node: Node, open_levels: int) -> str:
    key = "" if node.key is None else f'<span class="tv-key">{escape(node.key)}</span>'
    if not node.children:
        return f'<div class="tv-leaf">{key}{_scalar(node)}</div>'
    children = "".join([_branch(child, open_levels - 1) for child in node.children])
    preview = f'<span class="tv-preview" title="{escape(node.text)}">{escape(node.preview)}</span>'
    details = "<details open>" if open_levels > 0 else "<details>"
    return f'{details}<summary>{key}{preview}</summary><div class="tv-branch">{children}</div></details>'


def _scalar(node: Node) -> str:
    if node.role == "string":
        return f'<span class="tv-string">"{_link(node.text, node.text)}"</span>'
    if node.children is None:
        return f'<span class="tv-{node.role}">{escape(node.text)}</span>'
    return f'<span class="tv-preview">{escape(node.text)}</span>'
