"""One path a line, perhaps under a heading."""

import re

from toolview.formats.search_output import NO_FILES, NO_MATCHES
from toolview.shapes.evidence import HINTED, WORDED, hinted_if
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import paths_card
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

_ROOT = r"(?:/|~/|[A-Za-z]:\\)"
# "/srv/a b.txt", "~/a" or "C:\a"
_ABSOLUTE = re.compile(rf"{_ROOT}[^\s/*][^\t:*?\"<>|]{{0,1000}}")
# "src/a" or "a.py"
_RELATIVE = re.compile(r"(?=.{0,300}[./])(?!\.{3}|N/A$)[\w.@+-][\w.@+/\\-]{0,300}(?<!\.)")
# A heading with a number may say that there are more, so it is left to be read as words.
_HEADING = re.compile(r"(\D{1,80}):")


def read(sample: Sample) -> Reading | None:
    is_asked_for = finds_files(sample.request)
    if sample.text in (NO_MATCHES, NO_FILES) and is_asked_for:
        return Reading(paths_card(sample, []), HINTED, syntax=[sample.text])
    lines, title = sample.lines, None
    if len(lines) > 1 and (heading := _HEADING.fullmatch(lines[0])):
        title, lines = heading[1], lines[1:]
    if not are_paths(sample.request, lines):
        return None
    return Reading(paths_card(sample, lines, title), WORDED | hinted_if(is_asked_for))


def are_paths(request: ToolRequest, lines: list[str]) -> bool:
    """Say whether each line is a path. A relative or lone one counts only from a tool that finds files."""
    if finds_files(request):
        return bool(lines) and all(_ABSOLUTE.fullmatch(line) or _RELATIVE.fullmatch(line) for line in lines)
    return len(lines) > 1 and all(" " not in line and _ABSOLUTE.fullmatch(line) for line in lines)


def finds_files(request: ToolRequest) -> bool:
    things = ("file", "files", "directory", "directories", "dir", "paths", "ls", "glob")
    return request.tool_says("search", "find", "list", "ls", "glob") and request.tool_says(*things)


SHAPE = TextShape(
    name="path_lines",
    find=runs_of(rf"{_ROOT}\S++$"),
    read=read,
    continuation=re.compile(rf"[ \t]+\S|{_ROOT}"),
    takes=[Example("/srv/a.py\n/srv/b.py"), Example("Found:\na.py", "find_files")],
    leaves=[Example("v1.2\nv1.3"), Example("None.", "search_files"), Example("N/A", "list_files")],
)
