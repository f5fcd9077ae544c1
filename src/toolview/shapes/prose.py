"""Words as Markdown, code or plain text. Logs and plain text keep their exact spacing."""

import re
from itertools import groupby

from toolview.cards import Block, CardBlock, CodeBlock, MarkdownBlock, TextBlock
from toolview.formats import markdown_blocks

_SENTENCE = re.compile(r"^[A-Z*][^\s:]*+(?: [^\s:]++){3,}+(?<=[.!?])$", re.MULTILINE)
_DATA_FENCES = ("json", "yaml", "yml", "csv", "diff", None)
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


def among_cards(parts: list[str | Block]) -> list[Block]:
    """Make blocks of the words among cards. Plain words go quiet where a card is the answer."""
    has_answer = any(isinstance(part, CardBlock) and part.card.tag != "generic" for part in parts)
    made: list[Block] = []
    for is_words, group in groupby(parts, lambda part: isinstance(part, str)):
        run = list(group)
        if not is_words:
            made += [part for part in run if not isinstance(part, str)]
            continue
        words = "".join(part for part in run if isinstance(part, str))
        for block in as_prose(words if len(run) == len(parts) else words.strip("\n")):
            made.append(
                TextBlock(block.text, has_answer and not words.startswith("Answer:"))
                if isinstance(block, TextBlock)
                else block
            )
    return made
