"""Whether a result is only a page of a longer one, as a sentence in it says.

Only a whole sentence of a known form counts, and only outside the cards. The same words in a message or a
title say nothing of the result.
"""

import re
from collections.abc import Iterator

from toolview.cards import Block, Card, CardBlock, Cut, GenericCard, TableCard
from toolview.core import explaining
from toolview.shapes import vocabulary
from toolview.shapes.claims.pages import as_page, items_of
from toolview.shapes.claims.totals import is_a_sum, lists_columns
from toolview.shapes.input.request import ToolRequest

_N = r"\d[\d,]{0,15}(?<!,)"
_SHOWING = r"(?:showing|returning|returned|displaying|listing|(?:these|here) are(?= the first))"
# "Showing 1-20 of 57", "Returned the first 5 rows out of 80", "2 of 57 issues:", "Results: 4-6 of 7"
_SHARE = re.compile(
    rf"(?:{_SHOWING}(?: [a-z]+){{0,3}} |(?:results|showing): (?={_N}-)|(?={_N} of {_N} [a-z]+:$))"
    rf"(?:(?P<first>{_N}) ?(?:-|–|to) ?)?(?P<last>{_N})(?: [a-z]+){{0,3}} of (?:about )?(?P<total>{_N})",
    re.IGNORECASE,
)
# "Found 120 results", "The query resulted in 4 documents", "Total results: 57", "999 rows x 2 columns"
_FOUND = re.compile(
    rf"(?:(?:[a-z]+ ){{0,2}}found |.{{0,80}}\bresulted in |total (?P<counted>[a-z]+): "
    rf"|(?={_N} (?:rows x|matches in) ))"
    rf"(?P<total>{_N})(?!\d|\.\d)(?P<noun>(?: [a-z]+){{0,2}})",
    re.IGNORECASE,
)
# "Returning 2 documents", "showing first 5"
_SHOWN = re.compile(
    rf"{_SHOWING}(?::(?= {_N}$))?(?: only| the| first| top){{0,3}} ({_N})(?![\d–-])", re.IGNORECASE
)
_GOES_ON = re.compile(
    r"""(?:and\ )?[1-9][\d,]{0,15}\ more(?:\ [a-z]+){0,2}\W*$                    # … and 20 more
      | (?:(?:and\ )?[1-9][\d,]{0,15}|more)
        \ (?:[a-z]+\ ){1,2}(?:not\ shown|omitted)\b                              # 2 requests not shown
      | truncated(?:\W*$|\ (?:at|to|after)\ \d)                                  # [truncated at 50]
      | (?:the\ )?(?:results?|output|response|rows|list|content)
        (?:\ (?:was|were|is|are|has\ been))?\ truncated\b                        # Results truncated
      | (?:there\ are\ )?more\ (?:[a-z]+\ )?(?:are\ |is\ )?available\b           # More results available
      | this\ [a-z]+\ has\ more\ (?:ranges|pages|rows|results)\W*$               # This sheet has more rows
      | only\ the\ first\ \d+\ [a-z]+\ are\ shown\b                              # Only the first 5 …
      | page\ \d+\ of\ (?![01]\b)\d+\W*$                                         # Page 1 of 3
      | (?:\d+\ [a-z]+\ )?limit(?:\ of)?(?:\ \d+)?\ reached\b                    # limit 50 reached""",
    re.IGNORECASE | re.VERBOSE,
)
# "has_more: false", "No more results."
_ENDS = re.compile(r"has[ _]?more\W+(?:false|no)\b|no more (?:results|items|pages|rows)\b", re.IGNORECASE)
_SENTENCE_BREAK = re.compile(r"(?<=[.!;,]) +(?=\D)| +(?=[(\[])| \| ")
# What sets a remark off from the text that it is about: "[", "…", "Note: ", "<warning>"
_SET_OFF = re.compile(r"(?:[\[(…⚠ℹ]|\.{3}|<\w+>|\**(?:note|warning)\**:)\W*", re.IGNORECASE)
_DECORATION = re.compile(rf"(?:{_SET_OFF.pattern})?\W*", re.IGNORECASE)
_LISTED_THINGS = ("results", "matches", "hits", "rows", "items", "records", "entries", "documents", "count")
_READ_LINES = 6
_LONGEST_LINE = 300


