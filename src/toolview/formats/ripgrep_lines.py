"""ripgrep's plain output, in which the path and the line number may each be missing."""

import re

from toolview.cards import FileMatches, Match

_ONE_FILE = re.compile(r"([1-9]\d{0,11})([:-])(.*)")
_NUMBERED_PATH = re.compile(r"((?:[A-Za-z]:)?[^:]{1,1000}):[1-9]\d{0,11}:")
_BARE_PATH = re.compile(r"((?:[A-Za-z]:)?[^:\s]{0,1000}[./\\][^:\s]{1,300}):")
_CONTEXT_MARK = re.compile(r"-(?=\d+-)")


def of_one_file(lines: list[str], path: str, *, numbered: bool) -> list[FileMatches] | None:
    if not numbered:
        return [FileMatches(path, [Match(line=line) for line in lines])]
    matches = []
    for line in lines:
        if match := _numbered(line):
            matches.append(match)
        elif line != "--":
            return None
    return [FileMatches(path, matches)]


def of_many_files(lines: list[str], *, numbered: bool) -> list[FileMatches] | None:
    """Read lines that each start with a path. None unless every line is accounted for."""
    pattern = _NUMBERED_PATH if numbered else _BARE_PATH
    lines = [line for line in lines if line != "--"]
    paths = [found[1] if found else None for found in map(pattern.match, lines)]
    named = set(paths)
    files: list[FileMatches] = []
    for line, stated in zip(lines, paths, strict=True):
        # Context is tried first, since its text may hold what looks like `:12:`.
        path = _path_of_context(line, named) or stated
        if path is None:
            return None
        rest = line[len(path) + 1 :]
        match = _numbered(rest) if numbered else Match(line=rest)
        if match is None:
            return None
        if not files or files[-1].path != path:
            files.append(FileMatches(path, []))
        files[-1].matches.append(match)
    return files


def _path_of_context(line: str, named: set[str | None]) -> str | None:
    if "-" not in line:
        return None
    starts = (line[: mark.start()] for mark in _CONTEXT_MARK.finditer(line, 0, 1000))
    return next((start for start in starts if start in named), None)


def _numbered(line: str) -> Match | None:
    found = _ONE_FILE.fullmatch(line)
    return Match(line_number=int(found[1]), line=found[3], context=found[2] == "-") if found else None
