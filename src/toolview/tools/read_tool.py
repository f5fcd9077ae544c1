"""read: a window of a text file, in constant memory."""

from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from toolview.cards import Line, ReadCard
from toolview.formats import read_output as read_format
from toolview.formats.languages import language_of
from toolview.tools import cancelling
from toolview.tools.caps import DEFAULT_CAPS, Caps
from toolview.tools.result import ToolError, ToolResult, require_text
from toolview.tools.workspace import Root, printable, resolve_inside, text_encoding

_CHUNK = 1 << 20


def read(
    file_path: str, offset: int = 1, limit: int | None = None, *, root: Root = ".", caps: Caps = DEFAULT_CAPS
) -> ToolResult:
    """Read a text file. Lines come numbered, and a footer says where to continue."""
    limit = caps.read_limit if limit is None else limit
    _check_window(offset, limit, caps)
    _, target = resolve_inside(root, require_text("file_path", file_path), "read")
    path = printable(target)
    if target.is_dir():
        raise ToolError(f'cannot read "{path}": it is a folder')
    with target.open(encoding=text_encoding(target, "read"), errors="replace", newline="\n") as file:
        lines = _lines(file, caps.read_max_line_length)
        skipped = sum(1 for _ in zip(range(offset - 1), lines, strict=False))
        window, capped = _fill_window(islice(lines, limit), offset, caps.read_max_bytes)
        total = skipped + len(window) + capped + _count_lines(file)
    if offset > max(total, 1):
        raise ToolError(f'offset {offset} is out of range for "{path}" ({total} lines)')
    card = ReadCard(path, offset, window, total, language_of(path))
    return ToolResult.of(read_format.write(card, capped=capped), card)


def _check_window(offset: object, limit: object, caps: Caps) -> None:
    if type(offset) is not int or offset < 1:
        raise ToolError("offset must be a positive integer")
    if type(limit) is not int or not 1 <= limit <= caps.read_limit:
        raise ToolError(f"limit must be an integer from 1 to {caps.read_limit}")


def _lines(file: TextIO, max_length: int) -> Iterator[str]:
    while start := file.readline(max_length + len("\r\n")):
        cancelling.check()
        end = start
        while end and not end.endswith("\n"):
            cancelling.check()
            end = file.readline(_CHUNK)
        line = start.removesuffix("\n").removesuffix("\r")
        if len(line) > max_length:
            line = f"{line[:max_length]}... (line truncated to {max_length} chars)"
        yield line


def _fill_window(lines: Iterator[str], offset: int, max_bytes: int) -> tuple[list[Line], bool]:
    """Give the window, and whether a further line was read that did not fit."""
    window: list[Line] = []
    size = -1
    for number, text in enumerate(lines, offset):
        size += len(text.encode()) + 1
        if size > max_bytes:
            return window, True
        window.append(Line(number, text))
    return window, False


def _count_lines(file: TextIO) -> int:
    count, last = 0, "\n"
    while chunk := file.read(_CHUNK):
        cancelling.check()
        count, last = count + chunk.count("\n"), chunk[-1]
    return count + (last != "\n")
