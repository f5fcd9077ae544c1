"""A value as the text of a spreadsheet's cell: its own text, which is no formula and no terminal control."""

import re
from typing import Any

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.ansi import without_controls

_FORMULA_STARTS = ("=", "+", "-", "@")
# "-20", "+1.5e3", "-$1,200.50", "-3%"
_SIGNED_NUMBER = re.compile(r"[-+][$€£¥₹]?(?:\d[\d,]*(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?%?", re.ASCII)


def spreadsheet_cell(value: Any) -> str:
    if not isinstance(value, str):
        return "" if value is None or value is UNSET else without_controls(cell_text(value))
    text = without_controls(value)
    is_formula = text.lstrip().startswith(_FORMULA_STARTS) and not is_signed_number(text)
    return f"'{text}" if is_formula else text


def is_signed_number(text: str) -> bool:
    """Say whether a text starts as a formula does, and yet is only a number."""
    return _SIGNED_NUMBER.fullmatch(text.strip()) is not None


def cell_text(value: Any) -> str:
    return str(value) if isinstance(value, str | exact_json.Number) else exact_json.dumps(value)
