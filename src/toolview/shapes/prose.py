"""Words as Markdown, code or plain text. Logs and plain text keep their exact spacing."""

import re
from collections.abc import Sequence

from toolview.cards import Block, Card, CardBlock, CodeBlock, MarkdownBlock, TextBlock
from toolview.cards.generic import only_frames
from toolview.cards.summaries.statements import opening_statement
from toolview.formats import markdown_blocks

_SENTENCE = re.compile(r"^[A-Z*][^\s:]*+(?: [^\s:]++){3,}+(?<=[.!?])$", re.MULTILINE)
# A heading alone, or over one line such as "Found 5 teas"
_HEADING_ALONE = re.compile(r"\n*#{1,4} \w.{0,120}(?:\n[A-Z].{0,120})?\n*")
_DATA_FENCES = ("json", "yaml", "yml", "toon", "csv", "diff", None)
_READ_CHARACTERS = 20_000


def as_text(text: str) -> list[Block]:
    return [TextBlock(text)] if text.strip() else []


def as_prose(text: str) -> list[Block]:
    body = text.strip()
    first = next(markdown_blocks.fences(body), None)
    if first and (first.start, first.end) == (0, len(body)) and first.info == (first.lang or ""):
        return [CodeBlock(first.body, first.lang)]
    return [MarkdownBlock(text)] if markdown_blocks.is_markdown(body) else as_text(text)


def is_document(text: str) -> bool:
    """Say whether a text is writing, whose tables and examples belong to it and are not the answer."""
    start = text[:_READ_CHARACTERS]
    if not markdown_blocks.has_headings(start):
        return False
    examples = sum(fence.lang not in _DATA_FENCES for fence in markdown_blocks.fences(start))
    return examples > 1 or len(_SENTENCE.findall(start)) > 1


def _supports_a_statement(words: list[str], cards: Sequence[Card]) -> bool:
    """Say whether tables stand inside an answer in sentences, which must then stay open."""
    are_tables = all(card.tag == "table" for card in cards)
    return are_tables and opening_statement("\n".join(words)) is not None


def among_cards(parts: list[str | Block]) -> list[Block]:
    """Make blocks of the words among cards. A few plain words go quiet where a card is the answer."""
    words = [part for part in parts if isinstance(part, str)]
    cards = [part.card for part in parts if isinstance(part, CardBlock) and part.card.tag != "generic"]
    are_quiet = (
        bool(cards) and only_frames("\n".join(words), cards) and not _supports_a_statement(words, cards)
    )
    made: list[Block] = []
    for part in parts:
        if not isinstance(part, str):
            made.append(part)
            continue
        if cards and _HEADING_ALONE.fullmatch(part):
            made.append(MarkdownBlock(part.strip("\n")))
            continue
        for block in as_prose(part if len(parts) == 1 else part.strip("\n")):
            made.append(TextBlock(block.text, are_quiet) if isinstance(block, TextBlock) else block)
    return made
