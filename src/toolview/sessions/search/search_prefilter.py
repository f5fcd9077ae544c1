"""Rules out a log or a call by its bytes, without reading it. Where that is unsure, it rules out nothing."""

import os
import re
from functools import cache

import stringzilla

from toolview.agents import AGENTS
from toolview.core.files import open_shared
from toolview.logs.location import Location

_WORD = re.compile(r"[a-z0-9]{3,}")
_CASELESS = re.compile(r"[\u3040-\ud7a3]")
_CHUNK_BYTES, _OVERLAP = 100_000, 256
# What any call may hold although its log need not: the prefix of a wire name, and MCP's and JSON's own words.
_COMMON_WORDS = ("mcp", "structuredcontent", "uri", "true", "false", "null")
# A text file that was sent in base64 is shown decoded.
_ENCODED = (b"base64", b'"blob"')
# An escape of an ASCII letter or digit, which JSON allows, or of a letter whose lower case is one.
# Or the start of a colour code, which may stand inside a word.
_ESCAPED_LETTER = re.compile(rb"\\u(?:00(?:1b|3\d|[46][1-9a-f]|[57][0-9a])|212a|0130)")
_LOWER_CASE = bytes(range(256)).lower()
_LOWER_CASE_IS_ASCII = {"k": "\u212a".encode(), "i": "\u0130".encode()}


class SearchPrefilter:
    def __init__(self, text: str) -> None:
        self._marks = _marks_of(text.lower())

    def allows(self, data: bytes) -> bool:
        """Say whether a call that is read from these bytes may hold the text."""
        if self._marks is None:
            return True
        # Python's own `lower` and `in` take three and ten times as long.
        data = stringzilla.translate(data, _LOWER_CASE)
        if any(stringzilla.find(data, mark) >= 0 for mark in self._marks):
            return True
        return stringzilla.find(data, b"\\u") >= 0 and _ESCAPED_LETTER.search(data) is not None

    def allows_log(self, location: Location) -> bool:
        if self._marks is None or location.container or not os.path.isfile(location.path):
            return True
        try:
            with open_shared(location.path) as file:
                data = file.read(_CHUNK_BYTES)
                # A compressed log, or one in UTF-16, is ruled out only call by call.
                if not data.startswith(b'{"'):
                    return True
                while not self.allows(data):
                    if not (more := file.read(_CHUNK_BYTES)):
                        return False
                    data = data[-_OVERLAP:] + more
        except OSError:
            pass
        return True


def _marks_of(text: str) -> list[bytes] | None:
    """Give byte strings of which a log has at least one, if it holds the text. None if there are no such."""
    elsewhere = [*_ENCODED, *{agent.stored_mark for agent in AGENTS if agent.stored_mark}]
    # Quotes, backslashes and the like may be escaped, so only a run of letters and digits is looked for.
    if words := [word[:_OVERLAP] for word in _WORD.findall(text) if word not in _own_words()]:
        word = max(words, key=len)
        others = [spelling for letter, spelling in _LOWER_CASE_IS_ASCII.items() if letter in word]
        return [word.encode(), *others, *elsewhere]
    if character := _CASELESS.search(text):
        encoded = character[0].encode()
        as_git_quotes_it = f"{encoded[0]:o}"
        return [encoded, f"u{ord(character[0]):04x}".encode(), f"\\{as_git_quotes_it}".encode(), *elsewhere]
    return None


@cache
def _own_words() -> str:
    words = [word for agent in AGENTS for word in (*agent.views, *agent.added_words)]
    return " ".join([*_COMMON_WORDS, *words]).lower()
