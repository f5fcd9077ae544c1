"""The hits of a search in files: as grep prints them, as records, or as a map from path to snippets."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from toolview.cards import Card, FileMatches, Match, SearchCard
from toolview.core import exact_json
from toolview.core.record_keys import find_key, without_keys
from toolview.formats import ripgrep_lines
from toolview.formats.json_values import Record, are_records
from toolview.formats.languages import language_of
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

_PATH = r"(?:[A-Za-z]:)?(?=[^\s:]{0,500}?[./\\][\w-]*[A-Za-z])[^\s:]{1,500}"
_ICON = r"(?:[^\w\s./~\\-]{1,2} |- )?"
LINE = rf"{_ICON}{_PATH}(?::[1-9]\d{{0,11}}(?::| - )|-[1-9]\d{{0,11}}-)"
"""The start of "src/a.py:12:text", of a context line "src/a.py-11-text", or of "📄 src/a.py:12 - text"."""

_LINE = re.compile(LINE)
_DECORATED = re.compile(rf"^{_ICON}({_PATH}:\d{{1,12}})(?: - |:)")
# "db.internal:5432 - primary"
_HOST_AND_PORT = re.compile(r"[\w.-]{1,200}:\d{2,5} - ")
_HEADING = re.compile(rf"({_PATH}):?")
# "  >  21:text" for a match, and "...  20:text" for a line beside it
_SNIPPET_LINE = re.compile(r"\s*(>|\.\.\.)?\s*(?:Line )?([1-9]\d{0,11}):(.*)")
_PATH_KEYS = ("file", "path", "filepath", "filename", "relativepath")
_NUMBER_KEYS = ("linenumber", "line", "lineno", "linenum")
_TEXT_KEYS = ("text", "linetext", "linecontent", "content", "line", "match", "snippet", "preview")
_PATTERN_KEYS = ("pattern", "query", "regex", "substringpattern", "searchtext", "search")


def as_lines(sample: Sample) -> Card | None:
    if not _LINE.match(sample.text) or not _searches(sample):
        return None
    if _HOST_AND_PORT.match(sample.text) and language_of(sample.text.partition(":")[0]) is None:
        return None
    lines = [_DECORATED.sub(r"\1:", line) for line in sample.lines]
    if not all(line == "--" or _LINE.match(line) for line in lines):
        return None
    files = ripgrep_lines.of_many_files(lines, numbered=True)
    return _card(sample, files) if files else None


def under_headings(sample: Sample) -> Card | None:
    """Read a path on a line of its own, with its numbered lines under it."""
    if not _searches(sample) or not _HEADING.fullmatch(sample.text[:600].partition("\n")[0]):
        return None
    files = []
    for group in sample.text.strip("\n").split("\n\n"):
        heading, *lines = group.split("\n")
        path = _HEADING.fullmatch(heading)
        found = (
            ripgrep_lines.of_one_file([line.lstrip() for line in lines], path[1], numbered=True)
            if path
            else None
        )
        if not found or not lines:
            return None
        files += found
    return _card(sample, files)


def as_records(layer: Enveloped) -> Card | None:
    """Read `{file, line, text}` records, or `{file, matches}` records that each hold some."""
    if not _searches(layer.sample) or not are_records(layer.value):
        return None
    hits: list[tuple[str, Match]] = []
    for record in layer.value:
        path_key = find_key(record, _PATH_KEYS)
        if path_key is None:
            return None
        rest = without_keys(record, path_key)
        inner = rest["matches"] if list(rest) == ["matches"] and are_records(rest["matches"]) else [rest]
        for fields in inner:
            if (match := _match(fields)) is None:
                return None
            hits.append((record[path_key], match))
    files = [
        FileMatches(path, [match for _, match in group]) for path, group in groupby(hits, lambda hit: hit[0])
    ]
    return _card(layer.sample, files)


def _match(record: Record) -> Match | None:
    number_key, text_key = find_key(record, _NUMBER_KEYS, exact_json.as_count), find_key(record, _TEXT_KEYS)
    if number_key is None or text_key is None or "\n" in record[text_key].rstrip("\n"):
        return None
    fields = without_keys(record, number_key, text_key)
    return Match(line_number=int(record[number_key]), line=record[text_key].rstrip("\n"), fields=fields)


def by_path(layer: Enveloped) -> Card | None:
    """Read a map from each path to its snippets of numbered lines."""
    value = layer.value
    if not isinstance(value, dict) or not value or not _searches(layer.sample):
        return None
    files = []
    for path, snippets in value.items():
        matches = (
            _snippet_lines(snippets) if isinstance(snippets, list) and _HEADING.fullmatch(path) else None
        )
        if not matches:
            return None
        files.append(FileMatches(path, matches))
    return _card(layer.sample, files)


def _snippet_lines(snippets: Iterable[Any]) -> list[Match] | None:
    matches = []
    for line in (line for snippet in snippets for line in str(snippet).rstrip("\n").split("\n")):
        found = _SNIPPET_LINE.fullmatch(line)
        if found is None:
            return None
        matches.append(Match(line_number=int(found[2]), line=found[3], context=found[1] == "..."))
    return matches


def _searches(sample: Sample) -> bool:
    return sample.tool_says("search", "grep", "find", "rg", "ripgrep") or bool(
        sample.argument("pattern", "regex")
    )


def _card(sample: Sample, files: list[FileMatches]) -> SearchCard:
    shown = sum(not match.context for file in files for match in file.matches)
    total = shown if sample.opens and sample.closes else None
    return SearchCard(
        shape="matches", files=files, truncated=False, total=total, title=sample.argument(*_PATTERN_KEYS)
    )
