"""The steps by which a result is read.

`input/pieces` strips the agent's wrapping and finds its cut. The engine reads each stretch of text, and
`assembly` makes one card of it all.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from msgspec import UNSET

from toolview.cards import Block, Card, CardBlock, GenericCard, JsonCard
from toolview.cards.blocks import GAP
from toolview.cards.registry import Shape
from toolview.core import exact_json
from toolview.core.model import Call
from toolview.shapes import prose
from toolview.shapes.assembly import assemble
from toolview.shapes.input import gaps, json_wrappers, structured_content
from toolview.shapes.input.dialect import Dialect
from toolview.shapes.input.pieces import CutStretch, Stretch, pieces_of
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample

# Nothing, or words such as "Error: " before an object that is long or printed over several lines
_BEFORE_AN_OBJECT = re.compile(r"(?=\{)|[^{\n]{1,200}:\s(?=\{\n|\{.{120})")


def by_shape(call: Call, dialect: Dialect, added: Sequence[Shape] = ()) -> Card:
    """Read a result by its shape. The `added` shapes are tried before the built-in ones."""
    # They take longer to import than all else that shows a call, and a call with a view needs none.
    from toolview.shapes.engine import Engine
    from toolview.shapes.readers.all_shapes import SHAPES
    from toolview.shapes.readers.files.embedded_file import embedded_file
    from toolview.shapes.recipes.recipe_shapes import shapes_of_recipes

    assert call.result is not None
    request = ToolRequest(call)
    engine = Engine([*SHAPES, *shapes_of_recipes(request)], added)
    blank = Sample(request, engine, "")

    def read(sample: Sample) -> list[Block]:
        if card := engine.read_by_added_shape(sample):
            return [CardBlock.of(card)]
        return engine.read_text(json_wrappers.unwrapped(sample))

    card = embedded_file(request) or _read_pieces(blank, dialect, read)
    if call.result.structured is UNSET:
        return card
    return structured_content.merged(card, blank, lambda sample: assemble(read(sample)))


def as_written(call: Call, dialect: Dialect) -> Card:
    """Give a result's blocks in their order, with its text as it is."""
    return structured_content.appended(_as_words(call, dialect, prose.as_text), call)


def as_failure(call: Call, dialect: Dialect) -> Card:
    """Give an error as it is written, unless it is a JSON object, whose escapes would hide its message."""
    card = _as_words(call, dialect, _json_or_text)
    if isinstance(card, JsonCard):
        card = GenericCard([CardBlock.of(card)], cuts=card.cuts)
    return structured_content.appended(card, call)


def _json_or_text(text: str) -> list[Block]:
    with suppress(ValueError):
        if lead := _BEFORE_AN_OBJECT.match(text):
            value, end = exact_json.value_at(text, lead.end())
            if not text[end:].strip():
                return [*prose.as_text(lead[0].strip()), CardBlock.of(JsonCard(value))]
    return prose.as_text(text)


def as_document(call: Call, dialect: Dialect) -> Card:
    """Give a result that is someone's writing, such as a subagent's report."""
    return _as_words(call, dialect, prose.as_prose)


def _read_pieces(blank: Sample, dialect: Dialect, read: Callable[[Sample], list[Block]]) -> Card:
    call = blank.request.call
    pieces, cuts = pieces_of(call, dialect)
    if len(pieces) > 1 or (call.result and len(call.result.content) > 1):
        blank = replace(blank, is_alone=False)
    blocks: list[Block] = []
    for piece in pieces:
        if isinstance(piece, Stretch):
            blocks += read(replace(blank, text=piece.text, opens=piece.opens, closes=piece.closes))
        elif isinstance(piece, CutStretch):
            blocks += gaps.read_across(blank, piece, read)
        else:
            blocks.append(piece)
    return assemble(blocks, cuts)


def _as_words(call: Call, dialect: Dialect, blocks_of: Callable[[str], list[Block]]) -> Card:
    pieces, cuts = pieces_of(call, dialect)
    blocks: list[Block] = []
    for piece in pieces:
        if isinstance(piece, Stretch):
            blocks += blocks_of(piece.text)
        elif isinstance(piece, CutStretch):
            blocks += blocks_of(piece.head)
            if piece.tail:
                blocks += [GAP, *blocks_of(piece.tail)]
        else:
            blocks.append(piece)
    return assemble(blocks, cuts)
