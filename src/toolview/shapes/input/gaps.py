"""A passage whose middle the agent cut out, read by the same steps as a whole one."""

from collections.abc import Callable

from msgspec import structs

from toolview.cards import Block, Card, CardBlock, Cut, SearchCard, TableCard, TerminalCard
from toolview.cards.blocks import GAP
from toolview.core.model import Call
from toolview.formats import truncated_lists, truncated_text
from toolview.shapes import prose
from toolview.shapes.claims import paging_fields
from toolview.shapes.input.pieces import CutStretch
from toolview.shapes.input.sample import Sample

Read = Callable[[Sample], list[Block]]


def read_across(call: Call, broken: CutStretch, read: Read) -> list[Block]:
    """Read one list across the gap where that is sure, and otherwise each side for itself."""
    head, tail, cut = broken
    mended = truncated_lists.mend_list(head, tail) or truncated_lists.mend_lines(head, tail)
    before = read(Sample(call, mended.head, closes=False))
    if blocks := _one_list(call, mended, before, cut, read):
        return blocks
    blocks = read(Sample(call, truncated_lists.mend_string(head, tail))) if head.startswith("{") else []
    if any(isinstance(card, TerminalCard) and card.exit_code is not None for card in _cards(blocks)):
        return blocks
    blocks = read(Sample(call, head, closes=False))
    if any(isinstance(card, TerminalCard) for card in _cards(blocks)):
        return read(Sample(call, truncated_text.Shortened(head, tail, cut).text))
    if any(paging_fields.size_of(card) is not None for card in _cards(blocks)):
        # The line that the gap tore must not pass for an item.
        whole_lines, _, torn = head.rpartition("\n")
        blocks = [*read(Sample(call, whole_lines, closes=False)), *prose.as_text(torn)]
    return [*blocks, GAP, *_after_gap(call, tail, read)] if tail else blocks


def _after_gap(call: Call, tail: str, read: Read) -> list[Block]:
    torn, _, whole_lines = tail.partition("\n")
    blocks = read(Sample(call, whole_lines, opens=False))
    if any(paging_fields.size_of(card) is not None for card in _cards(blocks)):
        return [*prose.as_text(torn), *blocks]
    return read(Sample(call, tail, opens=False))


def _one_list(
    call: Call, mended: truncated_lists.Mended, before: list[Block], cut: Cut, read: Read
) -> list[Block] | None:
    first = _cards(before)[-1:]
    shown_before = paging_fields.size_of(first[0]) if first else None
    if not shown_before or mended.items_before not in (None, shown_before):
        return None
    if mended.items_before is None and isinstance(first[0], TableCard) and _has_open_quote(mended.joined):
        return None
    blocks = read(Sample(call, mended.joined, closes=False))
    cards = _cards(blocks)
    if len(cards) != len(_cards(before)) or type(cards[-1]) is not type(first[0]):
        return None
    gap = structs.replace(cut, after=shown_before, torn=[text for text in mended.torn if text.strip()])
    marked = CardBlock.of(_with_gap(cards[-1], gap))
    return [marked if isinstance(b, CardBlock) and b.card is cards[-1] else b for b in blocks]


def _has_open_quote(text: str) -> bool:
    """Say whether a CSV cell may go on over a line's end, so that the tail could start inside one."""
    return not text.startswith("{") and any(line.count('"') % 2 for line in text.split("\n"))


def _with_gap(card: Card, gap: Cut) -> Card:
    # With no next page, what is missing from a stated total is what the agent left out.
    earlier = [cut if cut.resume else structs.replace(cut, by="agent") for cut in card.cuts]
    card = structs.replace(card, cuts=[*earlier, gap])
    return structs.replace(card, truncated=True) if isinstance(card, SearchCard) else card


def _cards(blocks: list[Block]) -> list[Card]:
    return [block.card for block in blocks if isinstance(block, CardBlock)]
