"""A window of a file whose place the text itself states: in a header, or by numbering its lines."""

import re

from msgspec import structs

from toolview.cards import Card, CodeBlock, Cut, GenericCard, Line, ReadCard, TextBlock
from toolview.core.text import split_lines
from toolview.formats.languages import language_of

_N = r"(\d[\d,]{0,14})"
# "[Reading 10 lines from line 40 (total: 120 lines, 70 remaining)]" or "Showing lines 5-9 of 80:"
_HEADER = re.compile(
    r"(\[(?=.*\blines?\b)(?=.*\d).{1,300}\]"
    r"|(?:Showing |Reading |File: .{1,200}?)?\(?[Ll]ines \d+ ?(?:-|–|to) ?\d+.{0,200})"
    r"\r?\n(?:\r?\n)?"
)
_RANGE = re.compile(rf"\blines {_N} ?(?:-|–|to) ?{_N}", re.IGNORECASE)
_COUNT = re.compile(rf"\b(?:reading|showing)(?: the)?(?: first| last)? {_N} lines?", re.IGNORECASE)
_TOTAL = re.compile(rf"(?:\btotal(?: lines)?:? |\bof ){_N}", re.IGNORECASE)
_REMAINING = re.compile(rf"{_N} (?:lines? )?remaining", re.IGNORECASE)
_FROM_THE_START = re.compile(r"from (?:the )?(?:start|beginning)|\bfirst \d", re.IGNORECASE)
# "    12\tcode", "12→code", "12 | code" or "12: code"
_NUMBERED = re.compile(r" *(\d{1,12})(?:\t|→| ?\| ?|: |:$|$)(.*)")
# A last line such as "[truncated after 2000 lines]" or "... 40 more lines"
_FOOTER = re.compile(
    r"(?:\.{3}|…|[\[(<]).{0,200}?(?:truncated|more lines|lines? remaining|omitted)", re.IGNORECASE
)
_HEADING_WORD = re.compile(r"(?:[-=]{2,} ?|<\w+[ >]|File(?: ?name| path)?: |Path: |Contents? of |Here)", re.I)


def numbered(path: str, lines: list[str], start: int, total: int | None) -> ReadCard:
    """Number lines from `start`. Raises ValueError if they cannot lie there."""
    shown = [Line(number, text) for number, text in enumerate(lines, start)]
    is_partial = start > 1 or (total is not None and len(lines) < total)
    cuts = [Cut("tool", len(lines), total, unit="lines")] if is_partial else []
    return ReadCard(path, start, shown, total, language_of(path), cuts=cuts)


def under_header(path: str, text: str, *, closes: bool = True) -> Card | None:
    """Read lines under a header that says which they are. They get numbers only if its figures add up."""
    found = _HEADER.match(text)
    if found is None:
        return None
    header, body = found[1], text[found.end() :]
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
        return structs.replace(numbered(path, lines, start, total), note=header)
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
    return numbered(path, texts, start, None) if any(texts) else None


def has_a_frame(path: str, text: str) -> bool:
    """Say whether the first or the last line is likely the tool's and not the file's."""
    first, last = text[:1000].partition("\n")[0], text[-1000:].rstrip("\n").rpartition("\n")[2]
    name = re.split(r"[/\\]", path)[-1]
    return bool(
        (name in first and (_HEADING_WORD.match(first) or first.endswith(":"))) or _FOOTER.match(last)
    )
