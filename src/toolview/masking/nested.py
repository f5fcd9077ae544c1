"""The values inside brackets: in JSON, Python or JavaScript, also when that is cut or escaped."""

import re
from typing import NamedTuple

Span = tuple[int, int]

QUOTE = r"""\\{0,8}["']"""
_TOKEN = re.compile(
    rf"""
      (?:(?P<quote>{QUOTE})(?P<string>(?:(?!(?P=quote))(?:\\.|[^\\\n]))*+)(?:(?P=quote)|\\?$)
        | (?P<number>-?\d[\w.+-]*+)(?=\s*+[,\]}})])
        | (?P<word>[\w$.-]++)(?P<prose>\ [A-Za-z])?
      )(?P<colon>\ ?:)?
    | [\[\]{{}}(),]
    """,
    re.VERBOSE | re.MULTILINE,
)


class Scalar(NamedTuple):
    place: tuple[int, ...]
    """Its index in each of the outer three brackets."""
    key: str | None
    span: Span


def scalars(text: str, opening: int) -> tuple[list[Scalar], int]:
    """The strings and numbers up to the matching bracket, and where that is. Prose ends them too."""
    found: list[Scalar] = []
    place: list[int] = []
    key = None
    for token in _TOKEN.finditer(text, opening):
        if token[0] in "[{(":
            place.append(0)
        elif token[0] in "]})":
            place.pop()
        elif token[0] == ",":
            place[-1] += 1
        elif not token["colon"] and (token["string"] or token["number"]):
            found.append(Scalar(tuple(place[:3]), key, token.span("string" if token["string"] else "number")))
        if not place or token["prose"]:
            return found, token.end()
        key = (token["string"] or token["word"]) if token["colon"] else None
    return found, len(text)
