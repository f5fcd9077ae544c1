"""The steps by which a result is read.

`pieces` strips the agent's wrapping and finds its cut. `segments` splits each passage, and `rules` reads each
segment by its shape. `paging` says what is missing, and `assembly` makes one card of it all.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from msgspec import UNSET

from toolview.cards import Block, Card, CardBlock
from toolview.cards.blocks import GAP
from toolview.cards.registry import Shape
from toolview.core.model import Call
from toolview.shapes import assembly, engine, prose, segments
from toolview.shapes.claims import paging_sentences
from toolview.shapes.input import gaps, json_wrappers, structured_content
from toolview.shapes.input.dialect import Dialect
from toolview.shapes.input.pieces import CutStretch, Stretch, pieces_of
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.files import file_text


def by_shape(call: Call, dialect: Dialect, added: Sequence[Shape] = ()) -> Card:
    """Read a result by its shape. The `added` shapes are tried before the built-in ones."""
    assert call.result is not None
    read = partial(_read_passage, added=added)
    card = file_text.embedded_file(call) or _read_pieces(call, dialect, read, mends=True)
    if call.result.structured is UNSET:
        return card
    return structured_content.merged(card, call, lambda sample: assembly.assemble(read(sample)))


def as_written(call: Call, dialect: Dialect) -> Card:
    """Give a result's blocks in their order, with its text as it is."""
    card = _read_pieces(call, dialect, lambda sample: prose.as_text(sample.text))
    return structured_content.appended(card, call)


def as_document(call: Call, dialect: Dialect) -> Card:
    """Give a result that is someone's writing, such as a subagent's report."""
    return _read_pieces(call, dialect, lambda sample: prose.as_prose(sample.text))


def _read_pieces(
    call: Call, dialect: Dialect, read: Callable[[Sample], list[Block]], mends: bool = False
) -> Card:
    pieces, cuts = pieces_of(call, dialect)
    blocks: list[Block] = []
    for piece in pieces:
        if isinstance(piece, Stretch):
            blocks += read(Sample(call, piece.text, opens=piece.opens, closes=piece.closes))
        elif isinstance(piece, CutStretch) and mends:
            blocks += gaps.read_across(call, piece, read)
        elif isinstance(piece, CutStretch):
            blocks += read(Sample(call, piece.head))
            blocks += [GAP, *read(Sample(call, piece.tail))] if piece.tail else []
        else:
            blocks.append(piece)
    return assembly.assemble(blocks, cuts)


def _read_passage(sample: Sample, added: Sequence[Shape]) -> list[Block]:
    if card := _by_added_shape(sample, added):
        return [CardBlock.of(card)]
    sample = json_wrappers.unwrapped(sample)
    if card := engine.card_of(sample):
        return [CardBlock.of(card)]
    if prose.is_document(sample.text):
        return prose.as_prose(sample.text)

    def read_segment(text: str, lang: str | None) -> Card | None:
        segment = replace(sample, text=text, is_segment=True, lang=lang)
        return _by_added_shape(segment, added) or engine.card_of(segment)

    return paging_sentences.attach(prose.among_cards(segments.split(sample.text, read_segment)))


def _by_added_shape(sample: Sample, added: Sequence[Shape]) -> Card | None:
    return next(filter(None, (shape(sample.call, sample.text) for shape in added)), None)
