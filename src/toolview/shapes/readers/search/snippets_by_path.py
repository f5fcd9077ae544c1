"""A map from each path to its snippets of numbered lines."""

import re

from toolview.cards import FileMatches, Match
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.readers.search.search_cards import PATH_HEADING, matches_card
from toolview.shapes.shape import Example, Reading, ValueShape

# "  >  21:text" for a match, and "...  20:text" for a line beside it
_LINE = re.compile(r"\s*(>|\.\.\.)?\s*(?:Line )?([1-9]\d{0,11}):(.*)")


def read(given: Enveloped) -> Reading | None:
    value = given.value
    if not isinstance(value, dict) or not value or not given.request.searches:
        return None
    files = []
    for path, snippets in value.items():
        if not isinstance(snippets, list) or not PATH_HEADING.fullmatch(path):
            return None
        lines = [line for snippet in snippets for line in str(snippet).rstrip("\n").split("\n")]
        found = [match for match in map(_LINE.fullmatch, lines) if match]
        if not found or len(found) < len(lines):
            return None
        matches = [Match(line_number=int(each[2]), line=each[3], context=each[1] == "...") for each in found]
        files.append(FileMatches(path, matches))
    return Reading(matches_card(given.sample, files), PARSED | HINTED, syntax=["Line"])


SHAPE = ValueShape(
    name="snippets_by_path",
    read=read,
    takes=[Example({"src/a.py": ["...  2:# why\n  >  3:brew()"]}, "search_for_pattern")],
    leaves=[Example({"src/a.py": ["brew", "pour"]}, "find_symbols")],
)
