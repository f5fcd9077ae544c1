"""MCP results, read by their shape. No shape looks at the server's name, and each declines when unsure."""

from collections.abc import Callable
from functools import partial

from msgspec import UNSET, structs

from toolview.cards import Card, CodeBlock, GenericCard, JsonCard, TableCard
from toolview.core import exact
from toolview.core.model import Call, Text
from toolview.formats import unified_diff
from toolview.shapes import data, files, own_tools, pages, paths, prose
from toolview.shapes.dialect import Dialect
from toolview.shapes.generic import generic_card
from toolview.shapes.sample import Sample

Shape = Callable[[Sample], Card | None]

MAX_UNWRAPS = 3
_WRAPPER_KEYS = ("result", "content")
_TITLE_LENGTH = 200


def diff(sample: Sample) -> Card | None:
    return unified_diff.from_text(sample.text, sample.path)


# The first shape that does not decline wins, so a `.json` or `.diff` file stays a read.
SHAPES: tuple[Shape, ...] = (
    own_tools.any_of_them,
    files.one_file,
    files.several_files,
    pages.fetched_page,
    pages.titled_page,
    pages.hits_as_json,
    pages.hits_as_text,
    paths.listing,
    paths.tree,
    paths.path_list,
    data.json_value,
    diff,
    data.labelled_records,
    data.csv_table,
)


def mcp_view(call: Call, dialect: Dialect) -> Card:
    assert call.result is not None
    if not all(isinstance(item, Text) for item in call.result.content):
        return files.embedded_file(call) or _with_other_blocks(call, dialect)
    text, structured = call.text or "", call.result.structured
    if list(dialect.unwrap(text)) != [text]:
        return generic_card(call, dialect, partial(prose.blocks, dialect=dialect))
    if shortened := dialect.find_cut(text):
        return _partial(Sample(call, shortened.head), shortened.tail) or generic_card(call, dialect)
    return read_text(call, text) if structured is UNSET else _with_structured(Sample(call, text), structured)


def read_text(call: Call, text: str) -> Card:
    return _read(Sample(call, text))


def _read(sample: Sample) -> Card:
    sample = _unwrapped(sample)
    return next(filter(None, (shape(sample) for shape in SHAPES)), None) or GenericCard(
        prose.read(sample.text)
    )


def _partial(head: Sample, tail: str) -> Card | None:
    return files.cut_file(head, tail) or pages.cut_page(head, tail) or data.cut_records(head, tail)


def _with_structured(sample: Sample, structured: object) -> Card:
    """A value that is there as text too is shown once."""
    call, text, inner = sample.call, sample.text, _inside_wrapper(structured)
    if isinstance(inner, str) and (not text.strip() or inner == text or sample.value == structured):
        return read_text(call, inner)
    card = _read(sample)
    if sample.value in (structured, inner):
        return card
    if (
        isinstance(card, TableCard | JsonCard)
        and isinstance(structured, dict)
        and sample.value in structured.values()
    ):
        return data.card_of(sample, structured)
    if not isinstance(card, GenericCard):
        return card
    if len(text) <= _TITLE_LENGTH and "\n" not in text:
        repeated = isinstance(structured, dict) and text in structured.values()
        return structs.replace(
            data.card_of(Sample(call, ""), inner), title=None if repeated else text or None
        )
    return _and_structured(card, structured)


def _with_other_blocks(call: Call, dialect: Dialect) -> Card:
    """Structured content follows the blocks, unless it only repeats them."""
    card = generic_card(call, dialect, partial(prose.blocks, dialect=dialect))
    structured = call.result.structured if call.result else UNSET
    repeats = (
        _inside_wrapper(structured) is not structured or Sample(call, call.text or "").value == structured
    )
    return card if structured is UNSET or repeats else _and_structured(card, structured)


def _and_structured(card: GenericCard, structured: object) -> Card:
    return structs.replace(card, blocks=[*card.blocks, CodeBlock(exact.dumps(structured, indent=2), "json")])


def _inside_wrapper(value: object) -> object:
    is_wrapper = isinstance(value, dict) and len(value) == 1 and next(iter(value)) in _WRAPPER_KEYS
    return next(iter(value.values())) if isinstance(value, dict) and is_wrapper else value


def _unwrapped(sample: Sample) -> Sample:
    """`{"result": "…"}`, and JSON in a JSON string. A file's own content is never a wrapper."""
    for _ in range(int(files.wraps_its_content(sample)) if files.reads_a_file(sample) else MAX_UNWRAPS):
        value = sample.value
        inner = value["result"] if isinstance(value, dict) and list(value) == ["result"] else value
        if not isinstance(inner, str) or (inner is value and not inner.lstrip().startswith(("[", "{", '"'))):
            break
        sample = Sample(sample.call, inner)
    return sample
