"""ripgrep's plain output, in which the path and the line number may each be missing."""

import re
from itertools import groupby

from toolview.cards import FileMatches, Match

_ONE_FILE = re.compile(r"([1-9]\d{0,11})([:-])(.*)")
_NUMBERED_PATH = re.compile(r"((?:[A-Za-z]:)?[^:]{1,1000}):[1-9]\d{0,11}:")
_BARE_PATH = re.compile(r"((?:[A-Za-z]:)?[^:\s]{0,1000}[./\\][^:\s]{1,300}):")
_CONTEXT_MARK = re.compile(r"-(?=\d+-)")


def of_one_file(lines: list[str], path: str, *, numbered: bool) -> list[FileMatches] | None:
    if not numbered:
        return [FileMatches(path, [Match(line=line) for line in lines])]
    matches = [_numbered(line) for line in lines if line != "--"]
    return [FileMatches(path, [match for match in matches if match])] if all(matches) else None


def of_many_files(lines: list[str], *, numbered: bool) -> list[FileMatches] | None:
    """Read lines that each start with a path. None unless every line is accounted for."""
    pattern = _NUMBERED_PATH if numbered else _BARE_PATH
    named = {found[1] for found in map(pattern.match, lines) if found}
    hits = [_hit(line, named, pattern, numbered) for line in lines if line != "--"]
    if not all(hits):
        return None
    by_path = groupby(filter(None, hits), key=lambda hit: hit[0])
    return [FileMatches(path, [match for _, match in group]) for path, group in by_path]


def _hit(line: str, named: set[str], pattern: re.Pattern[str], numbered: bool) -> tuple[str, Match] | None:
    """Read one line. Context is tried first, since its text may hold what looks like `:12:`."""
    context = (
        mark.start() for mark in _CONTEXT_MARK.finditer(line, 0, 1000) if line[: mark.start()] in named
    )
    found = pattern.match(line)
    end = next(context, found.end(1) if found else None)
    if end is None:
        return None
    match = _numbered(line[end + 1 :]) if numbered else Match(line=line[end + 1 :])
    return (line[:end], match) if match else None


def _numbered(line: str) -> Match | None:
    found = _ONE_FILE.fullmatch(line)
    return Match(line_number=int(found[1]), line=found[3], context=found[2] == "-") if found else None
