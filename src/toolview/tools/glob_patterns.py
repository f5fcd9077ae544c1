"""A glob as a model writes it, put the way that ripgrep reads one."""

import os
import posixpath
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import bracex
from wcmatch import glob as wcglob

from toolview.tools.result import ToolError
from toolview.tools.workspace import Root

_AS_RIPGREP = wcglob.GLOBSTAR | wcglob.BRACE | wcglob.DOTGLOB | wcglob.FORCEUNIX
_MOST_ALTERNATIVES = 200


class Include(NamedTuple):
    options: list[str]
    keeps: Callable[[bytes], bool] = bool
    """What the options cannot say of a path that ripgrep gives."""


def from_root(pattern: str, root: Root, base: Path) -> list[str]:
    """Give a pattern's alternatives, each with no `.` or `..`. To ripgrep, a leading slash means the root."""
    if pattern.startswith("!"):
        return [f"!{each}" for each in from_root(pattern[1:], root, base)]
    try:
        alternatives = bracex.expand(pattern, keep_escapes=True, limit=_MOST_ALTERNATIVES)
    except bracex.ExpansionLimitException:
        raise ToolError(f'"{pattern}" has more than {_MOST_ALTERNATIVES} alternatives') from None
    return [_from_root(each, root, base) for each in alternatives if each]


def _from_root(pattern: str, root: Root, base: Path) -> str:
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


def only(patterns: list[str], start: str) -> Include:
    """Narrow a search to some globs. ripgrep's `--glob` would also widen it, to hidden and ignored files."""
    if all(pattern.startswith("!") for pattern in patterns):
        return Include([f"--glob={pattern}" for pattern in patterns])
    globs = [_Glob(pattern + "**" if pattern.endswith("/") else pattern) for pattern in patterns]
    # A type obeys the ignore files. It sees only a file's name, and has no way to hold a colon.
    options = [f"--type-add=included:{glob.name.replace(':', '?')}" for glob in globs]
    names_hidden = any(glob.hidden for glob in globs)
    options += ["--type=included", "--hidden" if names_hidden else "--glob=!.*"]

    def keeps(file: bytes) -> bool:
        path = os.fsdecode(file)
        return path == start or any(glob.matches(path, start) for glob in globs)

    return Include(options, keeps)


class _Glob:
    def __init__(self, pattern: str) -> None:
        parts = pattern.lstrip("/").split("/")
        self.name = "*" if parts[-1] == "**" else parts[-1]
        self.hidden = [part for part in parts if part.startswith(".")]
        anywhere = "" if "/" in pattern else "**/"
        self._matcher = wcglob.compile(anywhere + "/".join(parts), flags=_AS_RIPGREP)

    def matches(self, path: str, start: str) -> bool:
        """Say whether a path matches, and has nothing hidden in it that the glob does not name."""
        hidden = [part for part in path.removeprefix(start).split("/") if part.startswith(".")]
        is_named = all(wcglob.globmatch(part, self.hidden, flags=_AS_RIPGREP) for part in hidden)
        return is_named and self._matcher.match(path.removeprefix("./"))