def mark_page(parts: list[str | Block], request: ToolRequest) -> list[str | Block]:
    """Mark a result as partial if its words, which stand among its cards, say so."""
    stretches = [part for part in parts if isinstance(part, str)]
    if not stretches:
        return parts
    lists = [part for part in parts if isinstance(part, CardBlock) and items_of(part.card)]
    if len(lists) == 1:
        sentences = [each for words in stretches for line in _outer_lines(words) for each in _sentences(line)]
        marked = CardBlock.of(_mark_list(lists[0].card, sentences, request))
        return [marked if part is lists[0] else part for part in parts]
    if cut := cut_of_text(parts):
        return [*parts, CardBlock(GenericCard([], cuts=[cut]))]
    return parts


def _outer_lines(words: str) -> list[str]:
    """Give the first and the last few lines of some words. Those further in are the result's content."""
    reach = _READ_LINES * _LONGEST_LINE
    first = words[:reach].strip().split("\n")[:_READ_LINES]
    last = words[-reach:].strip().split("\n")[-_READ_LINES:]
    return [line for line in first + last if len(line) <= _LONGEST_LINE]


def _sentences(line: str) -> Iterator[str]:
    for sentence in _SENTENCE_BREAK.split(line.strip().replace(":** ", ": ")):
        yield _DECORATION.sub("", sentence, count=1)


def _mark_list(card: Card, sentences: list[str], request: ToolRequest) -> Card:
    items = items_of(card)
    if card.cuts or items is None:
        return card
    for sentence in sentences:
        if share := _SHARE.match(sentence):
            count, total = _figures(share)
            if min(count, items.shown) >= total:
                return card
            # "4-8" may or may not include its end.
            agrees = items.shown == count or (share["first"] and items.shown == count - 1)
            if agrees or max(count, items.shown) < total:
                return as_page(card, f"the sentence {sentence!r}", total if agrees else None)
    if any(map(_ENDS.match, sentences)):
        return card
    for sentence in sentences:
        found = _FOUND.match(sentence)
        if found and _counts_the_list(found, card, items.shown, sentences, request):
            return as_page(card, f"the sentence {sentence!r}", _number(found["total"]))
    sentence = next(filter(_GOES_ON.match, sentences), "")
    return as_page(card, f"the sentence {sentence!r}") if sentence else card


def _counts_the_list(
    found: re.Match[str], card: Card, shown: int, sentences: list[str], request: ToolRequest
) -> bool:
    """Say whether "Found N" is the length of the list: by the stated size of its page, or by its noun."""
    total = _number(found["total"])
    if not 0 < shown < total:
        return False
    if said := next(filter(None, map(_SHOWN.match, sentences)), None):
        return _number(said[1]) == shown
    # "Found 12 matches in 3 files" counts something other than three rows.
    if re.search(rf"\b(?:in|across) {shown} ", found.string):
        return False
    if is_a_sum(card, total) or lists_columns(card):
        return False
    nouns = {*_LISTED_THINGS, *request.words, card.noun if isinstance(card, TableCard) else None}
    counted = f"{found['counted'] or ''} {found['noun']}".lower().split()
    return not nouns.isdisjoint(counted) or request.count(*vocabulary.PAGE_SIZE) == shown


def cut_of_text(parts: list[str | Block]) -> Cut | None:
    """Only the line that opens a result, or a remark that ends it, speaks of the result itself."""
    first, last = parts[0], parts[-1]
    if len(parts) == 1 and isinstance(first, str) and "\n" not in first.strip():
        return None
    lines = []
    if isinstance(first, str):
        opening = [line for line in _outer_lines(first) if line and not line.startswith("#")]
        lines += [line for line in opening[:1] if _SHARE.match(line)]
    if isinstance(last, str):
        lines += [line for line in _outer_lines(last)[-1:] if _SET_OFF.match(line)]
    for sentence in (each for line in lines for each in _sentences(line)):
        if cut := _cut_stated_by(sentence):
            explaining.note(f'"Partial" rests on the sentence {sentence!r}.')
            return cut
    return None


def _cut_stated_by(sentence: str) -> Cut | None:
    if share := _SHARE.match(sentence):
        count, total = _figures(share)
        return Cut("tool", count, total) if 0 < count < total else None
    return Cut("tool") if _GOES_ON.match(sentence) else None


def _figures(share: re.Match[str]) -> tuple[int, int]:
    """Give how many items are shown, and how many there are."""
    return _number(share["last"]) - _number(share["first"] or "1") + 1, _number(share["total"])


def _number(text: str) -> int:
    return int(text.replace(",", ""))
