"""The words of a field that holds rich text as HTML, as a ticket's description or a mail may."""

import re
from html.parser import HTMLParser

from toolview.core.record_keys import key_list

_BLOCKS = frozenset(
    key_list("p div h1 h2 h3 h4 h5 h6 ul ol li blockquote br hr pre tr table figure body html")
)
_CELLS = ("td", "th")
# Rich text opens with a paragraph, or at least breaks its lines with tags.
_OPENING = re.compile(rf"\s*<(?:!DOCTYPE|!doctype|{'|'.join(sorted(_BLOCKS))})[\s/>]")
_LINE_BREAK = re.compile(r"<br ?/?>")
# These mark a page's source or Markdown, in which the tags are the content.
_SOURCE = re.compile(r"`|\{[{%]|<(?:script|form|input|svg|iframe|button|\?|%|[A-Z])")
_LONGEST = 50_000
_IMAGE = "[image]"


def words_of_html(text: str) -> str | None:
    """Give the words, a line for each paragraph. None unless the text is rich text."""
    if "<" not in text or len(text) > _LONGEST:
        return None
    if not (_OPENING.match(text) or _LINE_BREAK.search(text)) or _SOURCE.search(text):
        return None
    reader = _Reader()
    reader.feed(text)
    reader.close()
    lines = (" ".join(line.split()) for line in "".join(reader.pieces).split("\n"))
    return "\n".join(filter(None, lines)) or None


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._is_in_a_style_sheet = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_in_a_style_sheet = tag == "style"
        if tag == "img":
            self.pieces.append(f" {_IMAGE} ")
        elif tag in _BLOCKS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self._is_in_a_style_sheet = False
        if tag in _BLOCKS:
            self.pieces.append("\n")
        elif tag in _CELLS:
            self.pieces.append(" | ")

    def handle_data(self, data: str) -> None:
        if not self._is_in_a_style_sheet:
            self.pieces.append(data)
