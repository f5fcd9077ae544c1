"""The filters that `show`, `export`, `find` and the Python API share."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from msgspec import Struct

from toolview.cards.generic import cards_in
from toolview.cards.row import Row
from toolview.logs.index import CallRef, Ref
from toolview.sessions.file_edits import is_an_edit
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.search.text_matching import matching_line
from toolview.sessions.tool_groups import BUILT_IN, NO_SERVER, UNKNOWN_TOOL, group_of

_RANGE = re.compile(r"(\d{1,9})-(\d{1,9})")


class Selection(Struct, frozen=True):
    """Servers and tools are names or shell patterns. A tool matches by its label or its wire name.

    `kinds` are those of rows or of cards, and `calls` are numbers, ranges of them, or ids.
    """

    servers: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    failed: bool = False
    grep: re.Pattern[str] | None = None
    suspect: bool = False
    kinds: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    min_tokens: int | None = None

    @property
    def narrows(self) -> bool:
        return self != Selection()

    def takes(self, log: Log, entry: Ref) -> bool:
        """Say whether an entry passes. Messages do only when no filter is set."""
        if not isinstance(entry, CallRef):
            return not self.narrows
        return (
            (not self.calls or any(_has_address(entry, address, log) for address in self.calls))
            and (not self.servers or takes_group(self.servers, group_of(entry.label, log.index.info.agent)))
            and (any_match(self.tools, [entry.label.tool, entry.name]) or self._takes_unnamed(entry))
            and self._has_the_outcome(log, entry)
            and (self.min_tokens is None or self._is_large_enough(log.load_call(entry).result_tokens))
            and (not self.kinds or not _kinds_of(present(log.load_call(entry))).isdisjoint(self.kinds))
            and (self.grep is None or matching_line(log.load_call(entry), self.grep) is not None)
        )

    def _takes_unnamed(self, call: CallRef) -> bool:
        return call.label.tool is None and UNKNOWN_TOOL in self.tools

    def _is_large_enough(self, tokens: int | None) -> bool:
        return tokens is not None and tokens >= (self.min_tokens or 0)

    def _has_the_outcome(self, log: Log, call: CallRef) -> bool:
        """Say whether a call failed or looks so, as asked. With both asked for, either will do."""
        if not (self.failed or self.suspect) or (self.failed and call.failed):
            return True
        return self.suspect and call.state == "ok" and present(log.load_call(call)).looks_failed


def _has_address(call: CallRef, address: str, log: Log) -> bool:
    """An id may be a number too. It counts as one only where no row has that number."""
    if (numbers := _RANGE.fullmatch(address)) and address not in log.index.by_id:
        return int(numbers[1]) <= call.number <= int(numbers[2])
    is_a_number = address.isdecimal() and 0 < int(address) <= log.index.call_count
    return call.number == int(address) if is_a_number else call.id == address


def _kinds_of(row: Row) -> set[str]:
    kinds: set[str] = {row.kind}
    kinds.update(card.tag for card in [row.card, *cards_in(row.card)] if card)
    if is_an_edit(row):
        kinds.add("edit")
    return kinds


def takes_group(patterns: tuple[str, ...], group: str) -> bool:
    """Say whether `--server` names a group. A stand-in must be named itself, since `*` means every server."""
    if group in (BUILT_IN, NO_SERVER):
        return not patterns or group.lower() in map(str.lower, patterns)
    return any_match(patterns, [group])


def any_match(patterns: tuple[str, ...], names: Iterable[str | None]) -> bool:
    return not patterns or any(fnmatchcase(name, pattern) for name in names if name for pattern in patterns)
