"""File tools stay inside their root, symlinks included."""

import os
import stat
from pathlib import Path

from toolview.tools.result import ToolError

Root = str | os.PathLike[str]

_SNIFFED_BYTES = 8192


def resolve_inside(root: Root, path: str, verb: str) -> tuple[Path, Path]:
    """Give the real root, and the real path of a file or folder in it."""
    base = Path(os.path.realpath(root))
    likely = Path(os.path.realpath(base / path))
    # This comes first, so that an error never tells whether a file outside exists.
    _require_inside(base, likely, path, verb)
    try:
        # Only a strict resolution can be trusted: the other leaves the links after a loop unresolved.
        target = Path(os.path.realpath(base / path, strict=True))
        mode = target.stat().st_mode
    except FileNotFoundError:
        raise ToolError(f'cannot {verb} "{likely}": not found') from None
    except OSError as error:
        raise ToolError(f'cannot {verb} "{path}": {error.strerror}') from None
    _require_inside(base, target, path, verb)
    if not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)):
        raise ToolError(f'cannot {verb} "{target}": it is not a regular file')
    return base, target


def _require_inside(base: Path, target: Path, path: str, verb: str) -> None:
    if not target.is_relative_to(base):
        raise ToolError(f'cannot {verb} "{path}": it is outside {base}')


def text_encoding(file: Path, verb: str) -> str:
    """Tell a file's encoding by its byte order mark. A NUL near the start makes any other file binary."""
    try:
        with file.open("rb") as stream:
            start = stream.read(_SNIFFED_BYTES)
    except OSError as error:
        raise ToolError(f'cannot {verb} "{file}": {error.strerror}') from None
    if start.startswith((b"\xff\xfe", b"\xfe\xff")):
        return "utf-16"
    if b"\0" in start:
        raise ToolError(f'cannot {verb} "{file}": it is a binary file')
    return "utf-8-sig"


def printable(path: bytes | Path) -> str:
    return os.fsencode(path).decode(errors="replace")
