import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import Any, Self, TypeGuard, TypeVar, cast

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
from toolview.cards.summaries.bad_news import trouble_in
from toolview.cards.summaries.headline import lead_with_its_record
from toolview.cards.summaries.messages import says_only_that_it_went_well
from toolview.cards.summaries.statements import opening_count, opening_statement
from toolview.cards.summaries.text import name_in_a_heading, summarize_text
from toolview.cards.summaries.text_lines import (
    FACT_WIDTH,
    SUMMARY_WIDTH,
    states_a_count,
    with_a_name,
    with_facts,
    without_fences,
)
from toolview.cards.table import TableCard
from toolview.cards.terminal import TerminalCard
from toolview.cards.todo import TodoCard
from toolview.cards.web import WebCard
from toolview.core.phrases import Say
from toolview.core.text import one_line, split_lines
from toolview.fields.names import is_a_record

T = TypeVar("T")

# "Silence created successfully:", "Updated issue:", "Successfully paused job:"
_REPORTS_A_CHANGE = re.compile(
    r"(?:(?:\w+ ){0,2}(?:created|updated|deleted|added|inserted|removed|sent|posted)"
    r"|successfully (?!retrieved|fetched|listed|loaded)\w+ed)(?: [^\s:]+){0,6}:",
    re.IGNORECASE,
)
_REPORT = re.compile(r"[A-Z][a-z]+ed .{1,70}\.")
# What was searched for may follow, at any length.
_OPENS_WITH_A_COUNT = re.compile(r"Found \d[\d,]* [a-z]")
_ANNOUNCEMENT = re.compile(r".{1,100}[:：]")
# "Trace details for ID: 7f3a"
_NAMES_WHAT_FOLLOWS = re.compile(r"(?!No |Invalid |Missing )[A-Z][a-z]+ [Dd]etails for .*")
_HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_MAY_BE_TROUBLE = re.compile(r"error|fail|exception|denied", re.IGNORECASE)
_NO_LANGUAGES = (None, "", "text", "txt", "plain", "plaintext", "log", "console", "output")
_OPENS_A_PROGRAM = re.compile(r"\s*(?://|/\*|#!|#include |import |from \S+ import |package |using )")
_CARDS_IN_A_SUMMARY = 3
_FRAMING_LINES = 6
_START_OF_A_LINE = 20
_LINES_AROUND_NOTHING = 1
_READ_CHARACTERS = 20_000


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

    @property
    def words(self) -> str:
        """The text that stands around its cards."""
        return _words_in(self.blocks)

    def contents(self, say: Say) -> str:
        """Sum up the most informative kind of block that the card has."""
        describers = [self._files, self._cards, self._lists, self._media, self._words, self._notice]
        is_mostly_words = self._is_mostly_words
        if is_mostly_words or self._has_a_log_among_other_sections:
            describers.insert(1, self._words)
        for describe in describers:
            if found := describe(say):
                return self._with_bad_news(found) if self.cards and not is_mostly_words else found
        if any(cut.stored_at for cut in self.cuts):
            return say("too large, saved to a file")
        return say("not recorded") if self.cuts else say("no content")

    @property
    def counts_what_is_missing(self) -> bool:
        cards = self.cards
        if not self.blocks:
            return True
        return len(cards) == 1 and cards[0].counts_what_is_missing and not self._is_mostly_words

    def _with_bad_news(self, summary: str) -> str:
        """Add the trouble that the words around the cards report, since a card's summary lacks it."""
        trouble = trouble_in(self.words)
        # The summary may have the line already, with its end cut off.
        if trouble is None or trouble[:_START_OF_A_LINE] in summary:
            return summary
        room = max(FACT_WIDTH, SUMMARY_WIDTH - len(summary) - len(" · "))
        return with_facts(summary, [one_line(trouble, room)])

    @property
    def _is_mostly_words(self) -> bool:
        """Whether its cards or logs are only a part of a longer text, and so cannot speak for it."""
        loud = [block.text for block in self.blocks if _is_loud_text(block)]
        logs = [block.text for block in self._of(LogBlock)]
        if not loud or not (self.cards or logs):
            return False
        if self._opens_with_its_only_list:
            return False
        return not only_frames("\n".join(loud), self.cards, sum(log.count("\n") + 1 for log in logs))

    @property
    def _opens_with_its_only_list(self) -> bool:
        """Whether a table comes first, or after one line that announces it. The words after it are advice."""
        lead, table = self.blocks[0], self.blocks[1]
        if isinstance(lead, CardBlock) and isinstance(lead.card, TableCard):
            words = self.words
            is_more_than_advice = _HEADING.search(words) or _MAY_BE_TROUBLE.search(words)
            return len(lead.card.rows) > 1 and len(self.cards) == 1 and not is_more_than_advice
        is_announced = isinstance(lead, TextBlock | MarkdownBlock) and _ANNOUNCEMENT.fullmatch(
            lead.text.strip()
        )
        is_a_list = isinstance(table, CardBlock) and isinstance(table.card, TableCard) and table.card.rows
        return bool(is_announced and is_a_list) and len(self.cards) == 1

    @property
    def _has_a_log_among_other_sections(self) -> bool:
        """Whether a log is only one part of a report, as a page's new console lines are."""
        if self.cards or not self._of(LogBlock):
            return False
        headings = sum(len(_HEADING.findall(block.text)) for block in self._of(MarkdownBlock))
        return headings > 1 or bool(self._of(OutlineBlock))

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
        if not cards:
            return ""
        are_unnamed = len(cards) > 1 and all(isinstance(card, TableCard) and not card.noun for card in cards)
        if are_unnamed and isinstance(self.blocks[0], MarkdownBlock) and _HEADING.match(self.blocks[0].text):
            # "3 rows · 6 rows" says less than the heading over them.
            return self._words(say) or ""
        are_values = all(isinstance(card, JsonCard) for card in cards)
        lead = self._lead(say) if are_values or len(cards) > 1 else None
        if lead and are_values:
            return self._lead_over_values(lead, say)
        summaries = [card.contents(say) for card in cards[:_CARDS_IN_A_SUMMARY]]
        from_its_words = self._statement_over_tables(summaries) or self._count_of_several_cards(lead)
        if len(cards) > _CARDS_IN_A_SUMMARY:
            summaries.append("…")
        return from_its_words or " · ".join([*self._name_of_a_document, *summaries])

    def _statement_over_tables(self, summaries: list[str]) -> str | None:
        has_room = sum(map(len, summaries)) <= SUMMARY_WIDTH // 2
        if not has_room or not all(isinstance(card, TableCard) for card in self.cards):
            return None
        statement = opening_statement(self._opening_words)
        return statement and with_facts(statement, summaries)

    def _lead_over_values(self, lead: str, say: Say) -> str:
        cards = self.cards
        is_a_list = len(cards) == 1 and isinstance(cast(JsonCard, cards[0]).value, list)
        if is_a_list and not any(map(str.isdigit, lead)):
            return with_a_name(lead, cards[0].contents(say))
        return lead_with_its_record(lead, self._only_record)

    def _count_of_several_cards(self, lead: str | None) -> str | None:
        """Give "Found 3 references", which says more than each of three cards does."""
        if len(self.cards) < 2:
            return None
        if lead and (states_a_count(lead) or _OPENS_WITH_A_COUNT.match(lead)):
            return lead
        return None if self.cuts else opening_count(self._opening_words)

    @property
    def _opening_words(self) -> str:
        return _words_in(takewhile(lambda block: not isinstance(block, CardBlock), self.blocks))

    @property
    def _only_record(self) -> dict[str, Any]:
        card, *others = self.cards
        if others or not isinstance(card, JsonCard) or not is_a_record(card.value):
            return {}
        return card.value

    @property
    def _name_of_a_document(self) -> list[str]:
        """Give the heading over a table that is not known to list anything."""
        first, card = self.blocks[0], self.cards[0]
        if not isinstance(first, MarkdownBlock | TextBlock) or not isinstance(card, TableCard):
            return []
        if card.noun or card.cuts:
            return []
        name = name_in_a_heading(first.text)
        return [one_line(name, SUMMARY_WIDTH // 2)] if name else []

    def _lead(self, say: Say) -> str | None:
        """Sum up the words that open the result, unless they only announce the value after them."""
        first = self.blocks[0] if self.blocks else None
        if isinstance(first, CardBlock) and len(self.blocks) == 2:
            return _sentence_after_a_value(self.blocks[1])
        if not isinstance(first, TextBlock | MarkdownBlock) or not self.cards:
            return None
        opening = first.text.partition("\n\n")[0].rstrip()
        if _REPORTS_A_CHANGE.fullmatch(opening):
            return one_line(f"{opening} {self.cards[0].contents(say)}", SUMMARY_WIDTH)
        if (
            opening.endswith((":", "：", ">", ":\\n"))
            or _NAMES_WHAT_FOLLOWS.fullmatch(opening)
            or says_only_that_it_went_well(opening)
        ):
            return None
        return summarize_text(opening, say, or_any_line=False)

    def _lists(self, say: Say) -> str | None:
        logs = self._of(LogBlock)
        # The two sides of a gap are one log. Other logs may repeat each other, and so are not added up.
        if len(logs) == 1 or (logs and GAP in self.blocks):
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
        # All of the text is given, or a count of its items would be that of its start.
        words = "\n".join(block.text for block in texts if _is_loud_text(block))
        outlines = self._of(OutlineBlock)
        if outlines and "title:" not in words[:_READ_CHARACTERS].lower():
            return outlines[0].summary(say)
        if len(self.blocks) == 1 and (size := _size_of_a_program(self.blocks[0], say)):
            return size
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


def _words_in(blocks: Iterable[Block]) -> str:
    return "\n".join(block.text for block in blocks if isinstance(block, TextBlock | MarkdownBlock))


def _size_of_a_program(block: Block, say: Say) -> str | None:
    """Count the lines of source code that opens with a comment or an import, which would say nothing."""
    if not isinstance(block, CodeBlock) or block.lang in _NO_LANGUAGES:
        return None
    if not _OPENS_A_PROGRAM.match(block.text):
        return None
    return f"{say('{n} line|{n} lines', n=len(split_lines(block.text)))} · {block.lang}"


def _sentence_after_a_value(block: Block) -> str | None:
    """Give a report such as "Completed 2 tasks.", which some servers send after the same as JSON."""
    line = block.text.partition("\n")[0] if isinstance(block, TextBlock) else ""
    return line if _REPORT.fullmatch(line) else None


def _is_loud_text(block: Block) -> TypeGuard[TextBlock | MarkdownBlock]:
    return isinstance(block, MarkdownBlock) or (isinstance(block, TextBlock) and not block.quiet)


def only_frames(words: str, cards: Sequence[Card], other_items: int = 0) -> bool:
    """Say whether some words only introduce and close the cards among them, which are then the answer."""
    lines = sum(bool(line.strip()) for line in without_fences(words[:_READ_CHARACTERS]).split("\n"))
    items = other_items + sum(map(_size_of, cards))
    # "No results" would speak for all of the text, so it takes the least words.
    return lines <= (_FRAMING_LINES + items if items else _LINES_AROUND_NOTHING)


def _size_of(card: Card) -> int:
    """Count about as many things as a card has lines."""
    if isinstance(card, TableCard):
        return len(card.rows)
    if isinstance(card, JsonCard) and isinstance(card.value, dict):
        # MCP's `_meta` is for the host, and no answer.
        return sum(member != [] and key != "_meta" for key, member in card.value.items())
    if isinstance(card, JsonCard):
        return len(card.value) if isinstance(card.value, list) else 1
    if isinstance(card, SearchCard):
        return card.shown
    if isinstance(card, WebCard) and card.sources is not None:
        return len(card.sources)
    return _READ_CHARACTERS


def cards_in(card: Card | None) -> list[Card]:
    """Give the cards among a generic card's blocks, or else the card itself."""
    if isinstance(card, GenericCard):
        return card.cards
    return [] if card is None else [card]
