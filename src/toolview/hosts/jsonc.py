"""JSON with comments and trailing commas, as editors' settings have it, changed in place.

Python's own parser reads the text once these are blanked out. It accepts what hosts accept, where a JSON5
parser would also take files that they refuse.
"""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = re.compile(rf"{_STRING}|(?P<blank>//[^\r\n]*+|/\*[\s\S]*?\*/|\A\ufeff)")
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(?P<blank>,)(?=\s*+[]}}])")
_SEPARATORS = re.compile(r"[\s,:]*+")
_COMMA = re.compile(r"\s*+,")
_INDENT = re.compile(r"\r?\n[ \t]*+\Z")
_DECODER = json.JSONDecoder()


class _Child(NamedTuple):
    """A member or an item. A member's `start` is that of its key."""

    key: str | int
    start: int
    value_start: int
    end: int


def loads(text: str) -> Any:
    """Raises json.JSONDecodeError, whose line is that of the text. A text with no value gives None."""
    strict = _blanked(_TRAILING_COMMA, _blanked(_COMMENT, text))
    return json.loads(strict) if strict.strip() else None


def with_value(text: str, path: Sequence[str], old: Any, new: Any) -> str:
    """Change the value at a path from `old` to `new`. All that they share keeps its text."""
    if isinstance(old, dict) and isinstance(new, dict):
        return _with_members(text, path, old, new)
    if old == new:
        return text
    if isinstance(old, list) and isinstance(new, list):
        added = len(new) - len(old)
        if added > 0 and new[added:] == old:
            return _Container(text, path).inserting(0, _dumps(new[:added])[1:-1])
        if added < 0 and old[-added:] == new:
            return _Container(text, path).removing(0, -added - 1)
    member = _Container(text, path[:-1]).member(path[-1])
    return text[: member.value_start] + _dumps(new) + text[member.end :]


def _with_members(text: str, path: Sequence[str], old: dict[str, Any], new: dict[str, Any]) -> str:
    before: str | None = None
    for key, value in new.items():
        if key not in old:
            container = _Container(text, path)
            place = 0 if before is None else container.place_of(before) + 1
            text = container.inserting(place, f"{_dumps(key)}: {_dumps(value)}")
        elif old[key] != value:
            text = with_value(text, [*path, key], old[key], value)
        before = key
    for key in old.keys() - new.keys():
        container = _Container(text, path)
        text = container.removing(container.place_of(key), container.place_of(key))
    return text


class _Container:
    """The object or the list at a path."""

    def __init__(self, text: str, path: Sequence[str]) -> None:
        self._text = text
        self._without_comments = _blanked(_COMMENT, text)
        self._strict = _blanked(_TRAILING_COMMA, self._without_comments)
        self._open(self._skip(0))
        for key in path:
            self._open(self.member(key).value_start)

    def place_of(self, key: str) -> int:
        # Of a key that is repeated, the last counts.
        return max(at for at, child in enumerate(self._children) if child.key == key)

    def member(self, key: str) -> _Child:
        return self._children[self.place_of(key)]

    def inserting(self, place: int, source: str) -> str:
        if place:
            at = self._children[place - 1].end
            return self._spliced(at, at, "," + (self._line_start or " ") + source)
        if not self._children:
            return self._spliced(self._inside, self._inside, source)
        if self._line_start:
            return self._spliced(self._inside, self._inside, f"{self._line_start}{source},")
        at = self._children[0].start
        return self._spliced(at, at, f"{source}, ")

    def removing(self, first: int, last: int) -> str:
        """Take out some children, as `inserting` would have put them in. Their comments stay."""
        start, end = self._children[first].start, self._children[last].end
        if first:
            start = self._children[first - 1].end
        elif self._line_start or last + 1 == len(self._children):
            comma = _COMMA.match(self._without_comments, end)
            start, end = self._inside, comma.end() if comma else end
        else:
            end = self._children[last + 1].start
        comments = filter(None, (found["blank"] for found in _COMMENT.finditer(self._text, start, end)))
        line_end = self._line_start or "\n"
        return self._spliced(start, end, "".join(f" {comment}{line_end}" for comment in comments))

    @property
    def _line_start(self) -> str:
        """The line end and the indentation before the first child, if that starts a line."""
        indent = _INDENT.search(self._text, self._inside, self._children[0].start)
        return indent[0] if indent else ""

    def _open(self, start: int) -> None:
        self._inside = start + 1
        self._children: list[_Child] = []
        at = self._skip(self._inside)
        while self._strict[at] not in "]}":
            key, value_start = len(self._children), at
            if self._strict[start] == "{":
                key, end_of_key = _DECODER.raw_decode(self._strict, at)
                value_start = self._skip(end_of_key)
            _, end = _DECODER.raw_decode(self._strict, value_start)
            self._children.append(_Child(key, at, value_start, end))
            at = self._skip(end)

    def _skip(self, at: int) -> int:
        separators = _SEPARATORS.match(self._strict, at)
        assert separators
        return separators.end()

    def _spliced(self, start: int, end: int, source: str) -> str:
        return self._text[:start] + source + self._text[end:]


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    """Put spaces in the place of a pattern's group `blank`. Nothing moves, and each line stays."""
    return pattern.sub(lambda found: re.sub(r"[^\n]", " ", found[0]) if found["blank"] else found[0], text)


def _dumps(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
