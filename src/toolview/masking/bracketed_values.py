"""The values inside brackets: in JSON, SQL or code, also when that is cut."""

import re
from typing import NamedTuple

from toolview.masking.value_bounds import Bounds

OPENING = re.compile(r"""[\[{](?=\s*+(?:["'\[{]|\w{1,80} ?[:=]\s))|\((?=\s*+["'])""")
"""A bracket that starts data. A password may start with a bracket too."""
# A bracket, a comma, or a string, number or word. With `colon` that is a key, as in `"a":` or `a =>`.
_TOKEN = re.compile(
    r"""
      (?:(?P<quote>["'])(?P<string>(?:(?!(?P=quote))(?:\\.|[^\\\n])|''(?=\w))*+)(?:(?P=quote)|\\?$)
        | (?P<number>-?\d[\w.+-]*+)(?=\s*+[,\]})])
        | (?P<word>[\w$.-]++)(?P<prose>\ [A-Za-z])?
      )(?P<colon>\ ?(?::(?!:)|=>?))?
    | [\[\]{}(),]
    """,
    re.VERBOSE | re.MULTILINE,
)


class BracketedValue(NamedTuple):
    place: tuple[int, ...]
    """Its index in each of the outer three brackets."""
    key: str | None
    bounds: Bounds


def values_inside(text: str, opening: int) -> tuple[list[BracketedValue], int]:
    """Give the strings and numbers up to the matching bracket, and where that is. Prose ends them too."""
    found: list[BracketedValue] = []
    place: list[int] = []
    key = None
    for token in _TOKEN.finditer(text, opening):
        if token[0] in "[{(":
            place.append(0)
        elif token[0] in "]})":
            place.pop()
        elif token[0] == ",":
            place[-1] += 1
        elif not token["colon"] and token["number"]:
            found.append(BracketedValue(tuple(place[:3]), key, token.span("number")))
        elif not token["colon"] and token["string"]:
            found.append(BracketedValue(tuple(place[:3]), key, token.span("string")))
        if not place or token["prose"]:
            return found, token.end()
        key = None
        if token["colon"]:
            key = token["string"] or token["word"]
    return found, len(text)
