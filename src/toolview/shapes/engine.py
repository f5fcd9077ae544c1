"""The tables of shapes. The first that does not decline wins, and each declines when it is unsure."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec import structs

from toolview.cards import Card, CardBlock, JsonCard
from toolview.core import explaining
from toolview.formats import labelled_records, yaml_values
from toolview.shapes import own_tools
from toolview.shapes.assembly import assemble
from toolview.shapes.claims import paging_fields
from toolview.shapes.input.envelopes import Enveloped, open_envelopes
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.commands import output_record
from toolview.shapes.readers.diffs import unified_diff
from toolview.shapes.readers.files import file_record, file_text, files_under_headings
from toolview.shapes.readers.logs import finding_lines, log_lines
from toolview.shapes.readers.search import grep_lines, path_lines
from toolview.shapes.readers.tables import records
from toolview.shapes.readers.text import outline
from toolview.shapes.readers.web import document_record, hit_records

T = TypeVar("T")

TextShape = Callable[[Sample], Card | None]
ValueShape = Callable[[Enveloped], Card | None]


def card_of(sample: Sample) -> Card | None:
    """Read a text that is wholly one shape."""
    shapes = SEGMENT_SHAPES if sample.is_segment else WHOLE_SHAPES + SEGMENT_SHAPES
    if sample.lang not in _DATA_LANGUAGES:
        return None
    return _first(shapes, sample)


def _first(shapes: Iterable[Callable[[T], Card | None]], given: T) -> Card | None:
    for shape in shapes:
        if card := shape(given):
            if shape not in _ONLY_PARSE:
                explaining.note(f"The shape {{by}} gave a {card.tag} card.", shape)
            return card
    return None


def card_of_value(sample: Sample, value: Any) -> Card:
    """Read a value: what its envelopes hold, if that has a shape, and otherwise all of it as it is."""
    if card := _within(Enveloped(sample, value)):
        return card
    explaining.note("No shape fits the value, so it is a json card.")
    return paging_fields.attach(JsonCard(value), value)


def _within(outermost: Enveloped) -> Card | None:
    for layer in open_envelopes(outermost):
        if card := _first(VALUE_SHAPES, layer):
            return paging_fields.attach(
                structs.replace(card, fields=layer.with_outer(card.fields)), layer.value
            )
    return None


def _by_path(layer: Enveloped) -> Card | None:
    """Read a map from each of several paths to that file."""
    value = layer.value
    if not isinstance(value, dict) or len(value) < 2 or not all("/" in key for key in value) or layer.keys:
        return None
    cards = [_within(Enveloped(layer.sample, member, (path,))) for path, member in value.items()]
    files_read = [CardBlock.of(card) for card in cards if card and card.tag == "read"]
    return assemble([*files_read]) if len(files_read) == len(cards) else None


def _json(sample: Sample) -> Card | None:
    """Read JSON or a Python literal. A bare number, word or string is better read as text."""
    return card_of_value(sample, sample.value) if isinstance(sample.value, dict | list) else None


def _yaml(sample: Sample) -> Card | None:
    if not yaml_values.is_likely(sample.text):
        return None
    try:
        return card_of_value(sample, yaml_values.parse(sample.text))
    except ValueError:
        return None


def _labelled(sample: Sample) -> Card | None:
    """Read groups of `Label: value` lines as records. One alone is only a web hit, or else text."""
    lines = sample.text.strip("\n").split("\n")
    groups = labelled_records.groups(lines) if sample.is_segment else None
    if groups is None or (groups.start, groups.end) != (0, len(lines)):
        return None
    layer = Enveloped(sample, groups.records)
    return hit_records.web_hits(layer) or records.labelled_records(layer)


def _statements(layer: Enveloped) -> Card | None:
    """Read the answers to several statements, each with its own list."""
    if not records.are_statements(layer.value):
        return None
    cards = [card_of_value(layer.sample, statement) for statement in layer.value]
    if not any(card.tag == "table" for card in cards):
        return None
    return cards[0] if len(cards) == 1 else assemble([CardBlock.of(card) for card in cards])


# These hand a value on to the shapes of values, which explain the card.
_ONLY_PARSE: tuple[object, ...] = (_json, _yaml)
# Code in a fence stays code.
_DATA_LANGUAGES = (None, "json", "jsonl", "yaml", "yml", "csv", "tsv", "diff", "patch", "text", "log")

# These need the whole of a result. They come first, so that a `.json` or `.diff` file stays a read.
WHOLE_SHAPES: tuple[TextShape, ...] = (
    own_tools.any_of_them,
    files_under_headings.several_files,
    file_text.one_file,
    document_record.fetched_page,
    document_record.titled_page,
    output_record.output_as_text,
)

SEGMENT_SHAPES: tuple[TextShape, ...] = (
    _json,
    path_lines.listing,
    unified_diff.unified,
    finding_lines.as_lines,
    finding_lines.under_a_path,
    grep_lines.as_lines,
    grep_lines.under_headings,
    path_lines.path_list,
    outline.outline,
    records.drawn,
    records.csv,
    records.one_column,
    log_lines.log,
    _yaml,
    _labelled,
)

VALUE_SHAPES: tuple[ValueShape, ...] = (
    output_record.output_in_fields,
    unified_diff.in_fields,
    file_record.one_file,
    file_record.several_files,
    file_record.symbols,
    _by_path,
    document_record.in_a_field,
    finding_lines.as_records,
    grep_lines.as_records,
    grep_lines.by_path,
    path_lines.tree,
    path_lines.as_strings,
    hit_records.web_hits,
    records.grid,
    records.parallel_lists,
    _statements,
    records.records,
)
