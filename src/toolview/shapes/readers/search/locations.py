"""Places in files with no text, as a language server gives them: `path:line:column`."""

import re

from toolview.cards import TableCard
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import FILE_PATH
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

_LOCATION = re.compile(rf"({FILE_PATH}):([1-9]\d{{0,8}}):([1-9]\d{{0,5}})$", re.MULTILINE)


def read(sample: Sample) -> Reading | None:
    # To a search for a pattern, the last number may be the line that matched.
    if not _LOCATION.match(sample.text) or sample.request.pattern:
        return None
    found = [match for match in map(_LOCATION.match, sample.lines) if match]
    if len(found) < len(sample.lines):
        return None
    # Editors and terminals open a location in this form, so it stays in one piece.
    return Reading(TableCard(["location"], [[match[0]] for match in found], noun="locations"), PARSED)


SHAPE = TextShape(
    name="locations",
    find=runs_of(_LOCATION.pattern),
    read=read,
    takes=[Example("Used in:\nsrc/a.ts:8:17\nsrc/b.ts:1:10", "find_references")],
    leaves=[Example("tins.txt:8:17", "grep", {"pattern": "^\\d+$"})],
)
