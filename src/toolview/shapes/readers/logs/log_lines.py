"""Console, network and server logs."""

import re

from toolview.cards import Card, GenericCard, LogBlock, log_levels
from toolview.shapes.input.sample import Sample

ENTRY = rf"(?![ \t{{\"]|\[\s*+[{{\"])(?:{log_levels.LEVEL}|{log_levels.REQUEST})"
"""The start of a line that states a level or a request, and is not JSON."""
CONTINUATION = rf"[ \t]|{log_levels.THROWN}|Traceback "

_ENTRY = re.compile(ENTRY)
_CONTINUATION = re.compile(CONTINUATION)
# "[error] …" or "3. [GET] …" is a log even alone, where "ERROR: no such table" is not.
_BRACKETED = re.compile(r"(?:\S{1,20} )?\[[A-Za-z]{3,8}\] |reqid=")


def log(sample: Sample) -> Card | None:
    if not _ENTRY.match(sample.text) or "\x1b" in sample.text:
        return None
    lines = sample.lines
    entries = sum(_ENTRY.match(line) is not None for line in lines)
    if not all(_ENTRY.match(line) or _CONTINUATION.match(line) for line in lines):
        return None
    is_a_log = entries > 1 or (sample.is_segment and _BRACKETED.match(sample.text))
    return GenericCard([LogBlock("\n".join(lines))]) if is_a_log else None
