"""A glob as a model writes it, put the way that ripgrep reads one."""

import os
import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wcmatch import glob as wcglob

from toolview.tools.result import ToolError
from toolview.tools.workspace import Root

_AS_RIPGREP = wcglob.GLOBSTAR | wcglob.BRACE | wcglob.DOTGLOB | wcglob.FORCEUNIX


class Include(NamedTuple):
    options: list[str]
    keeps: Callable[[bytes], bool] = bool
    """What the options cannot say of a path that ripgrep gives."""


def from_root(pattern: str, root: Root, base: Path) -> str:
    """Spell a pattern with no `.` or `..`. To ripgrep, a leading slash means the root."""
    if pattern.startswith("!"):
        return "!" + from_root(pattern[1:], root, base)
    if os.sep != "/" and os.path.isabs(pattern):
        pattern = pattern.replace(os.sep, "/")
    for folder in (base, Path(root).absolute()):
        start = folder.as_posix().rstrip("/") + "/"
        if pattern.startswith(start):
            return _normal("./" + pattern.removeprefix(start), pattern, base)
    if os.path.isabs(pattern) and not _could_start_at(base, pattern):
        raise _outside(pattern, base)
    return _normal(pattern, pattern, base)


def _could_start_at(base: Path, pattern: str) -> bool:
    first = pattern.lstrip("/").partition("/")[0]
    return wcglob.is_magic(first, flags=_AS_RIPGREP) or (first != ".." and os.path.lexists(base / first))


def _normal(pattern: str, given: str, base: Path) -> str:
    if {".", ".."}.isdisjoint(pattern.split("/")) and "//" not in pattern:
        return pattern
    normal = posixpath.normpath(pattern.lstrip("/"))
    if normal.partition("/")[0] == "..":
        raise _outside(given, base)
    return "/" + normal


def _outside(pattern: str, base: Path) -> ToolError:
    return ToolError(f'cannot search "{pattern}": it is outside {base}')


def only(pattern: str) -> Include:
    """Narrow a search to a glob. ripgrep's `--glob` would also widen it, to hidden and ignored files."""
    if pattern.startswith("!"):
        return Include([f"--glob={pattern}"])
    folder, _, name = pattern.rpartition("/")
    if folder.count("{") != folder.count("}") or name == "**":
        name = "*"
    # A type obeys the ignore files. It sees only a file's name, and has no way to hold a colon.
    options = [f"--type-add=included:{name.replace(':', '?')}", "--type=included"]
    if not name.startswith("."):
        options.append("--glob=!.*")
    if "/" not in pattern:
        return Include(options)
    matcher = wcglob.compile(os.fsencode(pattern.lstrip("/")), flags=_AS_RIPGREP)
    return Include(options, lambda file: matcher.match(file.removeprefix(b"./")))
