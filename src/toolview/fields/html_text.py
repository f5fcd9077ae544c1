"""The words of a field that holds rich text as HTML, as a ticket's description may."""

import re
from html import unescape

_BLOCK = "p|div|h[1-6]|ul|ol|li|blockquote|br|hr"
_INLINE = "a|b|strong|i|em|u|s|span|code|mark|sub|sup|font"
_ATTRIBUTES = r"""(?:\s+[\w:-]+(?:=(?:"[^"<>]*+"|'[^'<>]*+'))?)*+\s*/?"""
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK}){_ATTRIBUTES}>")
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}>")
_LONGEST = 20_000


def words_of_html(text: str) -> str | None:
    """Give the words, a line for each paragraph.

    None unless the text is all paragraphs of words. A picture, a table or a script would be lost.
    """
    if not text.startswith("<") or len(text) > _LONGEST or not _BLOCK_TAG.match(text):
        return None
    words = _BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", text))
    if "<" in words:
        return None
    lines = (unescape(line).strip() for line in words.split("\n"))
    return "\n".join(filter(None, lines)) or None
