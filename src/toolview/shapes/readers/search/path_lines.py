"""Path lists and directory listings."""

import re
from collections.abc import Iterator
from typing import Literal

import msgspec
from msgspec import structs

from toolview.cards import Card, SearchCard
from toolview.formats.search_output import NO_FILES, NO_MATCHES
from toolview.shapes.input.envelopes import Enveloped
from toolview.shapes.input.sample import Sample

_ENTRY = re.compile(r"\[(DIR|FILE)\] (.+)")
_SIZE = re.compile(r" (\d+(?:\.\d+)? [KMGT]?B)$")
_TOTALS = re.compile(r"Total: \d+ files, \d+ directories\nCombined size: .*")
_ABSOLUTE = re.compile(r"(?:/|~/|[A-Za-z]:\\)[^\s/*][^\t:*?\"<>|]{0,1000}")
_RELATIVE = re.compile(r"(?=.{0,300}[./])(?!\.{3})[\w.@+-][\w.@+/\\-]{0,300}(?<!\.)")
_LONGEST_HEADING = 80


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    type: Literal["file", "directory"]
    children: "list[_Entry]" = []


def _paths(
    sample: Sample, paths: list[str], title: str | None = None, details: list[str] | None = None
) -> Card:
    total = len(paths) if sample.opens and sample.closes else None
    return SearchCard(shape="paths", paths=paths, truncated=False, total=total, title=title, details=details)


def listing(sample: Sample) -> Card | None:
    """Read `[DIR] name` and `[FILE] name` lines, perhaps with sizes and totals. Folders get a slash."""
    if not _ENTRY.match(sample.text):
        return None
    body, _, totals = sample.text.partition("\n\n")
    if totals and not _TOTALS.fullmatch(totals):
        return None
    paths, sizes = [], []
    for line in body.removesuffix("\n").split("\n"):
        if (entry := _ENTRY.fullmatch(line)) is None:
            return None
        size = _SIZE.search(entry[2][-30:]) if totals else None
        name = entry[2].removesuffix(size[0] if size else "").rstrip()
        paths.append(f"{name}/" if entry[1] == "DIR" else name)
        sizes.append(size[1] if size else "")
    if not totals:
        return _paths(sample, paths)
    fields = dict(line.split(": ", 1) for line in totals.split("\n"))
    return structs.replace(_paths(sample, paths, details=sizes), fields=fields)


def tree(layer: Enveloped) -> Card | None:
    """Read nested `{name, type, children}` entries, or `{dirs, files}`."""
    value = layer.value
    try:
        if isinstance(value, dict) and value.keys() == {"dirs", "files"}:
            folders, files = (msgspec.convert(value[key], list[str]) for key in ("dirs", "files"))
            return _paths(layer.sample, [folder.rstrip("/") + "/" for folder in folders] + files)
        entries = msgspec.convert(value, list[_Entry])
    except ValueError:
        return None
    return _paths(layer.sample, list(_walk(entries, ""))) if entries else None


def _walk(entries: list[_Entry], folder: str) -> Iterator[str]:
    for entry in entries:
        path = folder + entry.name
        if entry.type == "directory":
            path += "/"
        yield path
        yield from _walk(entry.children, path)


def path_list(sample: Sample) -> Card | None:
    """Read one path a line, perhaps under a heading."""
    if sample.text in (NO_MATCHES, NO_FILES):
        return _paths(sample, []) if _finds_files(sample) else None
    lines, title = sample.lines, None
    # A heading with a number may say that there are more, so it is left to be read as words.
    if (
        len(lines) > 1
        and lines[0].endswith(":")
        and len(lines[0]) < _LONGEST_HEADING
        and not re.search(r"\d", lines[0])
    ):
        title, lines = lines[0][:-1], lines[1:]
    return _paths(sample, lines, title) if _are_paths(sample, lines) else None


def as_strings(layer: Enveloped) -> Card | None:
    """Read a JSON list of paths."""
    value = layer.value
    is_strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
    if not is_strings:
        return None
    # In a list, unlike in lines of text, a space does not hint at a sentence.
    names = [item.replace(" ", "_") for item in value] if _finds_files(layer.sample) else value
    return _paths(layer.sample, value) if _are_paths(layer.sample, names) else None


def _are_paths(sample: Sample, lines: list[str]) -> bool:
    """Say whether each line is a path. A relative or lone one counts only from a tool that finds files."""
    if _finds_files(sample):
        return bool(lines) and all(_ABSOLUTE.fullmatch(line) or _RELATIVE.fullmatch(line) for line in lines)
    return len(lines) > 1 and all(" " not in line and _ABSOLUTE.fullmatch(line) for line in lines)


def _finds_files(sample: Sample) -> bool:
    things = ("file", "files", "directory", "directories", "dir", "paths", "ls", "glob")
    return sample.tool_says("search", "find", "list", "ls", "glob") and sample.tool_says(*things)
