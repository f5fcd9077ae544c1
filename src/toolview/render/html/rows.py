"""Rows and cards as HTML. A host's page may have no CSP, so everything is escaped here and then sanitized."""

import re
from functools import cache, partial
from typing import Any

import nh3
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from toolview.cards import ImageBlock
from toolview.cards.row import Row
from toolview.core.phrases import Say, english
from toolview.render.html.charts import chart
from toolview.render.html.parts import lines, link, node, outline, post_text, tree
from toolview.render.html.prose import paint_prose
from toolview.render.html.tables import is_wordy, table_headings, table_name, table_rows
from toolview.render.layout import Body, lay_out_row
from toolview.render.links import is_link
from toolview.render.parts import Part

FIRST_LINES = 100
"""How much of a card a page gets until the reader asks for more."""

_TAGS = """a blockquote br code dd details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 hr img li p
    path pre span strong summary svg table tbody td th thead tr ul"""
_EMBEDDABLE_IMAGE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")


def draw_row(row: Row, limit: int | None = FIRST_LINES, say: Say = english) -> dict[str, object]:
    """Draw what an open row shows above its footer, as `body.js` takes it."""
    body = lay_out_row(row, limit, say)
    return {"html": sanitize(paint_body(body, say)), "card": row.card and row.card.tag, "more": body.has_more}


def paint_body(body: Body, say: Say, *, colours: bool = True) -> str:
    """Paint a body as HTML that is escaped, but not yet sanitized."""
    # Rendering the template anew would tie each body into a cycle, which only the collector frees.
    macros: Any = environment().get_template("body.html").module
    return str(macros.paint(body, say, partial(paint_prose, colours=colours)))


def paint_part(part: Part, say: Say) -> str:
    """Paint one part as HTML that is escaped, but not yet sanitized."""
    macros: Any = environment().get_template("body.html").module
    return str(macros.show(part, say, paint_prose))


def paint_message(markdown: str, *, colours: bool = True) -> Markup:
    """Paint Markdown that stands outside a card, sanitized."""
    return Markup(sanitize(paint_prose(markdown, colours=colours)))


def sanitize(markup: str) -> str:
    return _cleaner().clean(markup)


@cache
def environment() -> Environment:
    jinja = Environment(
        loader=PackageLoader("toolview.render.html"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    painters = (
        lines,
        node,
        is_wordy,
        table_headings,
        table_name,
        table_rows,
        tree,
        outline,
        link,
        chart,
        post_text,
    )
    jinja.filters.update({painter.__name__: painter for painter in painters}, image_source=_image_source)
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
            "div": {"data-name", "data-rows"},
            "img": {"alt", "src", "data-image"},
            "path": {"d"},
            "svg": {"viewBox", "preserveAspectRatio"},
            "td": {"colspan", "data-signed"},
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
