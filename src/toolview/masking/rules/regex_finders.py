"""Finders for the rules that are one regular expression."""

import re
from collections.abc import Callable, Iterator

from toolview.masking.rule import CuedText, Finder
from toolview.masking.secret_values import is_literal
from toolview.masking.value_bounds import Bounds, quoted_string


def last_group(pattern: str, accept: Callable[[str], bool] = is_literal) -> Finder:
    """Make a finder of what a pattern has in its last group."""
    compiled = re.compile(pattern, re.IGNORECASE | re.MULTILINE)

    def find(cued: CuedText) -> Iterator[Bounds]:
        for found in compiled.finditer(cued.text):
            group = found.lastindex or 0
            if accept(found[group]):
                yield found.span(group)

    return find


def string_after(pattern: str) -> Finder:
    """Make a finder of the string that follows a pattern."""
    compiled = re.compile(pattern, re.IGNORECASE)

    def find(cued: CuedText) -> Iterator[Bounds]:
        for found in compiled.finditer(cued.text):
            bounds = quoted_string(cued.text, found.end())
            if bounds and is_literal(cued.text[slice(*bounds)]):
                yield bounds

    return find
