"""The tags by which a search engine marks its hits in a snippet, drawn as emphasis."""

import re

from toolview.fields.html_text import with_characters
from toolview.render.control_characters import visible
from toolview.render.parts import Span, StyledLine

# "<em>tea</em>", '<span class="searchmatch">tea</span>'
_HIGHLIGHT = re.compile(r"""<(em|strong|b|mark|span)(?: class=["'][\w -]{1,60}["'])?>([^<>]{1,500})</\1>""")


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
    return visible(with_characters(text))
