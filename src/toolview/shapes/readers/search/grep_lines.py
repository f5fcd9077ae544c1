"""Matches as grep prints them: `path:line:text`."""

import re

from msgspec import structs

from toolview.cards import FileMatches, Match
from toolview.formats import ripgrep_lines
from toolview.formats.languages import language_of
from toolview.shapes.evidence import HINTED, PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import FILE_PATH, matches_card, may_be_places
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

_BULLET = r"(?:[^\w\s./~\\-]{1,2} |- )?"
# The start of "src/a.py:12:text", of a context line "src/a.py-11-text", or of "• src/a.py:12 - text"
_LINE = re.compile(rf"{_BULLET}{FILE_PATH}(?::[1-9]\d{{0,11}}(?::| - )|-[1-9]\d{{0,11}}-)")
_DECORATED = re.compile(rf"^{_BULLET}({FILE_PATH}:\d{{1,12}})(?: - |:)")
# "db.internal:5432 - primary"
_HOST_AND_PORT = re.compile(r"[\w.-]{1,200}:\d{2,5} - ")
# "17" or "17:text" after a line's number, but not the time "17:05:"
_COLUMN = re.compile(r"([1-9]\d{0,5})(?::(?!\d\d:)(.*)|$)")


def read(sample: Sample) -> Reading | None:
    if not _LINE.match(sample.text) or not sample.request.searches:
        return None
    if _HOST_AND_PORT.match(sample.text) and language_of(sample.text.partition(":")[0]) is None:
        return None
    lines = [_DECORATED.sub(r"\1:", line) for line in sample.lines]
    if not all(line == "--" or _LINE.match(line) for line in lines):
        return None
    files = ripgrep_lines.of_many_files(lines, numbered=True) or []
    hits = [match.line for file in files for match in file.matches if not match.context]
    if not hits:
        return None
    if all(map(_COLUMN.match, hits)):
        wanted = sample.request.pattern or sample.request.query or ""
        files = [
            FileMatches(file.path, [_with_column(each, wanted) for each in file.matches]) for file in files
        ]
    elif may_be_places(hits):
        return None
    return Reading(matches_card(sample, files), PARSED | HINTED)


def _with_column(match: Match, wanted: str) -> Match:
    """Take a second number for a column, if what was searched for stands there. Raises ValueError if not."""
    found = None if match.context else _COLUMN.match(match.line)
    if found is None:
        return match
    column, text = int(found[1]), found[2] or ""
    if not wanted or not text.lower().startswith(wanted.lower(), column - 1):
        raise ValueError("the number may be a column, or the start of the line")
    return structs.replace(match, line=text, fields={"column": column})


SHAPE = TextShape(
    name="grep_lines",
    find=runs_of(_LINE.pattern, among_them=r"--$"),
    read=read,
    takes=[
        Example("Results:\nsrc/a.py-2-# why\nsrc/a.py:3:brew()", "grep", {"pattern": "brew"}),
        Example("src/a.py:3:5:    brew()", "grep", {"pattern": "brew"}),
    ],
    leaves=[
        Example("src/a.py:8:17", "find_definition"),
        Example("src/a.py:8:17-8:21", "find_references"),
        Example("src/a.py:8:17 - brew()", "find_references"),
        Example("db.internal:5432 - primary", "find_hosts"),
    ],
)
