"""A list of plain values. Numbers share lines, and so do names where they are many and short."""

import re
import textwrap
from typing import Any

from toolview.core import exact_json
from toolview.fields.names import MOST_NAMES

_MOST_ONE_A_LINE = 16
_MOST_WRAPPED = 2000
_LINE_WIDTH = 88
# An item with a space may be a line of a text, and one with a comma would read as two.
_SHORT_NAME = re.compile(r"[^\s,]{1,30}")


def names_in_lines(names: list[str], *, is_alone: bool = True) -> str:
    """A list that is not alone on its card leaves more lines to the rest."""
    most_one_a_line = _MOST_ONE_A_LINE if is_alone else MOST_NAMES
    if most_one_a_line < len(names) <= _MOST_WRAPPED and all(map(_SHORT_NAME.fullmatch, names)):
        return textwrap.fill(", ".join(names), _LINE_WIDTH, break_on_hyphens=False)
    return "\n".join(names)


def numbers_in_lines(value: Any) -> str | None:
    if not isinstance(value, list) or len(value) > _MOST_WRAPPED or not all(map(_is_a_figure, value)):
        return None
    numbers = ", ".join(map(exact_json.dumps, value))
    return textwrap.fill(numbers, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)


def _is_a_figure(item: Any) -> bool:
    return exact_json.is_number_text(item) if isinstance(item, str) else exact_json.is_number(item)
