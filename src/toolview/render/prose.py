"""The Markdown parser of every surface: HTML stays text, and images are never loaded."""

from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from toolview.render.links import BARE_URL, is_link


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
    markdown.core.ruler.push("toolview_links", _rewrite_links)
    return markdown


def _rewrite_links(state: StateCore) -> None:
    for block in state.tokens:
        if block.children:
            block.children = _rewritten(block.children)


def _rewritten(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    address, linked = "", False
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs.get("href", ""))
            linked = is_link(address)
            result += [token] if linked else []
        elif token.type == "link_close":
            result.append(token if linked else _text(f" ({address})"))
            linked = False
        elif token.type == "image":
            label, source = f"[{token.content or 'image'}]", str(token.attrs.get("src", ""))
            result += _link(source, label) if not linked and is_link(source) else [_text(label)]
        else:
            result += _with_bare_links(token.content) if token.type == "text" and not linked else [token]
    return result


def _with_bare_links(text: str) -> list[Token]:
    pieces = enumerate(BARE_URL.split(text))
    return [token for at, piece in pieces for token in (_link(piece, piece) if at % 2 else [_text(piece)])]


def _link(address: str, label: str) -> list[Token]:
    return [Token("link_open", "a", 1, attrs={"href": address}), _text(label), Token("link_close", "a", -1)]


def _text(text: str) -> Token:
    return Token("text", "", 0, content=text)
