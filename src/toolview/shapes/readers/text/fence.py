"""A fenced block. Data in it is read by its shape, and code stays as it is."""

from collections.abc import Iterator

from toolview.formats import markdown_blocks
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

_DATA_LANGUAGES = (None, "json", "jsonl", "yaml", "yml", "toon", "csv", "tsv", "diff", "patch", "text", "log")


def find(text: str) -> Iterator[Bounds]:
    return ((fence.start, fence.end) for fence in markdown_blocks.fences(text))


def read(sample: Sample) -> Reading | None:
    if not sample.is_segment:
        return None
    fence = next(markdown_blocks.fences(sample.text), None)
    if fence is None or (fence.start, fence.end) != (0, len(sample.text)):
        return None
    # More than a language after the backticks, such as a file's name, has no place in a card.
    if fence.lang not in _DATA_LANGUAGES or fence.info.lower() != (fence.lang or ""):
        return Reading(None, PARSED)
    return Reading(
        sample.engine.read_segment(sample.segment(fence.body, fence.lang)), PARSED, is_checked=True
    )


SHAPE = TextShape(
    name="fence",
    find=find,
    read=read,
    continuation=None,
    takes=[Example('Done.\n```json\n[{"tea": "Sencha"}]\n```')],
    leaves=[Example('Run:\n```py\n[{"tea": "Sencha"}]\n```'), Example('```json\n{"tea": \n')],
)
