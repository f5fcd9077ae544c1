"""A path on a line of its own, with its numbered lines under it."""

from toolview.formats import ripgrep_lines
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import PATH_HEADING, matches_card
from toolview.shapes.shape import ANY_LINE, Example, Reading, TextShape, matches_of

_FILE = rf"{PATH_HEADING.pattern}(?:\n *+(?:[1-9]\d*+[:-].*+|--$))++"


def read(sample: Sample) -> Reading | None:
    if not sample.request.searches or not PATH_HEADING.fullmatch(sample.text[:600].partition("\n")[0]):
        return None
    files = []
    for group in sample.text.strip("\n").split("\n\n"):
        heading, *lines = group.split("\n")
        path = PATH_HEADING.fullmatch(heading)
        if path is None or not lines:
            return None
        found = ripgrep_lines.of_one_file([line.lstrip() for line in lines], path[1], numbered=True)
        if not found:
            return None
        files += found
    return Reading(matches_card(sample, files), PARSED | HINTED)


SHAPE = TextShape(
    name="matches_under_paths",
    find=matches_of(rf"^{_FILE}(?:\n\n{_FILE})*+"),
    read=read,
    continuation=ANY_LINE,
    takes=[Example("Two files.\nsrc/a.py\n3:brew()\n\nsrc/b.py\n7:brew()", "grep", {"pattern": "brew"})],
    leaves=[Example("shop.example\n10:30 opens")],
)
