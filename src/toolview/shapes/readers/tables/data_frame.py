"""A data frame as pandas and R print it: columns aligned on the right, under names aligned likewise."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise

from toolview.cards import TableCard
from toolview.cards.summaries.bad_news import trouble_in
from toolview.core import exact_json
from toolview.shapes.evidence import WORDED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.tables.drawn_table import number_or_text
from toolview.shapes.shape import ANY_LINE, Bounds, Example, Reading, TextShape, matches_of

_NAME = re.compile(r"[^\W\d][\w.%()-]*+")
_HEADER = rf" *+{_NAME.pattern}(?: ++{_NAME.pattern})++"
# A header such as "   tea  tins", over rows that each have a figure or NaN
_find_frames = matches_of(rf"^(?=.*  ){_HEADER}(?:\n(?=.*(?:\d|NaN)).++){{2,}}+")
# Two cells that were read as one, or the dots that stand for rows that are left out
_MISREAD_CELL = re.compile(r"  |^\.{2,3}$")
_FEWEST_ROWS = 2


def find(text: str) -> Iterator[Bounds]:
    """Find the frames of a run that went well. A long table would push a failure off the first screen."""
    frames = list(_find_frames(text))
    edges = [0, *chain.from_iterable(frames), len(text)]
    around = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))
    if frames and not any(map(trouble_in, around)):
        yield from frames


def read(sample: Sample) -> Reading | None:
    if "  " not in sample.text[:1000] or not re.fullmatch(_HEADER, sample.text[:1000].partition("\n")[0]):
        return None
    header, *lines = sample.text.rstrip("\n").split("\n")
    if len(lines) < _FEWEST_ROWS or any(len(line) != len(header) for line in lines):
        return None
    name_ends = [name.end() for name in _NAME.finditer(header)]
    if not all(_ends_a_cell(line, end) for line in lines for end in name_ends):
        return None
    # One space in every line may as well be inside a column, as in "Full Name" over "Alice Wong".
    if any(all(line[end + 1] != " " for line in (header, *lines)) for end in name_ends[:-1]):
        return None
    ends = [*_end_of_the_index(header, lines), *name_ends]
    names, *rows = ([line[a:b].strip() for a, b in pairwise([0, *ends])] for line in (header, *lines))
    if any(_MISREAD_CELL.search(cell) for row in rows for cell in row):
        return None
    if not any(map(_has_numbers, zip(*rows, strict=True))):
        return None
    return Reading(TableCard(names, [list(map(number_or_text, row)) for row in rows]), WORDED)


def _ends_a_cell(line: str, end: int) -> bool:
    return line[end - 1] != " " and line[end : end + 1] in ("", " ")


def _has_numbers(column: tuple[str, ...]) -> bool:
    return all(cell == "NaN" or exact_json.is_number_text(cell) for cell in column)


def _end_of_the_index(header: str, lines: list[str]) -> list[int]:
    """Find a first column that has no name. It ends where every line has a space."""
    indent = len(header) - len(header.lstrip())
    gaps = (at for at in range(1, indent) if all(line[at] == " " for line in lines))
    end = next(gaps, None)
    return [] if end is None or any(line[0] == " " for line in lines) else [end]


SHAPE = TextShape(
    name="data_frame",
    find=find,
    read=read,
    continuation=ANY_LINE,
    takes=[
        Example(" name  score\nannie    1.0\n   cy    NaN\n  dee    4.0"),
        Example("   tea  tins\nSencha   120\n Assam    45"),
        Example("      tea origin  tins\n0  Sencha  Japan     1\n1   Assam  India     2"),
        Example("Two teas:\n      tea  tins\n0  Sencha   120\n1   Assam    45"),
    ],
    leaves=[
        Example("   tea  tins\nSencha   120\n   ...   ...\n Assam    45"),
        Example("  the tea is\nhot for us 2\nand so is 30"),
        Example("          pop  area\nNew York    8     1\nSan Jose    1     2"),
        Example("    Full Name  Age\n0  Alice Wong   12\n1  Bobby Chen   45"),
        Example(" Full Name  Age\nAlice Wong   12\nBobby Chen   45"),
    ],
)
