"""A window of a file whose place the text itself states: in a header, or by numbering its lines."""

import re

from msgspec import structs

from toolview.cards import Card, CodeBlock, Cut, GenericCard, Line, ReadCard, TextBlock
from toolview.core.text import file_name_of, split_lines
from toolview.formats import read_output
from toolview.formats.languages import language_of

_N = r"(\d[\d,]{0,14})"
# "[Reading 10 lines from line 40 (total: 120 lines, 70 remaining)]"
_IN_BRACKETS = r"\[(?=.*\blines?\b)(?=.*\d).{1,300}\]"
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
_TOTAL = re.compile(rf"(?:\btotal(?: lines)?:? |\bof ){_N}", re.IGNORECASE)
_REMAINING = re.compile(rf"{_N} (?:lines? )?remaining", re.IGNORECASE)
_FROM_THE_START = re.compile(r"from (?:the )?(?:start|beginning)|\bfirst \d", re.IGNORECASE)
# "    12\tcode", "12→code", "12 | code" or "12: code"
_NUMBERED = re.compile(r" *(\d{1,12})(?:\t|→| ?\| ?|: |:$|$)(.*)")
# A last line such as "[truncated after 2000 lines]", "... 40 more lines" or "File truncated at 50 KB."
_FOOTER = re.compile(
    r"(?:\.{3}|…|[\[(<]).{0,200}?(?:truncated|more lines|lines? remaining|\d.{0,30}omitted)"
    r"|(?:file|content|output) (?:was |is )?truncated",
    re.IGNORECASE,
)
# The start of a first line that announces a file: "=== a.py", "File: a.py", "Successfully read a.py"
_ANNOUNCES = re.compile(
    r"-{3}|={2}|<\w+[ >]|File(?: ?name| path)?: |Path: |Contents? of |Here|(?:Successfully )?read(?:ing)? ",
    re.IGNORECASE,
)


def numbered_from(path: str, lines: list[str], start: int, total: int | None) -> ReadCard:
    """Number lines from `start`. Raises ValueError if they cannot lie there."""
    shown = [Line(number, text) for number, text in enumerate(lines, start)]
    is_partial = start > 1 or (total is not None and len(lines) < total)
    cuts = [Cut("tool", len(lines), total, unit="lines")] if is_partial else []
    return ReadCard(path, start, shown, total, language_of(path), cuts=cuts)


def as_stated(path: str, text: str, *, closes: bool = True) -> Card | None:
    """Read lines whose header or footer says which they are."""
    if header := _HEADER.match(text):
        return _stated_by(header[1], path, text[header.end() :], closes)
    body, _, footer = text.rstrip("\n").rpartition("\n\n")
    return _stated_by(footer, path, body, closes) if body and _STATEMENT.fullmatch(footer) else None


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
        lines = (
            [line.text for line in own_numbers.lines]
            if own_numbers and own_numbers.offset == start
            else lines
        )
        return structs.replace(numbered_from(path, lines, start, total), note=header)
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


def has_a_heading(path: str, text: str) -> bool:
    """Say whether the first line is likely the tool's and not the file's."""
    first = text[:1000].partition("\n")[0]
    return file_name_of(path) in first and (first.endswith(":") or _ANNOUNCES.match(first) is not None)


def has_a_footer(text: str) -> bool:
    """Say whether the last line is the tool's remark that the file goes on."""
    return _FOOTER.match(text[-1000:].rstrip("\n").rpartition("\n")[2]) is not None
