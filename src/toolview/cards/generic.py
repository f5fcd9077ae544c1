from typing import Any, Self, TypeVar, cast

from msgspec import structs

from toolview.cards.base import Card
from toolview.cards.blocks import (
    GAP,
    UNREAD_FILE,
    BaseBlock,
    CodeBlock,
    FindingsBlock,
    ImageBlock,
    LinkBlock,
    LogBlock,
    MarkdownBlock,
    NoticeBlock,
    OutlineBlock,
    TextBlock,
)
from toolview.cards.diff import DiffCard
from toolview.cards.json import JsonCard
from toolview.cards.read import ReadCard
from toolview.cards.search import SearchCard
from toolview.cards.summaries.json import SUMMARY_WIDTH
from toolview.cards.summaries.text import summarize_text
from toolview.cards.table import TableCard
from toolview.cards.terminal import TerminalCard
from toolview.cards.todo import TodoCard
from toolview.cards.web import WebCard
from toolview.core.phrases import Say
from toolview.core.text import one_line

T = TypeVar("T")

_CARDS_IN_A_SUMMARY = 3


class CardBlock(BaseBlock, frozen=True, tag="card"):
    """A card among other blocks."""

    card: "AnyCard"

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(cast("AnyCard", card))


Block = (
    TextBlock
    | MarkdownBlock
    | CodeBlock
    | ImageBlock
    | LinkBlock
    | NoticeBlock
    | OutlineBlock
    | LogBlock
    | FindingsBlock
    | CardBlock
)


class GenericCard(Card, frozen=True, tag="generic"):
    """The result's blocks in their order. With no block, the result was empty."""

    blocks: list[Block]
    fields: dict[str, Any] = {}

    @property
    def cards(self) -> list[Card]:
        return [block.card for block in self._of(CardBlock)]

    def contents(self, say: Say) -> str:
        """Sum up the most informative kind of block that the card has."""
        for describe in (self._files, self._cards, self._lists, self._media, self._words, self._notice):
            if found := describe(say):
                return found
        if any(cut.stored_at for cut in self.cuts):
            return say("too large, saved to a file")
        return say("not recorded") if self.cuts else say("no content")

    @property
    def counts_what_is_missing(self) -> bool:
        cards = self.cards
        if not self.blocks:
            return True
        return len(cards) == 1 and cards[0].counts_what_is_missing

    def stored(self) -> Self:
        blocks = [structs.replace(b, data=None) if isinstance(b, ImageBlock) else b for b in self.blocks]
        return structs.replace(self, blocks=blocks)

    def _of(self, kind: type[T]) -> list[T]:
        return [block for block in self.blocks if isinstance(block, kind)]

    def _files(self, say: Say) -> str | None:
        read = [card.path for card in self.cards if isinstance(card, ReadCard)]
        files = len({*read, *(block.path for block in self._of(CodeBlock) if block.path)})
        failed = sum(notice.text == UNREAD_FILE.text for notice in self._of(NoticeBlock))
        if failed:
            return say("{failed} of {n} files failed", failed=failed, n=files + failed)
        return say("{n} file|{n} files", n=files) if files > 1 else None

    def _cards(self, say: Say) -> str:
        cards = self.cards
        if all(isinstance(card, JsonCard) for card in cards) and (lead := self._lead(say)):
            return lead
        summaries = [card.contents(say) for card in cards[:_CARDS_IN_A_SUMMARY]]
        if len(cards) > _CARDS_IN_A_SUMMARY:
            summaries.append("…")
        return " · ".join(summaries)

    def _lead(self, say: Say) -> str | None:
        """Sum up the words that open the result, unless they only announce the value after them."""
        first = self.blocks[0] if self.blocks else None
        if not isinstance(first, TextBlock | MarkdownBlock) or not self.cards:
            return None
        opening = first.text.partition("\n\n")[0].rstrip()
        return None if opening.endswith((":", ">")) else summarize_text(opening, say, or_any_line=False)

    def _lists(self, say: Say) -> str | None:
        # One side of a gap would count only itself.
        if logs := self._of(LogBlock):
            return LogBlock("\n".join(log.text for log in logs)).summary(say)
        if findings := self._of(FindingsBlock):
            return FindingsBlock([file for block in findings for file in block.files]).summary(say)
        return None

    def _media(self, say: Say) -> str | None:
        if images := self._of(ImageBlock):
            return say("{n} image|{n} images", n=len(images))
        if links := self._of(LinkBlock):
            return say("{n} link|{n} links", n=len(links))
        return None

    def _words(self, say: Say) -> str | None:
        if self.title:
            return one_line(self.title, SUMMARY_WIDTH)
        texts = [b for b in self.blocks if isinstance(b, MarkdownBlock | TextBlock)]
        words = "\n".join(b.text[:4001] for b in texts[:20] if not (isinstance(b, TextBlock) and b.quiet))
        outlines = self._of(OutlineBlock)
        if outlines and "title:" not in words.lower():
            return outlines[0].summary(say)
        code = [block.text for block in self._of(CodeBlock)]
        return next(
            filter(None, (summarize_text(text, say) for text in [words, *code, *(b.text for b in texts)])),
            None,
        )

    def _notice(self, say: Say) -> str | None:
        notices = [notice for notice in self._of(NoticeBlock) if notice != GAP]
        if not notices or notices[0].text.startswith("No content."):
            return None
        return one_line(notices[0].wording(say), SUMMARY_WIDTH)


AnyCard = (
    ReadCard | SearchCard | WebCard | DiffCard | TerminalCard | TableCard | JsonCard | TodoCard | GenericCard
)


def cards_in(card: Card | None) -> list[Card]:
    """Give the cards among a generic card's blocks, or else the card itself."""
    if isinstance(card, GenericCard):
        return card.cards
    return [] if card is None else [card]
