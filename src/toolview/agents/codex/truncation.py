"""The marks that Codex leaves when it shortens a result."""

import re

from toolview.formats.truncated_text import Shortened, around_mark
from toolview.shapes.input.dialect import Dialect

_MARKS = [
    # "…5 tokens truncated…" or "[... omitted 5 of 9 lines ...]"
    re.compile(
        r"(?:…|\[\.\.\. omitted )(?:(?P<n>\d{1,18}) (?:of \d+ )?)?(?P<unit>tokens|chars|lines) "
        r"(?:truncated…|\.\.\.\])"
    ),
    re.compile(r"^\.\.\. command output truncated for persistence \.\.\.$(?P<n>)", re.MULTILINE),
    re.compile(
        r"\[Code Mode session output limit reached: omitted (?P<n>\d{1,18}) text (?P<unit>bytes);.{0,500}\]"
    ),
]


def find_cut(text: str) -> Shortened | None:
    # A plain search is many times faster than the patterns.
    if "truncated" not in text and "omitted" not in text:
        return None
    return next(filter(None, (around_mark(text, mark) for mark in _MARKS)), None)


DIALECT = Dialect(find_cut=find_cut, keeps_commands_whole=True)
