"""Path lists and directory listings."""

import re
from collections.abc import Iterator
from typing import Literal

import msgspec

from toolview.cards import Card, SearchCard
from toolview.formats.search import NO_FILES, NO_MATCHES
from toolview.shapes.sample import Sample

_ENTRY = re.compile(r"\[(DIR|FILE)\] (.+)")
_SIZE = re.compile(r" (\d+(?:\.\d+)? [KMGT]?B)$")
_TOTALS = re.compile(r"Total: \d+ files, \d+ directories\nCombined size: .*")
_ABSOLUTE = re.compile(r"(?:/|~/|[A-Za-z]:\\)[^\s/*][^\t:*?\"<>|]{0,1000}")
_RELATIVE = re.compile(r"(?=.{0,300}[./])(?!\.{3})[\w.@+-][\w.@+/\\-]{0,300}(?<!\.)")


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    type: Literal["file", "directory"]
    children: "list[_Entry]" = []


def _paths(paths: list[str], title: str | None = None, details: list[str] | None = None) -> SearchCard:
    return SearchCard(
        shape="paths", paths=paths, truncated=False, total=len(paths), title=title, details=details
    )


def listing(sample: Sample) -> Card | None:
    """`[DIR] name` and `[FILE] name` lines, perhaps with sizes and totals. Folders get a slash."""
    body, _, totals = sample.text.partition("\n\n")
    if not body.startswith("[") or (totals and not _TOTALS.fullmatch(totals)):
        return None
    paths, sizes = [], []
    for line in body.removesuffix("\n").split("\n"):
        if (entry := _ENTRY.fullmatch(line)) is None:
            return None
        size = _SIZE.search(entry[2][-30:]) if totals else None
        name = entry[2].removesuffix(size[0] if size else "").rstrip()
        paths.append(name + "/" * (entry[1] == "DIR"))
        sizes.append(size[1] if size else "")
    return _paths(paths, details=sizes if totals else None)


def tree(sample: Sample) -> Card | None:
    """Nested `{name, type, children}` entries, or `{dirs, files}`."""
    value = sample.value
    try:
        if isinstance(value, dict) and value.keys() == {"dirs", "files"}:
            folders, files = (msgspec.convert(value[key], list[str]) for key in ("dirs", "files"))
            return _paths([folder.rstrip("/") + "/" for folder in folders] + files)
        entries = msgspec.convert(value, list[_Entry])
    except ValueError:
        return None
    return _paths(list(_walk(entries, ""))) if entries else None


def _walk(entries: list[_Entry], folder: str) -> Iterator[str]:
    for entry in entries:
        path = folder + entry.name + "/" * (entry.type == "directory")
        yield path
        yield from _walk(entry.children, path)


def path_list(sample: Sample) -> Card | None:
    """One path a line. Relative paths, and a single one, count only from a tool that finds or lists files."""
    finds_files = sample.tool_says("search", "find", "list", "ls", "glob") and sample.tool_says(
        "file", "files", "directory", "directories", "dir", "paths", "ls", "glob"
    )
    if sample.text in (NO_MATCHES, NO_FILES):
        return _paths([]) if finds_files else None
    lines = sample.lines
    title = lines[0][:-1] if lines[1:] and lines[0].endswith(":") and len(lines[0]) < 80 else None
    lines = lines[1:] if title else lines
    if not finds_files:
        is_list = len(lines) > 1 and all(" " not in line and _ABSOLUTE.fullmatch(line) for line in lines)
    else:
        is_list = bool(lines) and all(
            _ABSOLUTE.fullmatch(line) or _RELATIVE.fullmatch(line) for line in lines
        )
    return _paths(lines, title) if is_list else None
