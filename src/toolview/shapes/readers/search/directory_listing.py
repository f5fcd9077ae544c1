"""`[DIR] name` and `[FILE] name` lines, perhaps with sizes and totals. Folders get a slash."""

import re

from msgspec import structs

from toolview.core.text import split_lines
from toolview.shapes.evidence import PARSED
from toolview.shapes.input.sample import Sample
from toolview.shapes.readers.search.search_cards import paths_card
from toolview.shapes.shape import Example, Reading, TextShape, runs_of

_ENTRY = re.compile(r"\[(DIR|FILE)\] (.+)")
_SIZE = re.compile(r" (\d+(?:\.\d+)? [KMGT]?B)$")
_TOTALS = re.compile(r"Total: \d+ files, \d+ directories\nCombined size: .*")


def read(sample: Sample) -> Reading | None:
    if not _ENTRY.match(sample.text):
        return None
    body, _, totals = sample.text.partition("\n\n")
    if totals and not _TOTALS.fullmatch(totals):
        return None
    paths, sizes = [], []
    for line in split_lines(body):
        if (entry := _ENTRY.fullmatch(line)) is None:
            return None
        size = _SIZE.search(entry[2][-30:]) if totals else None
        name = entry[2].removesuffix(size[0] if size else "").rstrip()
        paths.append(f"{name}/" if entry[1] == "DIR" else name)
        sizes.append(size[1] if size else "")
    card = paths_card(sample, paths)
    if totals:
        card = structs.replace(
            card, details=sizes, fields=dict(line.split(": ", 1) for line in totals.split("\n"))
        )
    return Reading(card, PARSED, syntax=["DIR", "FILE"])


SHAPE = TextShape(
    name="directory_listing",
    find=runs_of(_ENTRY.pattern),
    read=read,
    takes=[Example("[DIR] teas\n[FILE] tea notes.md")],
    leaves=[Example("[INFO] teas\n[WARN] notes")],
)
