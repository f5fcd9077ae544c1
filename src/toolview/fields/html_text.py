"""The words of a field that holds rich text as HTML, as a ticket's description or a mail may."""

import re
from html import unescape

_BLOCK = "html|body|p|div|h[1-6]|ul|ol|li|blockquote|br|hr|table|tr|figure|figcaption"
_INLINE = "a|b|strong|i|em|u|span|code|mark|sub|sup|font|head|meta|thead|tbody"
_ATTRIBUTES = r"""(?:\s+[\w:-]+(?:=(?:"[^"<>]*+"|'[^'<>]*+'))?)*+\s*/?"""
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK}){_ATTRIBUTES}>")
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}>|<t[dh]{_ATTRIBUTES}>")
_CELL_END = re.compile(r"</t[dh]>")
_IMAGE = re.compile(rf"<img{_ATTRIBUTES}>")
# A style sheet, a comment or a document type
_UNSEEN = re.compile(r"<style[^<>]*+>[^<]*+(?:<!--[^<]*+)?</style>|<!(?:--|DOCTYPE|doctype)[^<>]*+>")
_LONGEST = 20_000


def words_of_html(text: str) -> str | None:
    """Give the words, a line for each paragraph.

    None unless the text opens with a paragraph, and has only tags that lay words out. A script, a form or
    words that are struck out would be lost, and so would the "<u8>" of a text that is no HTML.
    """
    if not text.startswith("<") or len(text) > _LONGEST:
        return None
    markup = _UNSEEN.sub("", text).lstrip()
    if not _BLOCK_TAG.match(markup):
        return None
    markup = _IMAGE.sub(" [image] ", _CELL_END.sub(" | ", markup))
    words = _BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", markup))
    if "<" in words:
        return None
    lines = (" ".join(unescape(line).split()) for line in words.split("\n"))
    return "\n".join(filter(None, lines)) or None
