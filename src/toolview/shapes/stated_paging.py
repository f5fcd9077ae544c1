"""Whether a result is only a page of a longer one, as a sentence in it says."""

import re

from toolview.cards import Block, CardBlock, Cut, GenericCard, MarkdownBlock, TextBlock
from toolview.shapes.paging import marked_partial, size_of

_N = r"\d[\d,]{0,15}(?<!,)"
# "Showing 1-20 of 57", "returned the first 5 rows out of 80"
_SHARE = re.compile(
    rf"\b(?:showing|returning|returned|displaying)(?: [a-z]+){{0,3}} "
    rf"(?:(?P<first>{_N}) ?(?:-|–|to) ?)?(?P<last>{_N})"
    rf"(?: [a-z]+){{0,2}} of (?:about )?(?P<total>{_N})",
    re.IGNORECASE,
)
# "Found 120 results", "resulted in 4 documents", "Total results: 57"
_FOUND = re.compile(rf"\b(?:found|resulted in|total(?: [a-z]+)?:) (?P<total>{_N})(?![\d.])", re.IGNORECASE)
# "Returning 2 documents", which must be the list's own length
_SHOWN = re.compile(rf"\b(?:showing|returning)(?: the| first| top){{0,2}} ({_N})(?![\d–-])", re.IGNORECASE)
# "… and 20 more", "2 static requests not shown", "Results truncated", "Page 1 of 3"
_GOES_ON = re.compile(
    r"\b[1-9][\d,]{0,15} (?:more(?: [a-z]+)?\W*$|(?:[a-z]+ ){1,2}(?:not shown|omitted))"
    r"|\b(?:results?|output|response|rows|list)(?: (?:was|were|is|are|has been))? (?:truncated|limited to)"
    r"|\bmore (?:[a-z]+ )?(?:are |is )?available|\bpage (\d+) of (?!\1\b)\d+",
    re.IGNORECASE | re.MULTILINE,
)
_READ_CHARACTERS = 1000


def attach(blocks: list[Block]) -> list[Block]:
    """Mark a result as partial if its words say so."""
    texts = [block.text for block in blocks if isinstance(block, TextBlock | MarkdownBlock)]
    words = "\n".join(
        f"{text[:_READ_CHARACTERS]}\n{text[_READ_CHARACTERS:][-_READ_CHARACTERS:]}" for text in texts
    )
    lists = [b for b in blocks if isinstance(b, CardBlock) and size_of(b.card) is not None]
    if len(lists) != 1:
        cut = _stated_of_text(words)
        return [*blocks, CardBlock(GenericCard([], cuts=[cut]))] if cut else blocks
    card = lists[0].card
    total = _stated_total(words, size_of(card) or 0)
    if card.cuts or not (total or _GOES_ON.search(words)):
        return blocks
    return [
        CardBlock.of(marked_partial(card, total, None)) if block is lists[0] else block for block in blocks
    ]


def _stated_total(words: str, shown: int) -> int | None:
    stated = _SHARE.search(words) or _FOUND.search(words)
    # "Found 12 matches in 3 files" counts something other than three rows.
    if stated is None or re.match(rf".{{0,30}}\b(?:in|across) {shown} ", words[stated.end() :]):
        return None
    said = _SHOWN.search(words)
    if stated.re is _FOUND and said and _number(said[1]) != shown:
        return None
    total = _number(stated["total"])
    return total if total > shown else None


def _stated_of_text(words: str) -> Cut | None:
    if share := _SHARE.search(words):
        shown = _number(share["last"]) - _number(share["first"] or "1") + 1
        total = _number(share["total"])
        return Cut("tool", shown, total) if 0 < shown < total else None
    # Only the end of a text speaks of the text itself.
    return Cut("tool") if _GOES_ON.search(words.rstrip().rpartition("\n")[2]) else None


def _number(text: str) -> int:
    return int(text.replace(",", ""))
