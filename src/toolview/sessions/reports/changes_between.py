"""Whether something happened between two calls that makes the second a check, and no mere repeat."""

from bisect import bisect_right
from functools import cached_property

from toolview.logs.index import CallRef
from toolview.sessions.default_registry import default_registry
from toolview.sessions.file_edits import may_be_an_edit
from toolview.sessions.log import Log


class ChangesBetween:
    """Looks at the log's calls only when it is first asked."""

    def __init__(self, log: Log) -> None:
        self._log = log

    def exist(self, earlier: CallRef, later: CallRef) -> bool:
        if earlier.compactions != later.compactions:
            return True
        start, end = self._places[earlier.position], self._places[later.position]
        # A command such as `pip install` changes what another one finds, and records no edit.
        if self._is_a_command(later) and _has_one_between(self._commands, start, end):
            return True
        return _has_one_between(self._edits, start, end)

    @cached_property
    def _calls(self) -> list[CallRef]:
        return [entry for entry, _ in self._log.index.in_reading_order() if isinstance(entry, CallRef)]

    @cached_property
    def _places(self) -> dict[int, int]:
        """The place of each position in reading order, where a subagent's calls follow its start."""
        return {call.position: place for place, call in enumerate(self._calls)}

    @cached_property
    def _commands(self) -> list[int]:
        return [place for place, call in enumerate(self._calls) if _worked(call) and self._is_a_command(call)]

    @cached_property
    def _edits(self) -> list[int]:
        return [place for place, call in enumerate(self._calls) if _worked(call) and self._may_edit(call)]

    def _may_edit(self, call: CallRef) -> bool:
        # A subagent's edits may lie in a log that is not read.
        return call.child_session is not None or may_be_an_edit(self._log, call)

    def _is_a_command(self, call: CallRef) -> bool:
        claim = default_registry().find(call.name, self._log.index.info.agent)
        return claim is not None and claim.kind == "execute"


def _worked(call: CallRef) -> bool:
    return call.state == "ok" and not call.failed


def _has_one_between(places: list[int], start: int, end: int) -> bool:
    following = bisect_right(places, start)
    return following < len(places) and places[following] < end
