"""A path on a line of its own, with its numbered lines under it."""

import re

from toolview.cards import FileMatches
from toolview.formats import ripgrep_lines
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import PATH_HEADING, matches_card, may_be_places
from toolview.shapes.shape import ANY_LINE, Example, Reading, TextShape, matches_of

_FILE = rf"{PATH_HEADING.pattern}(?:\n *+(?:(?:Line )?[1-9]\d*+[:-].*+|--$))++"
# "  Line 15: brew()"
_BEFORE_A_LINE = re.compile(r"\s*(?:Line (?=\d+: ))?")


def read(sample: Sample) -> Reading | None:
    if not sample.request.searches or not PATH_HEADING.fullmatch(sample.text[:600].partition("\n")[0]):
        return None
    files = []
    for group in sample.text.strip("\n").split("\n\n"):
        heading, *lines = group.split("\n")
        path = PATH_HEADING.fullmatch(heading)
        if path is None or not lines:
            return None
        lines = [_BEFORE_A_LINE.sub("", line, count=1) for line in lines]
        found = ripgrep_lines.of_one_file(lines, path[1], numbered=True)
        if not found:
            return None
        files += found
    hits = [match.line for file in files for match in file.matches if not match.context]
    if may_be_places(hits) or any(map(_has_stray_context, files)):
        return None
    return Reading(matches_card(sample, files), PARSED | HINTED, syntax=["Line"])


def _has_stray_context(file: FileMatches) -> bool:
    """Context lies next to another line. Alone, "12-20 class Tea" is a range of lines."""
    numbers = {match.line_number for match in file.matches}
    context = [match.line_number or 0 for match in file.matches if match.context]
    return any(numbers.isdisjoint((number - 1, number + 1)) for number in context)


SHAPE = TextShape(
    name="matches_under_paths",
    find=matches_of(rf"^{_FILE}(?:\n\n{_FILE})*+"),
    read=read,
    continuation=ANY_LINE,
    takes=[
        Example("Two files.\nsrc/a.py\n3:brew()\n\nsrc/b.py\n7:brew()", "grep", {"pattern": "brew"}),
        Example("src/a.py:\n  Line 3: brew()\n  Line 9: brew(2)", "search", {"pattern": "brew"}),
    ],
    leaves=[
        Example("shop.example\n10:30 opens"),
        Example("src/a.py\n  12:5  brew()\n  30:1  brew(2)", "find_references"),
        Example("src/a.py\n12-20 class Tea\n30:brew", "find_symbol"),
    ],
)
