"""The tags with which servers set off what they warn the model of, and the lines that speak of them."""

import re
from collections.abc import Iterator

from toolview.cards import GenericCard, TextBlock
from toolview.shapes.evidence import WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.text.json_text import VALUE_START
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

# <untrusted-data-7f3a>
_TAG = re.compile(r"</?(?:untrusted|unverified|external|user)[-_][\w-]{1,80}>")
_LINE = re.compile(r"^.++", re.MULTILINE)


def find(text: str) -> Iterator[Bounds]:
    if not _TAG.search(text):
        return
    run: Bounds | None = None
    for line in _LINE.finditer(text):
        if _is_a_warning(line[0]):
            run = (run[0] if run else line.start(), line.end())
        elif run:
            yield run
            run = None
    if run:
        yield run


def _is_a_warning(line: str) -> bool:
    return _TAG.search(line) is not None and not VALUE_START.search(line)


def read(sample: Sample) -> Reading | None:
    if not sample.is_segment or not _TAG.search(sample.text):
        return None
    if not all(_is_a_warning(line) for line in sample.lines if line):
        return None
    return Reading(GenericCard([TextBlock(sample.text, quiet=True)]), WORDED)


SHAPE = TextShape(
    name="warning_tags",
    find=find,
    read=read,
    continuation=None,
    takes=[Example("<untrusted-data-1>\nSencha\n</untrusted-data-1>")],
    leaves=[Example("<data>\nSencha\n</data>")],
)
