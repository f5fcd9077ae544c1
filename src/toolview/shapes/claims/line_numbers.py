"""The numbers of a file's lines. They are given only where it is known which line comes first."""

import re

from toolview.cards import CodeBlock, Cut, GenericCard, Line, ReadCard
from toolview.core import explaining
from toolview.core.record_keys import normalize_key
from toolview.core.text import split_lines
from toolview.formats.languages import language_of
from toolview.shapes import vocabulary
from toolview.shapes.input.request import ToolRequest

_UNDERSTOOD = (*vocabulary.PATH, *vocabulary.PATHS, *vocabulary.FILE_PLACE, *vocabulary.FIRST_FEW_LINES)

# "a.py#L10-L20" or "a.py:10"
_WINDOW_IN_A_PATH = re.compile(r"(?:#L|:)\d[\dL:,+-]*$")


def numbered_from(path: str, lines: list[str], start: int, total: int | None) -> ReadCard:
    """Number lines from `start`. Raises ValueError if they cannot lie there."""
    shown = [Line(number, text) for number, text in enumerate(lines, start)]
    is_partial = start > 1 or (total is not None and len(lines) < total)
    cuts = [Cut("tool", len(lines), total, unit="lines")] if is_partial else []
    return ReadCard(path, start, shown, total, language_of(path), cuts=cuts)


def numbered_as_whole(path: str, text: str) -> ReadCard:
    lines = split_lines(text)
    return numbered_from(path, lines, 1, len(lines))


def unnumbered(path: str, text: str) -> GenericCard:
    return GenericCard([CodeBlock(text, language_of(path), path)])


def window_argument(request: ToolRequest) -> str | None:
    """Find an argument that may have moved the window: any that is set, and is not understood."""
    return next((key for key, value in request.args.items() if value and _may_move(key, value)), None)


def _may_move(key: str, value: object) -> bool:
    name = normalize_key(key)
    if name in vocabulary.PATH:
        return _WINDOW_IN_A_PATH.search(str(value)[-100:]) is not None
    if name == "encoding":
        # The lines of such a text are not the file's.
        return value in ("base64", "hex")
    return name not in _UNDERSTOOD


def as_asked(request: ToolRequest, path: str, text: str, *, closes: bool = True) -> ReadCard | GenericCard:
    """Give a file's text, which says nothing of its own place, with the numbers that the call vouches for."""
    lines = split_lines(text)
    if argument := window_argument(request):
        explaining.note(f"The lines have no numbers, since the argument {argument} may have moved them.")
        card = unnumbered(path, text)
        is_full_tail = len(lines) >= (request.count("tail") or len(lines) + 2) - 1
        return card.with_cut(Cut("tool", len(lines), unit="lines")) if is_full_tail else card
    explaining.note("The line numbers rest on a call that has no argument which could move them.")
    head = request.count(*vocabulary.FIRST_FEW_LINES)
    if not head and closes:
        return numbered_as_whole(path, text)
    window = numbered_from(path, lines, 1, None)
    # A blank last line cannot be told from a last newline.
    is_full = head and len(lines) >= head - 1
    return window.with_cut(Cut("tool", len(lines), unit="lines")) if is_full else window
