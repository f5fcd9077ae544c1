"""Whether a result is only a page of a longer one, as a sentence in it says."""

import re

from toolview.cards import Block, Card, CardBlock, Cut, GenericCard, MarkdownBlock, TextBlock
from toolview.shapes.claims.paging_fields import is_a_sum, marked_partial, size_of

_N = r"\d[\d,]{0,15}(?<!,)"
# "Showing 1-20 of 57", "returned the first 5 rows out of 80", "2 of 57 issues:"
_SHARE = re.compile(
    rf"(?:\b(?:showing|returning|returned|displaying)(?: [a-z]+){{0,3}} |^(?={_N} of {_N} [a-z]+:))"
    rf"(?:(?P<first>{_N}) ?(?:-|–|to) ?)?(?P<last>{_N})"
    rf"(?: [a-z]+){{0,2}} of (?:about )?(?P<total>{_N})",
    re.IGNORECASE | re.MULTILINE,
)
# "Found 120 results", "resulted in 4 documents", "Total results: 57", "[999 rows x 2 columns]"
_FOUND = re.compile(
    rf"(?:^\W{{0,4}}(?:[a-z]+ ){{0,2}}found |\bresulted in "
    rf"|\btotal(?: [a-z]+s| count| found)?: |^\[(?={_N} rows x ))"
    rf"(?P<total>{_N})(?!\d|\.\d)",
    re.IGNORECASE | re.MULTILINE,
)
# "Returning 2 documents", which must be the list's own length
_SHOWN = re.compile(rf"\b(?:showing|returning)(?: the| first| top){{0,2}} ({_N})(?![\d–-])", re.IGNORECASE)
# "… and 20 more", "2 static requests not shown", "Results truncated", "Page 1 of 3", "limit 50 reached"
_GOES_ON = re.compile(
    r"\b[1-9][\d,]{0,15} (?:more(?: [a-z]+)?\W*$|(?:[a-z]+ ){1,2}(?:not shown|omitted))"
    r"|\b(?:results?|output|response|rows|list|content)"
    r"(?: (?:was|were|is|are|has been))? (?:truncated|limited to)"
    r"|(?<!no )\bmore (?:[a-z]+ )?(?:are |is )?available|\bpage (\d+) of (?!\1\b)\d+"
    r"|\blimit(?: of)?(?: \d+)? reached|\bshowing (?:only )?(?:the )?first \d",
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
    total = _stated_total(words, card)
    if card.cuts or not (total or _GOES_ON.search(words)):
        return blocks
    return [
        CardBlock.of(marked_partial(card, total, None)) if block is lists[0] else block for block in blocks
    ]


def _stated_total(words: str, card: Card) -> int | None:
    shown = size_of(card) or 0
    stated = _SHARE.search(words) or _FOUND.search(words)
    # "Found 12 matches in 3 files" counts something other than three rows.
    if stated is None or re.match(rf".{{0,30}}\b(?:in|across) {shown} ", words[stated.end() :]):
        return None
    said = _SHOWN.search(words)
    if stated.re is _FOUND and said and _number(said[1]) != shown:
        return None
    total = _number(stated["total"])
    if stated.re is _FOUND and stated[0].lower().startswith("total") and is_a_sum(total, card):
        return None
    return total if total > shown else None


def _stated_of_text(words: str) -> Cut | None:
    """Only the first and the last line of a text speak of the text itself."""
    first, last = words.lstrip().partition("\n")[0], words.rstrip().rpartition("\n")[2]
    if share := _SHARE.search(f"{first}\n{last}"):
        shown = _number(share["last"]) - _number(share["first"] or "1") + 1
        total = _number(share["total"])
        return Cut("tool", shown, total) if 0 < shown < total else None
    return Cut("tool") if _GOES_ON.search(last) else None


def _number(text: str) -> int:
    return int(text.replace(",", ""))
