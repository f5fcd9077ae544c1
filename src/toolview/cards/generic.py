import re
from typing import Self

from msgspec import structs

from toolview.cards.base import Card, Value
from toolview.core.phrases import Say, english
from toolview.core.text import one_line

SUMMARY_WIDTH = 60
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class _Block(Value, frozen=True, tag_field="type"):
    pass


class TextBlock(_Block, frozen=True, tag="text"):
    text: str


class MarkdownBlock(_Block, frozen=True, tag="markdown"):
    text: str


class CodeBlock(_Block, frozen=True, tag="code"):
    text: str
    lang: str | None = None
    path: str | None = None


class ImageBlock(_Block, frozen=True, tag="image"):
    """`index` counts the images of the result from 0. `data` is base64, where it was loaded."""

    index: int
    media_type: str
    name: str | None = None
    width: int | None = None
    height: int | None = None
    attachment_id: str | None = None
    data: str | None = None


class LinkBlock(_Block, frozen=True, tag="link"):
    url: str
    name: str | None = None
    description: str | None = None


class NoticeBlock(_Block, frozen=True, tag="notice"):
    """A remark about the result, not a part of it. `text` is translated and `detail` is not."""

    text: str
    detail: str | None = None


Block = TextBlock | MarkdownBlock | CodeBlock | ImageBlock | LinkBlock | NoticeBlock


class GenericCard(Card, frozen=True, tag="generic"):
    """The result's blocks in their order. With no block, the result was empty."""

    blocks: list[Block]

    def summary(self, say: Say = english) -> str:
        found = self._contents(say)
        return say("{found}, partial", found=found) if self.cuts else found

    def _contents(self, say: Say) -> str:
        if images := sum(isinstance(block, ImageBlock) for block in self.blocks):
            return say("{n} image|{n} images", n=images)
        if links := sum(isinstance(block, LinkBlock) for block in self.blocks):
            return say("{n} link|{n} links", n=links)
        texts = [b.text for b in self.blocks if isinstance(b, TextBlock | MarkdownBlock | CodeBlock)]
        if not texts:
            return say("no content")
        lines = sum(text.rstrip("\n").count("\n") + 1 for text in texts)
        if lines == 1 and (line := one_line(_COLOUR.sub("", texts[0][:1000]), SUMMARY_WIDTH)):
            return line
        return say("{n} line|{n} lines", n=lines)

    def stored(self) -> Self:
        blocks = [structs.replace(b, data=None) if isinstance(b, ImageBlock) else b for b in self.blocks]
        return structs.replace(self, blocks=blocks)
