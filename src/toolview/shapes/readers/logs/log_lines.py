"""Console, network and server logs."""

import re

from toolview.cards import GenericCard, LogBlock, log_levels
from toolview.shapes.evidence import WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

# The start of a line that states a level or a request, and is not JSON.
_ENTRY = re.compile(rf"(?![ \t{{\"]|\[\s*+[{{\"])(?:{log_levels.LEVEL}|{log_levels.REQUEST})")
_ANY_ENTRY = re.compile(f"{log_levels.STAMP}|{_ENTRY.pattern}")
_CONTINUATION = re.compile(rf"[ \t]|{log_levels.THROWN}|Traceback ")
# "[error] …", "3. [GET] …" or "id=3 GET …" is a log even alone, where "ERROR: no such table" is not.
# Before a title in bold, such a word is a tag.
_SURE_ENTRY = re.compile(r"(?:\S{1,20} )?\[[A-Za-z]{3,8}\] (?!\*\*\w)|\w{1,10}=\d+ [A-Z]{3,7} ")

_JUDGED_CHARACTERS = 20_000


def read(sample: Sample) -> Reading | None:
    if not _ANY_ENTRY.match(sample.text) or "\x1b" in sample.text:
        return None
    if not any(map(_ENTRY.match, sample.text[:_JUDGED_CHARACTERS].split("\n"))):
        return None
    entries = 0
    for line in sample.lines:
        if _ENTRY.match(line):
            entries += 1
        elif not _CONTINUATION.match(line) and not log_levels.has_a_stamp(line):
            return None
    is_sure = _SURE_ENTRY.match(sample.text) or (
        log_levels.has_a_stamp(sample.text) and len(sample.lines) > 1
    )
    if not entries or (entries == 1 and not is_sure):
        return None
    return Reading(GenericCard([LogBlock("\n".join(sample.lines))]), WORDED)


SHAPE = TextShape(
    name="log_lines",
    find=runs_of(_ANY_ENTRY.pattern, among_them=_CONTINUATION.pattern),
    read=read,
    takes=[
        Example("10:00 INFO up\n10:01 ERROR down\n    at kettle.js:3"),
        Example("GET /a 200\nPOST /b 503"),
    ],
    leaves=[Example("ERROR: no such table")],
)
