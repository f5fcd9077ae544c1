"""A data frame as pandas and R print it: columns aligned on the right, under names aligned likewise."""

import re
from itertools import pairwise

from toolview.cards import TableCard
from toolview.core import exact_json
from toolview.shapes.evidence import WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.drawn_table import number_or_text
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

_NAME = re.compile(r"[^\W\d][\w.%()-]*+")
_HEADER = rf" *+{_NAME.pattern}(?: ++{_NAME.pattern})++"
_FEWEST_ROWS = 2


def read(sample: Sample) -> Reading | None:
    if "  " not in sample.text[:1000] or not re.fullmatch(_HEADER, sample.text[:1000].partition("\n")[0]):
        return None
    header, *lines = sample.text.rstrip("\n").split("\n")
    if len(lines) < _FEWEST_ROWS or any(len(line) != len(header) for line in lines):
        return None
    ends = [*_end_of_the_index(header, lines), *(name.end() for name in _NAME.finditer(header))]
    if not all(
        line[end - 1] != " " and line[end : end + 1] in ("", " ") for line in lines for end in ends[1:]
    ):
        return None
    names, *rows = ([line[a:b].strip() for a, b in pairwise([0, *ends])] for line in (header, *lines))
    # A row of dots stands for rows that are left out, and must not be counted as one.
    if any("..." in row for row in rows) or any(line[ends[0]] != " " for line in lines):
        return None
    if not any(all(map(exact_json.is_number_text, column)) for column in zip(*rows, strict=True)):
        return None
    return Reading(TableCard(names, [list(map(number_or_text, row)) for row in rows]), WORDED)


def _end_of_the_index(header: str, lines: list[str]) -> list[int]:
    """Find a first column that has no name. It ends where every line has a space."""
    indent = len(header) - len(header.lstrip())
    gaps = (at for at in range(1, indent) if all(line[at] == " " for line in lines))
    end = next(gaps, None)
    return [] if end is None or any(line[0] == " " for line in lines) else [end]


SHAPE = TextShape(
    name="data_frame",
    find=matches_of(rf"^(?=.*  ){_HEADER}(?:\n(?=.*\d).++){{2,}}+"),
    read=read,
    takes=[
        Example("   tea  tins\nSencha   120\n Assam    45"),
        Example("Two teas:\n      tea  tins\n0  Sencha   120\n1   Assam    45"),
    ],
    leaves=[
        Example("   tea  tins\nSencha   120\n   ...   ...\n Assam    45"),
        Example("  the tea is\nhot for us 2\nand so is 30"),
    ],
)
