"""The middle step of most rules: where does a value end, in the syntax that it is written in?"""

import re

Bounds = tuple[int, int]
"""Where a piece of a text starts and ends."""

# No rule looks further than this along a line, so that a huge line costs no more than many short ones.
_LONGEST_LINE = 2000
# b"…", r#"…"#, @"…", """…""" and `…`. A string that is cut ends with its line.
_OPENING_QUOTE = re.compile(r"""(?:[bBrRuUfLN@]|r\#|br|rb|u8)?(?P<quote>"{3}|'{3}|["'`])""")
_UP_TO = {
    '"': re.compile(r'(?:[^"\\\r\n]|\\.){0,8000}+'),
    "'": re.compile(r"(?:[^'\\\r\n]|\\.|''(?=\w)){0,8000}+"),
    "`": re.compile(r"[^`\r\n]{0,8000}+"),
}
_LONGEST_STRING = 8000
# A word ends where its string or tag does, and before the next pair of a query or a connection string.
_WORD = re.compile(
    r"""(?:[^\s"'`<;&,]|(?<![,:\[{(])["'`<](?=[A-Za-z0-9])|[;&,](?![\w .-]{1,40}=)){1,8000}+"""
)
_CLOSERS = {")": "(", "]": "[", "}": "{"}
# The start of a comment after a value: ` #`, ` //` or ` ; `.
_COMMENT = re.compile(r"\s+(?:#|//|;\s)")
_APOSTROPHE = re.compile(r"[a-z]'(?:s|t|re|ll|ve|m|d)\b")  # it's, don't
_MOST_LINES_BELOW = 300


def line_start(text: str, at: int) -> int:
    earliest = max(0, at - _LONGEST_LINE)
    return max(earliest, text.rfind("\n", earliest, at) + 1)


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at, at + _LONGEST_LINE)
    if end < 0:
        return min(len(text), at + _LONGEST_LINE)
    return end


def trimmed(text: str, start: int, end: int, around: str = " \t\r") -> Bounds:
    piece = text[start:end]
    start += len(piece) - len(piece.lstrip(around))
    return start, start + len(piece.strip(around))


def quoted_string(text: str, at: int) -> Bounds | None:
    """Find what a string that starts here holds."""
    opening = _OPENING_QUOTE.match(text, at)
    if opening is None:
        return None
    start, quote = opening.end(), opening["quote"]
    if len(quote) == 3:
        end = text.find(quote, start, start + _LONGEST_STRING)
        if end < 0:
            end = line_end(text, start)
        return start, end
    content = _UP_TO[quote].match(text, start)
    assert content
    return content.span()


def closes_a_string(text: str, at: int) -> bool:
    """Say whether the quote here ends a string, as in `"password=" + secret`."""
    quote = text[at : at + 1]
    if quote not in ('"', "'", "`"):
        return False
    before = text[line_start(text, at) : at]
    quotes = before.count(quote)
    if quote == "'":
        quotes -= len(_APOSTROPHE.findall(before))
    is_inside = quotes % 2 == 1
    return is_inside and not text[at + 1 : at + 2].isalnum()


def word(text: str, at: int) -> Bounds:
    """Find an unquoted value among other things on its line."""
    found = _WORD.match(text, at)
    end = found.end() if found else at
    while end > at and _belongs_to_the_line(text[at:end]):
        end -= 1
    return at, end


def _belongs_to_the_line(value: str) -> bool:
    """Say whether the last character is the punctuation around a value."""
    last = value[-1]
    if last in _CLOSERS:
        return value.count(last) > value.count(_CLOSERS[last])
    return last in ",;.\\"


def rest_of_line(text: str, at: int) -> Bounds:
    """Find an unquoted value that has its line to itself."""
    end = line_end(text, at)
    if comment := _COMMENT.search(text, at, end):
        end = comment.start()
    return trimmed(text, at, end)


def lines_below(text: str, key_start: int) -> list[Bounds]:
    """Find the lines that are indented under a key, or are the items of its list."""
    depth = key_start - line_start(text, key_start)
    lines: list[Bounds] = []
    at = line_end(text, key_start) + 1
    while at < len(text) and len(lines) < _MOST_LINES_BELOW:
        end = line_end(text, at)
        start, stop = trimmed(text, at, end)
        is_an_item = start - at == depth and text.startswith("- ", start)
        if start < stop and start - at <= depth and not is_an_item:
            break
        if start < stop:
            lines.append((start, stop))
        at = end + 1
    return lines
