"""JSON or a Python literal: the whole text, or at the start of a line, or after a sentence's colon."""

import re
from collections.abc import Iterator

from toolview.formats import json_values
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

# A container at the start of a line, or after a sentence's colon or a tag.
VALUE_START = re.compile(
    r"(?:^|^[^\s\"'\[{].{0,200}?(?:: |>))(?=\{\s*+[\"']|\[\s*+[\"'{\[(\]]|\[\s*+-?\d[\d.]*+,)", re.MULTILINE
)
_VALUE_END = re.compile(r"[ \t.]*+(?:$|</)", re.MULTILINE)
_NEXT_RECORD = re.compile(r"\s*+(?=\{)")
_MOST_FAILURES = 20


def find(text: str) -> Iterator[Bounds]:
    """Find the values. Records that follow each other are one."""
    if "{" not in text and "[" not in text:
        return
    at = failures = 0
    while failures < _MOST_FAILURES and (opening := VALUE_START.search(text, at)):
        start = opening.end()
        end = _end_of_value(text, start)
        if end is None:
            failures += 1
            at = start + 1
            continue
        while text[start] == "{" and (more := _NEXT_RECORD.match(text, end)):
            following = _end_of_value(text, more.end())
            if following is None:
                break
            end = following
        yield start, end
        at = end


def _end_of_value(text: str, start: int) -> int | None:
    for value_at in json_values.SYNTAXES:
        try:
            _, end = value_at(text, start)
        except ValueError:
            continue
        return end if _VALUE_END.match(text, end) else None
    return None


def read(sample: Sample) -> Reading | None:
    # A bare number, word or string is better read as text.
    if not isinstance(sample.value, dict | list):
        return None
    return Reading(sample.engine.read_value(sample, sample.value), PARSED, is_checked=True)


SHAPE = TextShape(
    name="json_text",
    find=find,
    read=read,
    takes=[Example({"tea": "Sencha"}), Example("The shelf holds: [{'tea': 'Sencha'}]")],
    leaves=[Example("42"), Example("[1] warning: a thing"), Example('{"tea": 1, "tea": 2}')],
)
