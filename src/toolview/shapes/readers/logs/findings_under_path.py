"""A path, and under it lines such as "  3:1  warning  Unexpected console  no-console"."""

import re

from toolview.cards import FileFindings, Finding, FindingsBlock, GenericCard
from toolview.cards.log_levels import LEVEL_OF
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, matches_of

_FINDING = re.compile(r" +(\d{1,9}):(\d{1,9}) +(error|warning) +(\S.*+)")
_FILE = re.compile(rf"^\S.*+(?:\n{_FINDING.pattern})++", re.MULTILINE)


def read(sample: Sample) -> Reading | None:
    if not _FILE.fullmatch(sample.text.rstrip("\n")):
        return None
    path, _, lines = sample.text.partition("\n")
    found = [
        Finding(message=message, line=int(line), column=int(column), level=LEVEL_OF[level.upper()])
        for line, column, level, message in _FINDING.findall(lines)
    ]
    return Reading(GenericCard([FindingsBlock([FileFindings(path, found)])]), PARSED)


SHAPE = TextShape(
    name="findings_under_path",
    find=matches_of(_FILE),
    read=read,
    takes=[Example("/a.js\n  1:2  error  'tin' is not defined\n\n1 problem")],
    leaves=[Example("Monday\n  9:30  brewing  Sencha")],
)
