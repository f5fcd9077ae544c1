"""The card that every result can have: its blocks in their order."""

from collections.abc import Callable, Iterator
from itertools import count

from msgspec import UNSET

from toolview.cards import Block, CodeBlock, GenericCard, ImageBlock, LinkBlock, NoticeBlock, TextBlock
from toolview.core import exact
from toolview.core.model import Call, Content, Media, Resource, Text
from toolview.formats.languages import language_of
from toolview.shapes.dialect import Dialect

ReadText = Callable[[str], list[Block]]

GAP = NoticeBlock("The middle is missing.")


def as_written(text: str) -> list[Block]:
    return [TextBlock(text)] if text.strip() else []


def generic_card(call: Call, dialect: Dialect, read_text: ReadText = as_written) -> GenericCard:
    assert call.result is not None
    images = count()
    blocks = [block for item in call.result.content for block in _blocks(item, dialect, read_text, images)]
    if not blocks and call.result.structured is not UNSET:
        blocks = [CodeBlock(exact.dumps(call.result.structured, indent=2), "json")]
    return GenericCard(blocks)


def _blocks(item: Content, dialect: Dialect, read_text: ReadText, images: Iterator[int]) -> list[Block]:
    if isinstance(item, Text):
        cut = dialect.find_cut(item.text)
        return [*read_text(cut.head), GAP, *read_text(cut.tail)] if cut else read_text(item.text)
    return _resource(item) if isinstance(item, Resource) else [_media(item, images)]


def _media(media: Media, images: Iterator[int]) -> Block:
    if not media.media_type.startswith("image/"):
        about = "Audio is not played here." if media.media_type.startswith("audio/") else "Binary content."
        return NoticeBlock(about, " ".join(filter(None, [media.name, media.media_type])))
    return ImageBlock(
        next(images), media.media_type, media.name, media.width, media.height, media.attachment, media.data
    )


def _resource(resource: Resource) -> list[Block]:
    if resource.text is None:
        return [LinkBlock(resource.uri, resource.name, resource.description)]
    return [CodeBlock(resource.text, language_of(resource.uri), resource.uri)]
