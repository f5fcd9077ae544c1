"""How many matches each file has, as `grep -c` gives it: `path:3`."""

import re

from toolview.cards import TableCard
from toolview.core import exact_json
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import FILE_PATH
from toolview.shapes.shape import Example, Reading, TextShape

_COUNT = re.compile(rf"({FILE_PATH}):(0|[1-9]\d{{0,8}})")


def read(sample: Sample) -> Reading | None:
    # Only the tool's name tells a count from a line number.
    if not sample.request.tool_says("count"):
        return None
    found = [match for match in map(_COUNT.fullmatch, sample.lines) if match]
    if not found or len(found) < len(sample.lines):
        return None
    rows = [[match[1], exact_json.Number(match[2])] for match in found]
    return Reading(TableCard(["path", "count"], rows, noun="files"), PARSED | HINTED)


SHAPE = TextShape(
    name="counts_by_path",
    read=read,
    takes=[Example("src/a.py:3\nsrc/b.py:1", "count_matches", {"pattern": "tea"})],
    leaves=[Example("src/a.py:3\nsrc/b.py:1", "find_uses")],
)
