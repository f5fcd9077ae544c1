"""A result without its agent's wrapping: stretches of the tool's text, other blocks, and the agent's cut."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from toolview.cards import Block, CodeBlock, Cut, ImageBlock, LinkBlock, NoticeBlock
from toolview.cards.blocks import GAP
from toolview.core.model import Call, Content, Media, Resource, Text
from toolview.formats.languages import language_of
from toolview.shapes.input.dialect import Dialect


class Stretch(NamedTuple):
    """`opens` and `closes` are false on the side where text is missing."""

    text: str
    opens: bool = True
    closes: bool = True


class CutStretch(NamedTuple):
    """One stretch whose middle is missing."""

    head: str
    tail: str
    cut: Cut


Piece = Stretch | CutStretch | Block


def pieces_of(call: Call, dialect: Dialect) -> tuple[list[Piece], list[Cut]]:
    """Split a result. The cut is looked for in all of it, since its gap and its notice may lie apart."""
    content = call.result.content if call.result else ()
    others = iter(list(_other_blocks(content)))
    mark = _unused_mark(call.text or "") if any(not isinstance(item, Text) for item in content) else None
    text = "\n".join(item.text if isinstance(item, Text) else mark or "" for item in content)

    def split(side: str) -> list[Piece]:
        first, *rest = side.split(mark) if mark else [side]
        pieces = _unwrapped(first.removesuffix("\n") if rest else first, dialect)
        for chunk in rest:
            pieces += [next(others), *_unwrapped(chunk.removeprefix("\n").removesuffix("\n"), dialect)]
        return pieces

    shortened = dialect.find_cut(text.rstrip(mark + "\n") if mark else text)
    if shortened is None:
        return split(text), [] if call.result is None or call.result.is_recorded else [Cut("agent")]
    head, tail = split(shortened.head), split(shortened.tail)
    return [*_around_gap(head, tail, shortened.cut), *others], [shortened.cut, *shortened.besides]


def _unused_mark(text: str) -> str:
    """Choose a character to stand for the blocks that are no text."""
    used = set(text)
    return next(chr(code) for code in count(0xF0000) if chr(code) not in used)


def _unwrapped(text: str, dialect: Dialect) -> list[Piece]:
    parts = dialect.unwrap(text)
    return [Stretch(part) if isinstance(part, str) else part for part in parts if part != ""]


def _around_gap(head: list[Piece], tail: list[Piece], cut: Cut) -> list[Piece]:
    last, first = head[-1] if head else None, tail[0] if tail else None
    if isinstance(last, Stretch) and (isinstance(first, Stretch) or first is None):
        return [*head[:-1], CutStretch(last.text, first.text if first else "", cut), *tail[1:]]
    if isinstance(last, Stretch):
        head[-1] = last._replace(closes=False)
    if isinstance(first, Stretch):
        tail[0] = first._replace(opens=False)
    return [*head, GAP, *tail] if tail else head


def _other_blocks(content: tuple[Content, ...]) -> Iterator[Block]:
    images = count()
    for item in content:
        if isinstance(item, Resource):
            yield _resource(item)
        elif isinstance(item, Media):
            yield _media(item, images)


def _media(media: Media, images: Iterator[int]) -> Block:
    if media.media_type.startswith("image/"):
        size = media.width, media.height
        return ImageBlock(next(images), media.media_type, media.name, *size, media.attachment, media.data)
    detail = " ".join(filter(None, [media.name, media.media_type]))
    if media.media_type.startswith("audio/"):
        return NoticeBlock("Audio is not played here.", detail)
    return NoticeBlock("Binary content.", detail)


def _resource(resource: Resource) -> Block:
    if resource.text is None:
        return LinkBlock(resource.uri, resource.name, resource.description)
    return CodeBlock(resource.text, language_of(resource.uri), resource.uri)
