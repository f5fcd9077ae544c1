"""One card from a result's blocks."""

from collections.abc import Sequence
from typing import Any

from msgspec import structs

from toolview.cards import Block, Card, CardBlock, Cut, GenericCard


def assemble(blocks: list[Block], agent_cuts: Sequence[Cut] = ()) -> Card:
    """Give the one card that a result wholly is, or else a generic card of its blocks."""
    card = blocks[0].card if len(blocks) == 1 and isinstance(blocks[0], CardBlock) else _flattened(blocks)
    # A list that was read across the gap has the first cut already, with its place.
    if any(cut.after is not None for cut in card.cuts):
        agent_cuts = agent_cuts[1:]
    return structs.replace(card, cuts=[*card.cuts, *agent_cuts]) if agent_cuts else card


def _flattened(blocks: list[Block]) -> GenericCard:
    """Lift the blocks of inner generic cards. The outer card repeats every cut, so that none is missed."""
    flat: list[Block] = []
    cuts: list[Cut] = []
    fields: dict[str, Any] = {}
    for block in blocks:
        inner = block.card if isinstance(block, CardBlock) else None
        cuts += inner.cuts if inner else []
        if isinstance(inner, GenericCard) and not inner.title and fields.keys().isdisjoint(inner.fields):
            flat += inner.blocks
            fields |= inner.fields
        else:
            flat.append(block)
    return GenericCard(flat, fields, cuts=cuts)
