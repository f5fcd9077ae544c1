"""The filters that `show`, `export` and the Python API share."""

import re
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase

from msgspec import Struct

from toolview.core import exact
from toolview.core.model import Call
from toolview.logs.index import CallRef, Ref
from toolview.sessions.log import Log
from toolview.sessions.present import present


class Selection(Struct, frozen=True):
    """Servers and tools are names or shell patterns. A tool matches by its label or its wire name."""

    servers: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    failed: bool = False
    grep: re.Pattern[str] | None = None
    suspect: bool = False

    @property
    def narrows(self) -> bool:
        return self != Selection()

    def takes(self, log: Log, entry: Ref) -> bool:
        """Say whether an entry passes. Messages do only when no filter is set."""
        if not isinstance(entry, CallRef):
            return not self.narrows
        return (
            _any_match(self.servers, [entry.label.server])
            and _any_match(self.tools, [entry.label.tool, entry.name])
            and self._has_the_outcome(log, entry)
            and (self.grep is None or any(map(self.grep.search, searchable(log.load_call(entry)))))
        )

    def _has_the_outcome(self, log: Log, call: CallRef) -> bool:
        """Say whether a call failed or looks so, as asked. With both asked for, either will do."""
        if not (self.failed or self.suspect) or (self.failed and call.failed):
            return True
        return self.suspect and call.state == "ok" and present(log.load_call(call)).looks_failed


def _any_match(patterns: tuple[str, ...], names: Iterable[str | None]) -> bool:
    return not patterns or any(fnmatchcase(name, pattern) for name in names if name for pattern in patterns)


def searchable(call: Call) -> Iterator[str]:
    """Give the arguments and the result, and where they hold JSON escapes, also what those stand for."""
    for text in (call.arguments, call.raw_text or ""):
        yield text
        if "\\" in text and text.lstrip()[:1] in "[{":
            try:
                yield "\n".join(_strings(exact.loads(text)))
            except ValueError:
                continue


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for child in [*value, *value.values()] if isinstance(value, dict) else value:
            yield from _strings(child)
