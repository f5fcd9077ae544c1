"""The words of a field that holds rich text as HTML, as a ticket's description or a mail may."""

import re
from html import unescape

_BLOCK = "html|body|p|div|h[1-6]|ul|ol|li|blockquote|pre|br|hr|table|tr|figure|figcaption"
_INLINE = "a|b|strong|i|em|u|span|code|mark|sub|sup|font|at|head|meta|thead|tbody"
_ATTRIBUTES = r"""(?:\s+[\w:-]+(?:=(?:"[^"<>]*+"|'[^'<>]*+'))?)*+\s*/?"""
_BLOCK_TAG = re.compile(rf"</?(?:{_BLOCK}){_ATTRIBUTES}>")
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}>|<t[dh]{_ATTRIBUTES}>")
_CELL_END = re.compile(r"</t[dh]>")
_IMAGE = re.compile(rf"<img{_ATTRIBUTES}>")
# A style sheet, a comment or a document type
_UNSEEN = re.compile(r"<style[^<>]*+>[^<]*+(?:<!--[^<]*+)?</style>|<!(?:--|DOCTYPE|doctype)[^<>]*+>")
# "<untrusted-7f3a>…</untrusted-7f3a>", by which a server tells a model that the words are no instruction
_BETWEEN_GUARD_TAGS = re.compile(r"<(?P<tag>[a-z]+[-_][\w-]{1,80})>\n(?P<words>[^<]*+)</(?P=tag)>\s*")
# The tags of a scholarly abstract, such as "<jats:p>"
_JATS_TAG = re.compile(r"(</?)jats:(p|sec|title|italic|bold|sc|sub|sup)>")
_HTML_OF_JATS = {"sec": "div", "title": "p", "italic": "i", "bold": "b", "sc": "span"}
# Without a mark, "10<sup>6</sup>" would read as 106. An ordinal's ending or a footnote needs none.
_EXPONENT = re.compile(rf"<sup{_ATTRIBUTES}>(?!st<|nd<|rd<|th<|[®™\[&]|<a)")
# "log<sub>2</sub>8"
_INDEX_BEFORE_A_NUMBER = re.compile(r"</su[bp]>(?=\d)")
_SPACING = re.compile(r"\n[ \t]|  ")
_PREFORMATTED = re.compile(r"<pre\b.*?(?:</pre>|\Z)", re.DOTALL)
# Only a whole entity counts, so that "?a=1&copy=2" stays as it is.
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,10}|#\d{1,7}|#[xX][0-9a-fA-F]{1,6});")
# What programs write when they escape a text: "&", "<", ">", "/" and quotes, also curly ones, and dashes
_ESCAPED_CHARACTER = re.compile(r"&(?:amp|lt|gt|quot|#0?3[489]|#x2[27fF]|#82[123]\d);")
_LONGEST = 20_000


def words_of_html(text: str) -> str | None:
    """Give the words, a line for each paragraph.

    None unless the text opens with a paragraph, and has only tags that lay words out. A script, a form, the
    indents of code or words that are struck out would be lost, and so would the "<u8>" of a text that is no
    HTML.
    """
    if not text.startswith("<") or len(text) > _LONGEST:
        return None
    if wrapped := _BETWEEN_GUARD_TAGS.fullmatch(text):
        return wrapped["words"].strip() or None
    markup = _UNSEEN.sub("", _JATS_TAG.sub(_as_html, text)).lstrip()
    if not _BLOCK_TAG.match(markup) or any(map(_SPACING.search, _PREFORMATTED.findall(markup))):
        return None
    markup = _INDEX_BEFORE_A_NUMBER.sub(" ", _EXPONENT.sub("^", markup))
    markup = _IMAGE.sub(" [image] ", _CELL_END.sub(" | ", markup))
    words = _BLOCK_TAG.sub("\n", _INLINE_TAG.sub("", markup))
    if "<" in words:
        return None
    lines = (" ".join(unescape(line).split()) for line in words.split("\n"))
    return "\n".join(filter(None, lines)) or None


def with_characters(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]) or entity[0], text)


def words_of_an_escaped_text(text: str) -> str | None:
    """Read "Tea &amp; milk". A text with any other "&", or with a "<", was not escaped."""
    if "&" not in text or len(text) > _LONGEST:
        return None
    if "<" in text or "&" in _ESCAPED_CHARACTER.sub("", text):
        return None
    words = _ESCAPED_CHARACTER.sub(_unless_it_is_markdown, text)
    return None if words == text else words


def _unless_it_is_markdown(entity: re.Match[str]) -> str:
    """In a text of several lines, a ">" that starts one would open a quote."""
    opens_a_line = entity.string[entity.start() - 1 : entity.start()] in ("", "\n")
    if opens_a_line and entity[0] == "&gt;" and "\n" in entity.string:
        return entity[0]
    return unescape(entity[0])


def _as_html(tag: re.Match[str]) -> str:
    return f"{tag[1]}{_HTML_OF_JATS.get(tag[2], tag[2])}>"
