"""The words that a card shows although a log's bytes spell them otherwise."""

import binascii
import re
from collections.abc import Iterator

import stringzilla

from toolview.core.ansi import strip_ansi

Line = tuple[int, int]
"""Where a line starts and ends."""

# An escape of a letter, a digit, or what base64 uses besides.
_ESCAPED_LETTERS = {
    mark: re.compile(re.escape(mark) + rb"(?:2[bf]|3\d|[46][1-9a-f]|[57][\da])")
    for mark in (b"\\u00", b"\\x")
}
# JSON that lies in a JSON string has more backslashes.
_ESCAPE = re.compile(r"\\\\*(?:u([\da-fA-F]{4})|x([\da-fA-F]{2}))")
# The start of a colour code: in JSON, in a Python string, and in a stored result.
_COLOUR_STARTS = (b"\\u001b", b"\\x1b", b"\x1b")
# A text file that was sent in base64 is shown decoded. An image has neither key.
_ENCODED_FILES = {
    b"encoding": re.compile(rb"""encoding[\\"' :=|]{1,16}base64"""),
    b'"blob': re.compile(rb'"blob\\*+" ?:'),
}
_BETWEEN_LINES = re.compile(r"\\+[nrt]|\\+|\s+")
_BASE64 = re.compile(r"[A-Za-z0-9+/]{2,}")


def undisguised(lines: bytes, lowered: bytes, words: list[bytes]) -> bytes:
    """Decode those lines which may show one of some words that their bytes lack. Most have no such thing.

    `lowered` is the lines in lower case, and so is the result.
    """
    encoded = {line for mark, sign in _ENCODED_FILES.items() for line in _lines_with(lowered, mark, sign)}
    escaped = {line for mark, sign in _ESCAPED_LETTERS.items() for line in _lines_with(lowered, mark, sign)}
    coloured = {line for mark in _COLOUR_STARTS for line in _lines_with(lowered, mark)}
    divided = {(start, end) for start, end in coloured if _colour_may_divide(words, lowered[start:end])}
    texts = []
    for start, end in encoded | escaped | divided:
        text = _ESCAPE.sub(_character, lines[start:end].decode("utf-8", "replace"))
        texts += [text, strip_ansi(text)]
        if (start, end) in encoded:
            texts += _decoded_runs(text)
    return "\n".join(texts).lower().encode("utf-8", "replace")


def _lines_with(data: bytes, mark: bytes, sign: re.Pattern[bytes] | None = None) -> Iterator[Line]:
    """Give each line that has a mark, and then its `sign`. A pattern alone would be ten times as slow."""
    end = 0
    while (found := stringzilla.find(data, mark, end)) >= 0:
        start, end = data.rfind(b"\n", 0, found) + 1, data.find(b"\n", found) + 1 or len(data)
        if sign is None or sign.search(data, found, end):
            yield start, end


def _colour_may_divide(words: list[bytes], line: bytes) -> bool:
    """Say whether the start of a word stands just before a colour code."""
    starts = {word[:length] for word in words for length in range(1, len(word))}
    codes = [
        code for code in (*_COLOUR_STARTS, b"\\\\u", b"\\\\x", b"\\\\\\") if stringzilla.contains(line, code)
    ]
    return any(stringzilla.contains(line, start + code) for start in starts for code in codes)


def _character(escape: re.Match[str]) -> str:
    return chr(int(escape[1] or escape[2], 16))


def _decoded_runs(text: str) -> Iterator[str]:
    for run in _BASE64.findall(_BETWEEN_LINES.sub("", text)):
        whole = run[:-1] if len(run) % 4 == 1 else run
        yield strip_ansi(binascii.a2b_base64(whole + "==").decode("utf-8", "replace"))
