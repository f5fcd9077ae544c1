"""A list of plain words: one a line, or several, where the names are many and short."""

import re
import textwrap

_MOST_ONE_A_LINE = 16
_MOST_WRAPPED = 2000
_LINE_WIDTH = 88
# An item with a space may be a line of a text, and one with a comma would read as two.
_SHORT_NAME = re.compile(r"[^\s,]{1,30}")


def names_in_lines(names: list[str]) -> str:
    if _MOST_ONE_A_LINE < len(names) <= _MOST_WRAPPED and all(map(_SHORT_NAME.fullmatch, names)):
        return textwrap.fill(", ".join(names), _LINE_WIDTH, break_on_hyphens=False)
    return "\n".join(names)
