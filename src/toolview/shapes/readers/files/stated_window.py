"""A window of a file whose place the text itself states, in a header or a footer."""

import re

from msgspec import structs

from toolview.cards import Card, CodeBlock, Cut, GenericCard, ReadCard, TextBlock
from toolview.core import explaining
from toolview.core.text import split_lines
from toolview.formats import read_output
from toolview.formats.languages import language_of
from toolview.shapes.claims.line_numbers import numbered_from
from toolview.shapes.evidence import STATED
from toolview.shapes.input.sample import Sample
from toolview.shapes.shape import Example, Reading, TextShape

_N = r"(\d[\d,]{0,14})"
# "[Reading 10 lines from line 40 (total: 120 lines, 70 remaining)]"
_IN_BRACKETS = r"\[(?=.*\b[Ll]ines?\b)(?=.*\d).{1,300}\]"
_LINES = r"\(?[Ll]ines \d+ ?(?:-|–|to) ?\d+"
# That, "Showing lines 5-9 of 80 in a.py" or "Lines 5-9 of 80:"
_HEADER = re.compile(
    rf"({_IN_BRACKETS}|(?:Showing |Reading |File: .{{1,200}}?){_LINES}.{{0,200}}"
    rf"|{_LINES}(?:.{{0,200}}[:)]| of \d+)?)"
    r"\r?\n(?:\r?\n)?"
)
_STATEMENT = re.compile(_IN_BRACKETS)
_RANGE = re.compile(rf"\blines {_N} ?(?:-|–|to) ?{_N}", re.IGNORECASE)
_COUNT = re.compile(rf"\b(?:reading|showing)(?: the)?(?: first| last)? {_N} lines?", re.IGNORECASE)
# "total: 90" or "lines 5-9 of 90", but not "of 90 bytes" or "chunk 2 of 7"
_TOTAL = re.compile(
    rf"(?:\btotal(?: lines)?:? |(?:\blines [\d,]+ ?(?:-|–|to) ?[\d,]+|\d lines?)\)? (?:out )?of ){_N}"
    r"(?![\d,]| ?(?:bytes|char|tokens|[KM]B))",
    re.IGNORECASE,
)
_REMAINING = re.compile(rf"{_N} (?:lines? )?remaining", re.IGNORECASE)
_FROM_THE_START = re.compile(r"from (?:the )?(?:start|beginning)|\bfirst \d", re.IGNORECASE)
# "    12\tcode", "12→code", "12 | code" or "12: code"
_NUMBERED = re.compile(r" *(\d{1,12})(?:\t|→| ?\| ?|: |:$|$)(.*)")


def read(sample: Sample) -> Reading | None:
    path = sample.request.path
    card = as_stated(path, sample.text, closes=sample.closes) if path and sample.opens else None
    return Reading(card, STATED, is_verbatim=True) if card else None


def as_stated(path: str, text: str, *, closes: bool = True) -> Card | None:
    """Read lines whose header or footer says which they are."""
    if header := _HEADER.match(text):
        return _stated_by(header[1], path, text[header.end() :], closes)
    body, _, footer = text.rstrip("\n").rpartition("\n\n")
    if body and _STATEMENT.fullmatch(footer):
        return _stated_by(footer, path, body, closes)
    # With no blank line before it, a footer may be the file's own last line, unless its figures add up.
    body, _, footer = text.rstrip("\n").rpartition("\n")
    card = _stated_by(footer, path, body, closes) if body and _STATEMENT.fullmatch(footer) else None
    return card if isinstance(card, ReadCard) else None


def _stated_by(header: str, path: str, body: str, closes: bool) -> Card | None:
    """Number the lines only if the stated figures add up."""
    total = _figure(_TOTAL, header)
    start, count = _place(header, total)
    if count is None:
        return None
    lines = split_lines(body)
    # A blank last line cannot be told from a last newline.
    if len(lines) == count - 1 and body.endswith("\n"):
        lines.append("")
    fits = len(lines) == count or (not closes and len(lines) < count)
    if start and start >= 1 and fits and (total is None or start + count - 1 <= total):
        own_numbers = already_numbered(path, lines)
        if own_numbers and own_numbers.offset == start:
            lines = [line.text for line in own_numbers.lines]
        explaining.note(f"The line numbers rest on the line {header!r}.")
        return structs.replace(numbered_from(path, lines, start, total), note=header)
    explaining.note(f"The lines have no numbers, since {header!r} does not add up to a first line.")
    cuts = [Cut("tool", count, total, unit="lines")] if total is None or count < total else []
    return GenericCard([TextBlock(header, quiet=True), CodeBlock(body, language_of(path), path)], cuts=cuts)


def _place(header: str, total: int | None) -> tuple[int | None, int | None]:
    """Work out the first line and the count. "From line 40" may count from 0, so it is not relied on."""
    if stated := _RANGE.search(header):
        first, last = (int(figure.replace(",", "")) for figure in stated.groups())
        return first, last - first + 1
    count, remaining = _figure(_COUNT, header), _figure(_REMAINING, header)
    if _FROM_THE_START.search(header):
        return 1, count
    if " last " in header:
        remaining = 0
    if count is None or total is None or remaining is None:
        return None, count
    return total - remaining - count + 1, count


def _figure(pattern: re.Pattern[str], header: str) -> int | None:
    found = pattern.search(header)
    return int(found[1].replace(",", "")) if found else None


def already_numbered(path: str, lines: list[str]) -> ReadCard | None:
    """Read lines that each start with the next number."""
    if (
        len(lines) < 2
        or not _NUMBERED.fullmatch(lines[0])
        or language_of(path) == "csv"
        or path.endswith(".tsv")
    ):
        return None
    found = [match for match in map(_NUMBERED.fullmatch, lines) if match]
    start = int(found[0][1])
    if start < 1 or [int(match[1]) for match in found] != list(range(start, start + len(lines))):
        return None
    texts = [match[2] for match in found]
    return read_output.with_short_lines(numbered_from(path, texts, start, None)) if any(texts) else None


SHAPE = TextShape(
    name="stated_window",
    read=read,
    takes=[Example("Lines 5-6 of 90:\nx = 1\ny = 2", "edit", {"path": "a.py"})],
    leaves=[Example("Lines 10-11 need work\nx = 1\ny = 2", "read_file", {"path": "a.md"})],
)
