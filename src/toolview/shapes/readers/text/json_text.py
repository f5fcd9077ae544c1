"""JSON or a Python literal: the whole text, or at the start of a line, or after a sentence's colon."""

import re
from collections.abc import Iterator

from toolview.formats import json_values
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Bounds, Example, Reading, TextShape

# A container at the start of a line, or after a sentence or a tag. Some servers escape the line end
# after their sentence.
VALUE_START = re.compile(
    r"(?:^|^[^\s\"'\[{].{0,200}?(?:: |:\\n(?=.$)|>|[.!] (?=\{|\[\{)))"
    r"(?=\{\s*+[\"']|\[\s*+[\"'{\[(\]]|\[\s*+-?\d[\d.]*+,|\[[A-Z]\w*+\(\w++=)",
    re.MULTILINE,
)
_VALUE_END = re.compile(r"[ \t.]*+(?:$|</)", re.MULTILINE)
_NEXT_RECORD = re.compile(r"\s*+(?=\{)")
_MOST_FAILURES = 20
_LONGEST_FIELD = 60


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
        if not _is_a_short_field(text, start, end):
            yield start, end
        at = end


def _is_a_short_field(text: str, start: int, end: int) -> bool:
    """Take the list in "From: [13.4, 52.5]", whose line is one of several and reads well as it is."""
    if end - start > _LONGEST_FIELD or text[start - 2 : start + 1] != ": [" or "{" in text[start:end]:
        return False
    line_start = text.rfind("\n", 0, start) + 1
    line_before = text[text.rfind("\n", 0, max(line_start - 1, 0)) + 1 : line_start]
    line_after = text[end : end + _LONGEST_FIELD].removeprefix("\n").partition("\n")[0]
    return ": " in line_before or ": " in line_after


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
    takes=[
        Example({"tea": "Sencha"}),
        Example("The shelf holds: [{'tea': 'Sencha'}]"),
        Example('The shelf:\\n{\n "tea": "Sencha"\n}'),
        Example('Updated the tea. {"tea": "Sencha"}'),
    ],
    leaves=[Example("42"), Example("[1] warning: a thing"), Example('{"tea": 1, "tea": 2}')],
)
