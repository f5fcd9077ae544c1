"""The tags by which a search engine marks its hits in a snippet, drawn as emphasis."""

import re
from html import unescape

from toolview.render.control_characters import visible
from toolview.render.parts import Span, StyledLine

# "<em>tea</em>", '<span class="searchmatch">tea</span>'
_HIGHLIGHT = re.compile(r"""<(em|strong|b|mark|span)(?: class=["'][\w -]{1,60}["'])?>([^<>]{1,500})</\1>""")
# Only a whole entity counts, so that "?a=1&copy=2" stays as it is.
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,10}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")


def emphasized(snippet: str) -> StyledLine:
    """Turn highlight tags into bold text, and entities into their characters. All else stays text."""
    pieces = _HIGHLIGHT.split(snippet)
    if len(pieces) == 1:
        return _characters(snippet)
    # Splitting gives plain text, a tag's name and its content in turn.
    return [
        Span(_characters(piece), "bold" if at % 3 else "")
        for at, piece in enumerate(pieces)
        if piece and at % 3 != 1
    ]


def _characters(text: str) -> str:
    return visible(_ENTITY.sub(lambda entity: unescape(entity[0]) or entity[0], text))
