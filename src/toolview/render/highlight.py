"""Syntax colours, line by line."""

from functools import lru_cache
from typing import Any

from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Comment, Generic, Keyword, Name, Number, Operator, String
from pygments.util import ClassNotFound

from toolview.render.parts import Span, StyledLine

# Lexers are slow, and some are quadratic in a line's length. Longer code is shown without colours.
MAX_CHARACTERS = 200_000
MAX_LINE_LENGTH = 2500

_PLAIN = {"csv", "log", "text", "txt", "plain", "plaintext"}
_ROLES = (
    (Comment, "comment"),
    (Keyword.Constant, "constant"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (String, "string"),
    (Number, "number"),
    (Name.Tag, "constant"),
    (Name.Builtin, "constant"),
    (Name.Attribute, "constant"),
    (Name.Function, "function"),
    (Name.Class, "function"),
    (Name.Decorator, "function"),
    (Generic.Heading, "bold"),
    (Generic.Subheading, "bold"),
    (Generic.Strong, "bold"),
    (Generic.Inserted, "green"),
    (Generic.Deleted, "red"),
)


def highlighted(lines: list[str], lang: str | None) -> list[StyledLine]:
    """Colour lines. Their number and their text stay the same, whatever the lexer does."""
    text = "\n".join(lines) + "\n"
    affordable = lang and lines and len(text) <= MAX_CHARACTERS and max(map(len, lines)) <= MAX_LINE_LENGTH
    lexer = _lexer(lang) if affordable else None
    if lexer is None:
        return [*lines]
    tokens = [(_role(token), value) for _, token, value in lexer.get_tokens_unprocessed(text)]
    return [*_by_line(tokens)[:-1]] if "".join(value for _, value in tokens) == text else [*lines]


def _by_line(tokens: list[tuple[str, str]]) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    for role, value in tokens:
        for position, piece in enumerate(value.split("\n")):
            if position:
                lines.append([])
            line = lines[-1]
            if line and (line[-1].roles == role or piece.isspace()):
                line[-1] = Span(line[-1].text + piece, line[-1].roles)
            elif piece:
                line.append(Span(piece, role))
    return lines


@lru_cache(maxsize=256)
def _lexer(lang: str) -> Lexer | None:
    if lang in _PLAIN or len(lang) > 30:
        return None
    # A window of a PHP file seldom has its opening tag.
    for find, key in ((get_lexer_by_name, lang), (get_lexer_for_filename, f"file.{lang}")):
        try:
            return find(key, startinline=True)
        except ClassNotFound:
            continue
    return None


@lru_cache(maxsize=1024)
def _role(token: Any) -> str:
    return next((role for family, role in _ROLES if token in family), "")
