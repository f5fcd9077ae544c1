"""YAML: the whole text, or a list of records among words."""

import re
from collections.abc import Iterator

from toolview.formats import yaml_values
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Bounds, Example, Reading, TextShape, matches_of

# "- name: a" over an indented key, and the items that follow
_LIST = r"^- [\w.-]++:(?: .*+)?\n {2,}+[\w.-]++:.*+(?:\n++(?:- |  ).*+)*+"

# "ITEM_2:" over an indented key. Such headings count records, which a mapping would hide.
_NUMBERED_HEADING = re.compile(r"^[A-Za-z]{2,20}[ _]\d{1,4}:\n +\w+:", re.MULTILINE)
_NOT_INDENTED = re.compile(r"^\S", re.MULTILINE)

_find_lists = matches_of(_LIST)


def find(text: str) -> Iterator[Bounds]:
    """Find whole lists. Right after another item, a list has begun earlier and its count would be wrong."""
    for start, end in _find_lists(text):
        line_before = text[max(start - 1000, 0) : start].rstrip("\n").rpartition("\n")[2]
        if not line_before.startswith(("- ", "  ")):
            yield start, end


def _ends_in_numbered_records(text: str) -> bool:
    starts = [heading.start() for heading in _NUMBERED_HEADING.finditer(text)]
    return len(starts) > 1 and len(_NOT_INDENTED.findall(text, starts[0])) == len(starts)


def read(sample: Sample) -> Reading | None:
    if not yaml_values.is_likely(sample.text) or _ends_in_numbered_records(sample.text):
        return None
    return Reading(sample.engine.read_value(sample, yaml_values.parse(sample.text)), PARSED, is_checked=True)


SHAPE = TextShape(
    name="yaml_text",
    find=find,
    read=read,
    takes=[
        Example("shelf:\n  tea: Sencha\n  tins: 4"),
        Example("Two teas.\n- tea: a\n  tins: 4\n- tea: b\n  tins: 9"),
    ],
    leaves=[
        Example("tea: Sencha\ntins: 4"),
        Example("TOTAL: 2\nITEM_1:\n  tea: Sencha\nITEM_2:\n  tea: Assam"),
        Example("shelf:\n  tins: 4 # counted twice\n  tea: Assam"),
        Example("To do.\n- Buy tea:\n  due: today\n  tins: 4\n- Brew:\n  due: today\n  tins: 1"),
    ],
)
