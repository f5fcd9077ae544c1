"""How serious a line of a log is."""

import re
from typing import Literal

Level = Literal["error", "warning", "info", "debug"]

_WORDS: dict[Level, str] = {
    "error": "ERROR ERR FATAL CRITICAL SEVERE PANIC",
    "warning": "WARNING WARN",
    "info": "INFO LOG NOTICE",
    "debug": "DEBUG TRACE VERBOSE",
}
LEVEL_OF = {word: level for level, words in _WORDS.items() for word in words.split()}
_ANY = "|".join(LEVEL_OF)

# "INFO", "[warn]" or "level=error", before the message starts
LEVEL = rf".{{0,60}}?(?:(?<![\w/.=-])({_ANY})(?![\w/.=-])|(?i:\[({_ANY})\]|\blevel=\"?({_ANY})\b))"
# GET https://a.example/cart => [500]
REQUEST = r"(?![-*] [`*]).{0,80}?\b(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\]? +(?:/|https?://)\S*+"
# "2026-03-28T07:10:03.101Z Starting", which among lines with a level is an entry too
STAMP = r"\[?\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d[\d.,:+Z-]*+\]? +[^\s,|]"
# ReferenceError: x is not defined
THROWN = r"(?:Uncaught )?[\w.]{0,60}(?:Error|Exception): "

_LEVEL = re.compile(LEVEL)
_REQUEST = re.compile(REQUEST)
_STAMP = re.compile(STAMP)
_THROWN = re.compile(THROWN)
# What follows a request's address when it failed: a status from 400, or the word.
_BAD_ANSWER = re.compile(r"(?: HTTP/[\d.]+)?\W{0,20}?(?:status\W{1,3})?(?:[45]\d\d\b|(?i:failed))")


def is_request(line: str) -> bool:
    return _REQUEST.match(line) is not None


def has_a_stamp(line: str) -> bool:
    return _STAMP.match(line) is not None


def level_of(line: str) -> Level | None:
    """Give the level that a line states. None for one that states none, such as a frame of a stack."""
    if named := _LEVEL.match(line):
        return LEVEL_OF[named[named.lastindex or 0].upper()]
    if request := _REQUEST.match(line):
        return "error" if _BAD_ANSWER.match(line, request.end()) else "info"
    return "error" if _THROWN.match(line) else None
