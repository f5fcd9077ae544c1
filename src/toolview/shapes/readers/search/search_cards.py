"""The cards that the shapes of matches and of paths make. Across a gap, their total is unknown."""

import re

from toolview.cards import (
    FileMatches,
    SearchCard,
)
from toolview.shapes.input.sample import Sample

# "src/a.py" or "C:\a.py": a name with an extension, or with a folder.
FILE_PATH = r"(?:[A-Za-z]:)?(?=[^\s:]{0,500}?[./\\][\w-]*[A-Za-z])[^\s:]{1,500}"
PATH_HEADING = re.compile(rf"({FILE_PATH}):?")

# After a line's number, the rest of a place: a column "17  text" or "17 - text", or an end "17-8:21"
_REST_OF_A_PLACE = re.compile(r"\d{1,6}(?:-\d+:\d| - | {2}|$)")


def may_be_places(lines: list[str]) -> bool:
    """Say whether what follows each line's number may be a column, and not the start of its text."""
    return all(map(_REST_OF_A_PLACE.match, lines))


def matches_card(sample: Sample, files: list[FileMatches]) -> SearchCard:
    shown = sum(not match.context for file in files for match in file.matches)
    total = shown if sample.opens and sample.closes else None
    title = sample.request.pattern or sample.request.query
    return SearchCard(shape="matches", files=files, truncated=False, total=total, title=title)


def paths_card(
    sample: Sample, paths: list[str], title: str | None = None, details: list[str] | None = None
) -> SearchCard:
    total = len(paths) if sample.opens and sample.closes else None
    return SearchCard(shape="paths", paths=paths, truncated=False, total=total, title=title, details=details)
