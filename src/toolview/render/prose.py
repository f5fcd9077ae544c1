"""Markdown for every surface, read so that it changes no data.

Each line stays a line, with its indentation and its own list number, and each cell of a table stays. HTML is
text, and images are never loaded.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from toolview.core.text import screen_lines
from toolview.formats import markdown_blocks
from toolview.render.parts import Span
from toolview.render.prose_inline import spans

_HEADING = re.compile(r"(#{1,6}) +(\S.*)")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\n){2,}+")
_RULE = re.compile(r"-{3,}|\*{3,}|_{3,}")
# Comments on code hosts fold their parts with these. Here each part is open, under its label.
_START_OF_A_FOLD = re.compile(r"^<details>\n?<summary>([^<>\n]{1,200})</summary>(?:<blockquote>)?$", re.M)
_END_OF_A_FOLD = re.compile(r"^(?:</blockquote>)?</details>$", re.MULTILINE)
# A box in a documentation site: ":::tip New here?", its lines, and ":::"
_ADMONITION = re.compile(r"^::: ?([a-z]{1,20})(?: ([^\n]{1,200}))?\n((?:(?!:::).*+\n){1,100}+):::$", re.M)
# Quote marks, then indentation and a bullet or a number.
_LINE_START = re.compile(
    r"(?P<quote>(?:> |>$)*)(?P<indent>[ \t]*)(?:(?P<bullet>[-*] )|(?P<number>\d{1,9}[.)] ))?"
)


class Title(NamedTuple):
    level: int
    spans: list[Span]


class Paragraph(NamedTuple):
    """One line. What does not fit continues after its `lead`: its indentation, and its bullet or number."""

    lead: str
    spans: list[Span]
    quotes: int = 0


class Code(NamedTuple):
    """`caption` is whatever follows the language on the fence's first line."""

    lines: list[str]
    lang: str | None
    caption: str


class Cells(NamedTuple):
    """The header comes first. Every row has as many cells as the longest."""

    rows: list[list[list[Span]]]


class HorizontalRule(NamedTuple):
    pass


Element = Title | Paragraph | Code | Cells | HorizontalRule


def elements(markdown: str) -> Iterator[Element]:
    text = "\n".join(screen_lines(markdown)).strip("\n")
    at = 0
    for fence in markdown_blocks.fences(text):
        yield from _outside_fences(text[at : fence.start])
        yield Code(screen_lines(fence.body), fence.lang, fence.caption)
        at = fence.end
    rest = text[at:]
    # A display that cuts a card short may leave its last fence open.
    if (left_open := next(markdown_blocks.fences(f"{rest}\n{'`' * 20}"), None)) and left_open.body:
        yield from _outside_fences(rest[: left_open.start])
        yield Code(screen_lines(left_open.body), left_open.lang, left_open.caption)
    else:
        yield from _outside_fences(rest)


def _outside_fences(text: str) -> Iterator[Element]:
    at = 0
    for table in markdown_blocks.PIPE_TABLE.finditer(text):
        rows = markdown_blocks.pipe_rows(table[0])
        width = max(map(len, rows))
        # One very long row would make a table of gaps.
        if width * len(rows) <= len(table[0]):
            yield from _lines(text[at : table.start()])
            yield Cells([[spans(cell) for cell in row + [""] * (width - len(row))] for row in rows])
            at = table.end()
    yield from _lines(text[at:])


def _lines(text: str) -> Iterator[Element]:
    if "details>" in text:
        text = _END_OF_A_FOLD.sub("", _START_OF_A_FOLD.sub(r"#### \1", text))
    if ":::" in text:
        text = _ADMONITION.sub(_as_a_quote, text)
    return map(_line, screen_lines(_BLANK_LINES.sub("\n\n", text).strip("\n")))


def _as_a_quote(admonition: re.Match[str]) -> str:
    kind, title, body = admonition.groups()
    lines = [f"**{kind}** {title or ''}", *screen_lines(body.strip("\n"))]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def _line(line: str) -> Element:
    if heading := _HEADING.fullmatch(line):
        return Title(len(heading[1]), spans(heading[2]))
    if banner := markdown_blocks.BANNER_HEADING.fullmatch(line):
        return Title(2 if banner[1] == "===" else 3, spans(banner[2]))
    if _RULE.fullmatch(line):
        return HorizontalRule()
    start = _LINE_START.match(line)
    assert start is not None
    lead = start["indent"] + ("• " if start["bullet"] else start["number"] or "")
    rest = line[start.end() :]
    # Deep indentation with no bullet is code.
    is_code = len(start["indent"].expandtabs(4)) >= 4 and lead == start["indent"]
    return Paragraph(lead, [Span(rest)] if is_code else spans(rest), start["quote"].count(">"))
