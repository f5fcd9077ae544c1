"""Masks likely secrets in calls and messages, before any view can copy them."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import UNSET, structs

from toolview.core import exact
from toolview.core.model import Call, Content, Media, Text
from toolview.formats import values
from toolview.masking import columns, keyed, rules
from toolview.masking.nested import Span

MASK = "[masked]"
_JSON_TOKEN = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?|[\[{]|[\]}]|[^\s"\[\]{},:]+')
_LINE = re.compile(r"\S[^\r\n]*")
_DISTINCTIVE = re.compile(r"(?=.*\d)(?=.*[A-Za-z]).{8,}|.{20,}")
_TEXT_FIELDS = ("id", "name", "server", "tool", "cwd", "root", "subject", "arguments")
_MAX_NESTED_JSON = 4
_WORTH_REMEMBERING = 500


class Masker:
    """A distinctive value that was masked once is masked from then on, wherever it stands."""

    def __init__(self, patterns: Sequence[re.Pattern[str]] = ()) -> None:
        self._patterns = patterns
        self._found: set[str] = set()
        self._distinctive: set[str] = set()
        self._nearby: set[str] = set()
        self._clean: set[int] = set()

    @property
    def count(self) -> int:
        """Distinct values masked. Each line of a private key is one."""
        return len(self._found)

    def restart_count(self) -> None:
        self._found.clear()

    def call(self, call: Call) -> Call:
        result = call.result
        extras = [] if result is None else [result.meta, result.structured, result.mcp_meta, result.report]
        labels = [
            call.id,
            call.name,
            call.cwd,
            call.root,
            call.subject,
            call.hints,
            call.progress,
            *map(_without_data, result.content if result else ()),
        ]
        if not any(
            map(self._is_suspect, [call.text or "", f"{call.arguments}\n{_dumped([*labels, *extras])}"])
        ):
            return call
        with self._knowing(self._secret_lines(_strings(extras))):
            if result is not None:
                meta, structured, mcp_meta, report = self._value(extras)
                content = tuple(map(self._content, result.content))
                result = structs.replace(
                    result,
                    content=content,
                    meta=meta,
                    structured=structured,
                    mcp_meta=mcp_meta,
                    report=report,
                )
            texts = {key: self._value(getattr(call, key)) for key in _TEXT_FIELDS}
            if call.hints:
                texts["hints"] = structs.replace(call.hints, title=self._value(call.hints.title))
            if call.progress:
                texts["progress"] = structs.replace(call.progress, message=self._value(call.progress.message))
        return structs.replace(call, result=result, **texts)

    def _secret_lines(self, lines: list[str]) -> Iterator[str]:
        """Data can hold a file line by line, and only the lines together show a key that spans them."""
        text = "\n".join(lines)
        return _lines_in(text, self._spans(text))

    @contextmanager
    def _knowing(self, pieces: Iterable[str]) -> Iterator[None]:
        before = self._nearby
        self._nearby = before | {piece for piece in pieces if len(piece) >= 4}
        try:
            yield
        finally:
            self._nearby = before

    def text(self, text: str, depth: int = 0) -> str:
        """JSON stays valid, and the number of lines stays the same."""
        if not self._is_suspect(text):
            return text
        return self._json(text, depth) if depth < _MAX_NESTED_JSON and _is_json(text) else self._plain(text)

    def _is_suspect(self, text: str) -> bool:
        if self._patterns or any(self._known_in(text)):
            return True
        # An export reads everything twice.
        fingerprint = hash(text)
        if fingerprint in self._clean:
            return False
        suspect = rules.may_hold_secret(text)
        if not suspect and len(text) > _WORTH_REMEMBERING:
            self._clean.add(fingerprint)
        return suspect

    def _known_in(self, text: str) -> Iterator[str]:
        return (value for known in (self._distinctive, self._nearby) for value in known if value in text)

    def _spans(self, text: str) -> Iterator[Span]:
        yield from rules.secret_spans(text)
        for pattern in self._patterns:
            yield from (match.span() for match in pattern.finditer(text) if match[0])

    def _plain(self, text: str) -> str:
        spans = list(self._spans(text))
        for value in list(self._known_in(text)):
            spans += [match.span() for match in re.finditer(re.escape(value), text)]
        pieces, at = [], 0
        for start, end in _merged(spans):
            pieces += [text[at:start], self._hide(text[start:end])]
            at = end
        return "".join([*pieces, text[at:]])

    def _hide(self, secret: str) -> str:
        for line in set(_LINE.findall(secret)) - {MASK}:
            self._found.add(line)
            if _DISTINCTIVE.fullmatch(line):
                self._distinctive.update([line, exact.dumps(line)[1:-1]])
        return _LINE.sub(MASK, secret)

    def _json(self, source: str, depth: int) -> str:
        """Token by token, so that all that is not masked keeps its exact text."""
        under_secret_key = [False]
        key_is_secret = False

        # What a pattern finds across tokens, such as a key with its value, no single token shows.
        spans = list(self._spans(source))
        across = _merged(spans)

        def straddles(token: re.Match[str]) -> bool:
            start, end = token.span()
            low, high = across[at - 1] if (at := bisect_right(across, (end,))) else (0, 0)
            whole = (start + 1, end - 1) if token[1] else (start, end)
            return high > start and (low < start or high > end or (low, high) == whole)

        def masked(token: re.Match[str]) -> str:
            nonlocal key_is_secret
            secret, key_is_secret = key_is_secret or under_secret_key[-1], False
            if token[0] in "[{":
                under_secret_key.append(secret)
            elif token[0] in "]}":
                under_secret_key.pop()
            elif token[0] not in ("true", "false", "null"):
                old = json.loads(exact.mend_surrogates(token[1])) if token[1] else token[0]
                key_is_secret = bool(token[2]) and keyed.is_secret_key(old)
                hidden = not token[2] and (secret or straddles(token))
                new = self._hide(old) if hidden else self.text(old, depth + 1)
                return token[0] if new == old else exact.dumps(new) + (token[2] or "")
            return token[0]

        has_key = "PRIVATE KEY" in source
        pieces = self._secret_lines(_strings(values.parse(source))) if has_key else _lines_in(source, spans)
        with self._knowing(pieces):
            return _JSON_TOKEN.sub(masked, source)

    def _content(self, item: Content) -> Content:
        fields = [name for name in item.__struct_fields__ if name not in ("data", "width", "height")]
        return structs.replace(item, **{name: self._value(getattr(item, name)) for name in fields})

    def _value(self, value: Any, secret: bool = False) -> Any:
        if isinstance(value, dict):
            return dict(self._members(value, secret))
        if isinstance(value, list):
            return [self._value(child, secret) for child in value]
        if isinstance(value, str | exact.Number):
            hidden = self._hide(str(value)) if secret else self.text(str(value))
            return value if hidden == str(value) else hidden
        return self._hide(str(value)) if secret and exact.is_number(value) else value

    def _members(self, members: dict[str, Any], secret: bool) -> Iterator[tuple[str, Any]]:
        hidden = set() if secret else columns.secret_columns(members)
        for key, value in members.items():
            if hidden and not keyed.is_secret_key(key) and _are_rows(value):
                masked = [[self._value(cell, at in hidden) for at, cell in enumerate(row)] for row in value]
            else:
                masked = self._value(value, secret or keyed.is_secret_key(key))
            yield self.text(key), masked


def _lines_in(text: str, spans: Iterable[Span]) -> Iterator[str]:
    return (line for span in spans for line in _LINE.findall(text, *span))


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, list) for row in value)


def _is_json(text: str) -> bool:
    """One value, or records one after another. Python's `repr` is not JSON."""
    start = text.lstrip()
    if not start.startswith(("{", "[", '"')):
        return False
    try:
        exact.value_at(start, 0)
        values.parse(text)
    except ValueError:
        return False
    return True


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged


def _strings(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [
            text
            for child in (value.values() if isinstance(value, dict) else value)
            for text in _strings(child)
        ]
    return [value] if isinstance(value, str) else []


def _without_data(item: Content) -> Content | None:
    """What a block holds besides its text and its bytes."""
    if isinstance(item, Text):
        return None
    return structs.replace(item, data=None) if isinstance(item, Media) else item


def _dumped(parts: list[Any]) -> str:
    return exact.dumps([part for part in parts if part is not UNSET])
