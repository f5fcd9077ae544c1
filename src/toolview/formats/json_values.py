"""Structured values in a text, as JSON or as Python literals: one, or one after another."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from toolview.core import exact_json
from toolview.formats import python_repr

Record = dict[str, Any]
ValueAt = Callable[[str, int], tuple[Any, int]]

SYNTAXES: tuple[ValueAt, ...] = (exact_json.value_at, python_repr.value_at)
SPACE = re.compile(r"\s*")


class ValueSequence(NamedTuple):
    values: list[Any]
    end: int


def is_likely(text: str) -> bool:
    """Say whether a text is worth parsing."""
    start = text[:100].lstrip()
    return start.startswith(("[", "{", '"')) or python_repr.is_likely_an_object(start)


def parse(text: str) -> Any:
    """Read one value. Records that follow each other come as a list. Raises ValueError."""
    text = text.strip()
    if python_repr.is_likely_an_object(text):
        return python_repr.parse_object(text)
    # Only containers are read as Python: a bare word or a quoted one is more likely text.
    syntaxes = SYNTAXES if text.startswith(("[", "{")) else [exact_json.value_at]
    for value_at in syntaxes:
        values, end = read_sequence(text, 0, value_at, SPACE)
        if end < len(text):
            continue
        if len(values) == 1:
            return values[0]
        if are_records(values):
            return values
    raise ValueError("not a structured value")


def are_records(value: Any) -> bool:
    """Say whether a value is a list of objects, of which at least one has a member."""
    return isinstance(value, list) and all(isinstance(item, dict) for item in value) and any(value)


def read_sequence(
    text: str, at: int, value_at: ValueAt, between: re.Pattern[str], opening: str = ""
) -> ValueSequence:
    """Read as many values as follow each other from `at`, each starting with `opening`."""
    values = []
    while at < len(text) and text.startswith(opening, at):
        try:
            value, at = value_at(text, at)
        except ValueError:
            break
        values.append(value)
        if gap := between.match(text, at):
            at = gap.end()
    return ValueSequence(values, at)
