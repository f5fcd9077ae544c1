"""A text split into segments: those that a shape may read, and the words between them."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from toolview.cards import Block, Card, CardBlock, TextBlock
from toolview.formats import json_values, labelled_records, markdown_blocks, text_tables
from toolview.shapes.readers.logs import finding_lines, log_lines
from toolview.shapes.readers.search import grep_lines
from toolview.shapes.readers.text import outline

MAX_SEGMENTS = 200
"""Of one kind, in one stretch of words. A text with more is better read as it is."""
_MAX_FAILED_VALUES = 20
_SEARCHED_CHARACTERS = 500_000
"""A kind of segment that does not occur this early is not looked for in the rest of a huge text."""


class Span(NamedTuple):
    """Where a segment lies. A fence also has its `body` and its language."""

    start: int
    end: int
    body: str | None = None
    lang: str | None = None


Finder = Callable[[str], Iterator[Span]]


Read = Callable[[str, str | None], Card | None]
"""Reads a segment's text by its shape, given the language that its fence names."""


class _Kept(NamedTuple):
    """Words in which no later finder may look."""

    text: str


_Part = str | _Kept | Block


def split(text: str, read: Read) -> list[str | Block]:
    """Split a text into a block for each segment that has a shape, and the words between them."""
    parts: list[_Part] = [text]
    for find in FINDERS:
        parts = [piece for part in parts for piece in _split_by(part, find, read)]
    return [part.text if isinstance(part, _Kept) else part for part in parts]


def _split_by(text: _Part, find: Finder, read: Read) -> list[_Part]:
    if not isinstance(text, str):
        return [text]
    spans = list(islice(find(text), MAX_SEGMENTS + 1))
    if len(spans) > MAX_SEGMENTS:
        return [_Kept(text)]
    parts: list[_Part] = []
    at = 0
    for span in spans:
        if part := _read(text[span.start : span.end], span, find, read):
            parts += [text[at : span.start], part]
            at = span.end
    return [part for part in [*parts, text[at:]] if part != ""]


def _read(text: str, span: Span, found_by: Finder, read: Read) -> _Part | None:
    if found_by is _boilerplate:
        return TextBlock(text, quiet=True)
    if card := read(text if span.body is None else span.body, span.lang):
        return CardBlock.of(card)
    return _Kept(text) if found_by is _fences else None


def _matches_of(pattern: str | re.Pattern[str]) -> Finder:
    compiled = re.compile(pattern, re.MULTILINE) if isinstance(pattern, str) else pattern

    def find(text: str) -> Iterator[Span]:
        if compiled.search(text, 0, _SEARCHED_CHARACTERS):
            yield from (Span(*match.span()) for match in compiled.finditer(text))

    return find


def _fences(text: str) -> Iterator[Span]:
    return (Span(fence.start, fence.end, fence.body, fence.lang) for fence in markdown_blocks.fences(text))


# <untrusted-data-7f3a>, with which servers set off what they warn the model of
_TAG = re.compile(r"</?(?:untrusted|unverified|external|user)[-_][\w-]{1,80}>")


def _boilerplate(text: str) -> Iterator[Span]:
    """Find the tags around a body, each with the lines beside it that speak of the tags."""
    if not _TAG.search(text):
        return
    run: Span | None = None
    for line in re.finditer(r"^.++", text, re.MULTILINE):
        if _TAG.search(line[0]) and not _VALUE_START.search(line[0]):
            run = Span(run.start if run else line.start(), line.end())
        elif run:
            yield run
            run = None
    if run:
        yield run


# A container at the start of a line, or after a sentence's colon or a tag.
_VALUE_START = re.compile(
    r"(?:^|^[^\s\"'\[{].{0,200}?(?:: |>))(?=\{\s*+[\"']|\[\s*+[\"'{\[(\]]|\[\s*+-?\d[\d.]*+,)", re.MULTILINE
)
_VALUE_END = re.compile(r"[ \t.]*+(?:$|</)", re.MULTILINE)
_NEXT_RECORD = re.compile(r"\s*+(?=\{)")


def _values(text: str) -> Iterator[Span]:
    """Find JSON and Python values. Records that follow each other are one."""
    at = failures = 0
    while failures < _MAX_FAILED_VALUES and (opening := _VALUE_START.search(text, at)):
        start = opening.end()
        end = _end_of_value(text, start)
        if end is None:
            failures += 1
            at = start + 1
            continue
        while text[start] == "{" and (more := _NEXT_RECORD.match(text, end)):
            following = _end_of_value(text, more.end())
            if following is None:
                break
            end = following
        yield Span(start, end)
        at = end


def _end_of_value(text: str, start: int) -> int | None:
    for value_at in json_values.SYNTAXES:
        try:
            _, end = value_at(text, start)
        except ValueError:
            continue
        return end if _VALUE_END.match(text, end) else None
    return None


def _labelled(text: str) -> Iterator[Span]:
    lines = text.split("\n")
    if text.count(":") > 1 and (groups := labelled_records.groups(lines)):
        starts = [0, *accumulate(len(line) + 1 for line in lines)]
        yield Span(starts[groups.start], starts[groups.end] - 1)


def _run_of(line: str, more: str = "(?!)") -> str:
    """Make the pattern of consecutive lines of one kind. Lines like `more` may stand among them."""
    return rf"^(?={line}).*+(?:\n(?={line}|{more}).*+)*+"


_DIFF = (
    r"^(?:diff --git |--- .*+\n\+\+\+ ).*+"
    r"(?:\n(?:[-+ @\\]|diff |index |new |old |deleted |rename |copy |similarity |Binary files ).*+)++"
)
_YAML_LIST = r"^- [\w.-]++:(?: .*+)?\n {2,}+[\w.-]++:.*+(?:\n(?:- |  ).*+)*+"
_DELIMITED = r"^[\w ().*%#-]++(?:[,\t][\w ().*%#-]++)++(?:\n(?=.*?[,\t]).*+)++"
_PATHS = r"(?:/|~/|[A-Za-z]:\\|\[(?:DIR|FILE)\] )\S++$"

# Each looks only in the words that the earlier ones left.
FINDERS: tuple[Finder, ...] = (
    _fences,
    _boilerplate,
    _matches_of(_DIFF),
    _matches_of(_run_of(finding_lines.LINE)),
    _matches_of(finding_lines.UNDER_A_PATH),
    _matches_of(_run_of(grep_lines.LINE, more=r"--$")),
    _matches_of(_run_of(outline.LINE)),
    _matches_of(markdown_blocks.PIPE_TABLE),
    _matches_of(text_tables.BOX),
    _matches_of(text_tables.ALIGNED),
    _matches_of(_run_of(log_lines.ENTRY, more=log_lines.CONTINUATION)),
    _values,
    _matches_of(_YAML_LIST),
    _labelled,
    _matches_of(_run_of(_PATHS)),
    _matches_of(_DELIMITED),
)
