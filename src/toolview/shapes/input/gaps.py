"""A text whose middle the agent cut out, read by the same steps as a whole one."""

from collections.abc import Callable
from dataclasses import replace

from msgspec import structs

from toolview.cards import Block, Card, CardBlock, Cut, SearchCard, TableCard, TerminalCard
from toolview.cards.blocks import GAP
from toolview.formats import truncated_lists, truncated_strings, truncated_text
from toolview.shapes import prose
from toolview.shapes.claims.pages import items_of
from toolview.shapes.input.json_wrappers import MAX_UNWRAPS
from toolview.shapes.input.pieces import CutStretch
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files.file_requests import reads_one_file

Read = Callable[[Sample], list[Block]]


def read_across(blank: Sample, broken: CutStretch, read: Read) -> list[Block]:
    """Read one list across the gap where that is sure, and otherwise each side for itself."""
    head, tail = _without_frames(broken, blank)
    cut = broken.cut
    mended = truncated_lists.mend_list(head, tail) or truncated_lists.mend_lines(head, tail)
    before = read(replace(blank, text=mended.head, closes=False))
    if blocks := _one_list(blank, mended, before, cut, read):
        return blocks
    blocks = read(blank.with_text(truncated_lists.mend_string(head, tail))) if head.startswith("{") else []
    if any(isinstance(card, TerminalCard) and card.exit_code is not None for card in _cards(blocks)):
        return blocks
    if not tail and (blocks := _start_of_a_record(blank, head, read)):
        return blocks
    blocks = read(replace(blank, text=head, closes=False))
    if any(isinstance(card, TerminalCard) for card in _cards(blocks)):
        return read(blank.with_text(truncated_text.Shortened(head, tail, cut).text))
    if any(map(items_of, _cards(blocks))):
        # The line that the gap tore must not pass for an item.
        whole_lines, _, torn = head.rpartition("\n")
        blocks = [*read(replace(blank, text=whole_lines, closes=False)), *prose.as_text(torn)]
    return [*blocks, GAP, *_after_gap(blank, tail, read)] if tail else blocks


def _without_frames(broken: CutStretch, blank: Sample) -> tuple[str, str]:
    sides = broken.head, broken.tail
    # A file's own content is never a frame.
    if reads_one_file(blank.request):
        return sides
    for _ in range(MAX_UNWRAPS):
        inner = truncated_strings.without_its_frame(*sides)
        if inner is None:
            break
        sides = inner
    return sides


def _start_of_a_record(blank: Sample, head: str, read: Read) -> list[Block]:
    closed = None if reads_one_file(blank.request) else truncated_lists.mend_record(head)
    record = replace(blank, text=closed or "", closes=False)
    blocks = read(record) if isinstance(record.value, dict) else []
    # The torn text may spell a table, whose last row is then no item.
    return [] if any(map(items_of, _cards(blocks))) else blocks


def _after_gap(blank: Sample, tail: str, read: Read) -> list[Block]:
    torn, _, whole_lines = tail.partition("\n")
    blocks = read(replace(blank, text=whole_lines, opens=False))
    if any(map(items_of, _cards(blocks))):
        return [*prose.as_text(torn), *blocks]
    return read(replace(blank, text=tail, opens=False))


def _one_list(
    blank: Sample, mended: truncated_lists.Mended, before: list[Block], cut: Cut, read: Read
) -> list[Block] | None:
    first = _cards(before)[-1:]
    items = items_of(first[0]) if first else None
    shown_before = items and items.shown
    if not shown_before or mended.items_before not in (None, shown_before):
        return None
    if mended.items_before is None and isinstance(first[0], TableCard) and _has_open_quote(mended.joined):
        return None
    blocks = read(replace(blank, text=mended.joined, closes=False))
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
    earlier = [cut if cut.resume or cut.cursor else structs.replace(cut, by="agent") for cut in card.cuts]
    card = structs.replace(card, cuts=[*earlier, gap])
    return structs.replace(card, truncated=True) if isinstance(card, SearchCard) else card


def _cards(blocks: list[Block]) -> list[Card]:
    return [block.card for block in blocks if isinstance(block, CardBlock)]
