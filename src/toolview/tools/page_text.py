"""A response's bytes as text, and HTML as Markdown."""

import re
from email.message import Message
from urllib.parse import urljoin

import webencodings
from bs4 import BeautifulSoup, ParserRejectedMarkup
from bs4.dammit import EncodingDetector
from markdownify import MarkdownConverter

_TEXTUAL = re.compile(r"text/|application/(?:.+\+)?(?:json|xml|javascript|yaml|x-yaml|toml|x-ndjson|x-sh)$")
_HTML_TYPES = ("text/html", "application/xhtml+xml")
_TAG = re.compile(r"<[^<>]*>")
_UNSEEN = ("script", "style", "noscript", "template", "svg", "iframe", "title")


def decode(body: bytes, content_type: str | None, *, cut: bool) -> tuple[str, bool] | None:
    """The text and whether it is HTML, or None if it is no text.

    A BOM outranks the header, which outranks the page's own word.
    """
    header = Message()
    header["content-type"] = content_type or ("text/html" if body.lstrip()[:1] == b"<" else "text/plain")
    media_type = header.get_content_type()
    if not _TEXTUAL.match(media_type) or (not content_type and b"\0" in body[:1024]):
        return None
    is_html = media_type in _HTML_TYPES
    labels = (header.get_content_charset(), EncodingDetector.find_declared_encoding(body, is_html))
    encoding = next(filter(None, (webencodings.lookup(label or "") for label in labels)), webencodings.UTF8)
    return webencodings.IncrementalDecoder(encoding).decode(body, final=not cut), is_html


def to_markdown(html: str, url: str) -> str:
    """Convert a page. A page that the parser or the converter cannot take still gives its text."""
    try:
        return _convert(BeautifulSoup(html, "html.parser"), url)
    except (ParserRejectedMarkup, RecursionError, ValueError):
        return " ".join(_TAG.sub(" ", html).split())


def _convert(soup: BeautifulSoup, url: str) -> str:
    if base := soup.select_one("base[href]"):
        url = _absolute(str(base["href"]), url)
    for tag in soup.find_all(_UNSEEN):
        tag.decompose()
    for name, attribute in (("a", "href"), ("img", "src")):
        for tag in soup.find_all(name, attrs={attribute: True}):
            tag[attribute] = _absolute(str(tag[attribute]), url)
    return str(MarkdownConverter(heading_style="atx", bullets="-").convert_soup(soup)).strip()


def _absolute(address: str, page: str) -> str:
    try:
        return "" if address.startswith("data:") else urljoin(page, address)
    except ValueError:
        return ""
