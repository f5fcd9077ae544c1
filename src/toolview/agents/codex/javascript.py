"""JavaScript as tokens, so that words in a string or a comment are not taken for code. Nothing is run."""

import re

_TOKEN = re.compile(
    r"""(?P<blank>\s+|//.*|/\*(?s:.*?)(?:\*/|\Z))"""
    r"""|"(?:[^"\\\n]++|\\(?s:.))*+"?|'(?:[^'\\\n]++|\\(?s:.))*+'?"""
    r"""|[\w$]+|=>|\.\.\.|\?\.|\?\?|&&|\|\||(?s:.)"""
)
# /a[/]b/
_REGEX = re.compile(r"/(?:[^/\\\[\n]++|\\.|\[(?:[^\]\\\n]++|\\.)*+\]?)*+/?")
_BEFORE_A_REGEX = frozenset(("(", ",", "=", ":", "[", "!", "?", "{", ";", "=>", "&&", "||", "??", "return"))
# The text of a template, up to its end or its next `${`.
_TEMPLATE_TEXT = re.compile(r"(?:[^`\\$]++|\\(?s:.)|\$(?!\{))*+(?:`|\$\{)?")
_STRING = re.compile(r"""(["'`])((?s:.*))\1""")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{([0-9a-fA-F]{1,5})\}|((?s:.)))")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "v": "\v", "0": "\0", "\n": ""}


def tokens_of(source: str) -> list[str]:
    """Split a script. A template with substitutions gives a token for each of its texts."""
    tokens: list[str] = []
    open_braces: list[str] = []
    position = 0
    while match := _TOKEN.match(source, position):
        start, token = position, match[0]
        if token == "{":
            open_braces.append(token)
        elif token == "`" or (token == "}" and open_braces and open_braces.pop() == "${"):
            match = _TEMPLATE_TEXT.match(source, start + 1) or match
            if match[0].endswith("${"):
                open_braces.append("${")
        elif token == "/" and (not tokens or tokens[-1] in _BEFORE_A_REGEX):
            match = _REGEX.match(source, start) or match
        position = match.end()
        if match.lastgroup != "blank":
            tokens.append(source[start:position])
    return tokens


def string_of(expression: list[str]) -> str | None:
    """Give the value of an expression that is one string literal, and else None."""
    is_raw = expression[:3] == ["String", ".", "raw"]
    if is_raw:
        expression = expression[3:]
    literal = _STRING.fullmatch(expression[0]) if len(expression) == 1 else None
    if literal is None:
        return None
    if is_raw:
        return literal[2]
    # A character beyond U+FFFF may be written as two escapes.
    return _ESCAPE.sub(_unescaped, literal[2]).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    if code := escape[1] or escape[2] or escape[3]:
        return chr(int(code, 16))
    return _ESCAPED.get(escape[4], escape[4])


def list_at(tokens: list[str], opening: int) -> tuple[list[list[str]], int]:
    """Split what stands in a pair of brackets at its commas. Also give the index after the pair."""
    elements: list[list[str]] = [[]]
    depth = 0
    for index in range(opening + 1, len(tokens)):
        token = tokens[index]
        depth += nesting_of(token)
        if depth < 0:
            return [element for element in elements if element], index + 1
        if token == "," and depth == 0:
            elements.append([])
        else:
            elements[-1].append(token)
    return [], len(tokens)


def nesting_of(token: str) -> int:
    """Give 1 for a token that opens a bracket, and -1 for one that closes it."""
    opens = token in ("(", "[", "{") or token.endswith("${")
    closes = token[0] in ")]}"
    return opens - closes
