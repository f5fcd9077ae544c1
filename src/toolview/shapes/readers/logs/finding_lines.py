"""What a linter or a compiler found, one finding a line."""

import re
from itertools import groupby

from toolview.cards import FileFindings, Finding, FindingsBlock, GenericCard
from toolview.cards.log_levels import LEVEL_OF
from toolview.shapes.evidence import PARSED, hinted_if
from toolview.shapes.input.request import ToolRequest
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

# "a.py:3:1: " or "a.ts(3,1): "
_PLACE = (
    r"(?P<path>(?:[A-Za-z]:)?[^\s:(]{1,500})[:(](?P<line>\d{1,9})(?:[:,](?P<column>\d{1,9}))?\)?(?::| -) "
)
# "error: ", "error TS2304: ", "error[E0308]: " or "F401 "
_VERDICT = r"(?:(?P<level>error|warning|note|info)(?:: | ?(?=\[?[A-Z]+\d+\]?: ))|(?=[A-Z]{1,5}\d{3,4} ))"
_LINE = re.compile(rf"{_PLACE}{_VERDICT}(?P<message>.+)")


def checks_code(request: ToolRequest) -> bool:
    return request.tool_says("lint", "check", "diagnostics", "problems", "errors", "build", "compile")


def read(sample: Sample) -> Reading | None:
    if not _LINE.match(sample.text):
        return None
    found = [match for match in map(_LINE.fullmatch, sample.lines) if match]
    if len(found) < len(sample.lines):
        return None
    groups = groupby(found, lambda match: match["path"])
    files = [FileFindings(path, [_finding(match) for match in group]) for path, group in groups]
    return Reading(GenericCard([FindingsBlock(files)]), PARSED | hinted_if(checks_code(sample.request)))


def _finding(match: re.Match[str]) -> Finding:
    column = int(match["column"]) if match["column"] else None
    level = LEVEL_OF.get((match["level"] or "").upper())
    message = f"note: {match['message']}" if match["level"] == "note" else match["message"]
    return Finding(message=message, line=int(match["line"]), column=column, level=level)


SHAPE = TextShape(
    name="finding_lines",
    find=runs_of(re.sub(r"\(\?P<\w+>", "(?:", _PLACE + _VERDICT)),
    read=read,
    # A compiler prints the line that it means under each finding.
    continuation=None,
    takes=[Example("a.ts(3,1): error TS2304: no tin\nFound 1 problem."), Example("a.py:3:1: F401 unused")],
    leaves=[
        Example("a.py:3: error = 1\nb.py:9: error = 2"),
        Example("a.log:3: error: no tin\nb.log:9: error: no lid", "search_code", {"query": "error"}),
    ],
)
