"""Decodes a text: drops its colours, line numbers or diff signs, or unescapes its strings."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property, lru_cache

from toolview.core.ansi import CONTROL_SEQUENCE
from toolview.masking.secret_names import is_key_of_an_id
from toolview.masking.value_bounds import Bounds

_GUTTER = re.compile(
    r"""^(?:
        [\w@./\\-]{0,200}[./][\w-]{1,60}(?::\d{1,7}:|-\d{1,7}-|:(?!//))   # src/app.py:12: and .env:
      | (?:Line\ )?\ {0,8}\d{1,7}(?:[\t→:|-]|\ ?│)                          # 12: and 12→
    )""",
    re.VERBOSE | re.MULTILINE,
)
_DIFF_SIGN = re.compile(r"^(?:\+(?![+-])|-(?!-))", re.MULTILINE)
# A string, unless its quote is an apostrophe. One that is cut ends with its line.
_STRING = re.compile(
    r"""
        "(?:[^"\\\n]++|\\.)*+"?
      | (?:(?<!\w)|(?<=\b[bru]))'(?:[^'\\\n]++|\\.)*+'?
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"""(\\(?:u[0-9a-fA-F]{4}|x[0-9a-f]{2}|[nrt"'\\/]))""")
# An escape of A to Z, or of a to z: \u0077.
_ESCAPED_LETTER = re.compile(r"(\\u00(?<!\\\\u00)(?:[46][1-9a-fA-F]|[57][0-9aA]))")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}


class DecodedText:
    """A text that was made from another, and that can say where each of its places came from."""

    text: str

    def to_original(self, start: int, end: int) -> Bounds:
        places, origins = self._stretches
        first = bisect_right(places, start) - 1
        last = bisect_left(places, end) - 1
        return origins[first] + start - places[first], origins[last] + end - places[last]

    @cached_property
    def _stretches(self) -> tuple[list[int], list[int]]:
        """Where each stretch of the text starts here, and in the source."""
        raise NotImplementedError


class _Rewritten(DecodedText):
    """A text in which each match of a pattern has become `width` characters."""

    def __init__(self, text: str, source: str, pattern: re.Pattern[str], width: int) -> None:
        self.text = text
        self._source, self._pattern, self._width = source, pattern, width

    @cached_property
    def _stretches(self) -> tuple[list[int], list[int]]:
        places, origins = [0], [0]
        for match in self._pattern.finditer(self._source):
            places.append(places[-1] + match.start() - origins[-1] + self._width)
            origins.append(match.end())
        return places, origins


class _Without(_Rewritten):
    def __init__(self, source: str, pattern: re.Pattern[str]) -> None:
        super().__init__(pattern.sub("", source), source, pattern, width=0)


class Unescaped(_Rewritten):
    def __init__(self, source: str, escapes: re.Pattern[str] = _ESCAPE) -> None:
        # The pattern is one group, so every second piece is an escape. This is quicker than `sub`.
        pieces = escapes.split(source)
        pieces[1::2] = map(_character, pieces[1::2])
        super().__init__("".join(pieces), source, escapes, width=1)

    def to_original(self, start: int, end: int) -> Bounds:
        # The place of the next character, so that no escape is cut in two.
        return super().to_original(start, start + 1)[0], super().to_original(end, end + 1)[0]


class StringContents(DecodedText):
    """What the strings of a text hold, each on a line of its own. Data often has a file line by line."""

    def __init__(self, source: str, *, only_escaped: bool) -> None:
        self._strings = [
            string
            for string in _STRING.finditer(source)
            if "\\" in string[0] or not (only_escaped or _is_a_key_to_drop(source, string))
        ]
        self.text = "\n".join(map(_content, self._strings))

    @cached_property
    def _stretches(self) -> tuple[list[int], list[int]]:
        places = [0]
        for string in self._strings[:-1]:
            places.append(places[-1] + len(_content(string)) + 1)
        return places, [string.start() + 1 for string in self._strings]


def _is_a_key_to_drop(source: str, string: re.Match[str]) -> bool:
    """The key of an id stays. Without it, the id would stand right under the last line of another string."""
    if source.startswith((':"', ': "'), string.end()):
        return not is_key_of_an_id(string[0])
    return source.startswith(":", string.end())


def without_colours(text: str) -> DecodedText | None:
    if "\x1b" in text and CONTROL_SEQUENCE.search(text):
        return _Without(text, CONTROL_SEQUENCE)
    return None


def without_gutters(text: str) -> DecodedText | None:
    """Drop the line numbers and paths that a reader or grep puts before each line."""
    if _GUTTER.search(text):
        return _Without(text, _GUTTER)
    return None


def without_diff_signs(text: str) -> str:
    """Put a space for each sign of a diff, as its other lines have."""
    if text.startswith("+") or "\n+" in text or "@@ -" in text:
        return _DIFF_SIGN.sub(" ", text)
    return text


def unescaped_text(text: str) -> DecodedText | None:
    if "\\" in text and _ESCAPE.search(text):
        return Unescaped(text)
    return None


def without_escaped_letters(text: str) -> DecodedText | None:
    """Decode the letters that JSON has escaped for no need."""
    if "\\u00" in text and _ESCAPED_LETTER.search(text):
        return Unescaped(text, _ESCAPED_LETTER)
    return None


def escaped_strings(text: str) -> list[Bounds]:
    """Find what the strings hold that must be decoded to be read."""
    strings = (string for string in _STRING.finditer(text) if _ESCAPE.search(string[0]))
    return [(string.start() + 1, string.start() + 1 + len(_content(string))) for string in strings]


def _content(string: re.Match[str]) -> str:
    source = string[0]
    return source[1:].removesuffix(source[0])


@lru_cache(maxsize=4096)
def _character(escape: str) -> str:
    code = escape[1:]
    if len(code) > 1:
        return chr(int(code[1:], 16))
    return _ESCAPED.get(code, code)
