"""A line that is JSON inside a JSON string, as a script's `JSON.stringify(…)` comes back."""

import re
from collections.abc import Iterator

from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.text import json_text
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

_QUOTED_OBJECTS = re.compile(r'^"\[?(?:\\n *)?\{(?:\\n *)?\\".*[]}]"$', re.MULTILINE)


def find(text: str) -> Iterator[Bounds]:
    if '\\"' in text:
        yield from (line.span() for line in _QUOTED_OBJECTS.finditer(text))


def read(sample: Sample) -> Reading | None:
    if not sample.is_segment or not isinstance(sample.value, str):
        return None
    return json_text.read(sample.with_text(sample.value))


SHAPE = TextShape(
    name="quoted_json",
    find=find,
    read=read,
    takes=[Example('The script returned:\n"{\\"tea\\":\\"Sencha\\"}"')],
    leaves=[Example('The script returned:\n"Sencha"'), Example('It printed:\n"{\\"tea\\": Sencha}"')],
)
