"""How often each tool and server was called and failed, and its time. Every surface counts through this."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, TypeVar, cast

from msgspec import Struct

from toolview.core.wire_names import Label
from toolview.logs.index import CallRef, Index, Ref
from toolview.sessions.tool_groups import group_of


class CountedCall(Struct, array_like=True, gc=False):
    """As much of a call as totals need."""

    name: str | None
    label: Label
    group: str
    failed: bool
    own_ms: int | None


@dataclass
class Totals:
    """Of one tool, or of all the tools of a server. `offered` counts tools, and is None where not known."""

    group: str
    name: str | None
    server: str | None
    tool: str | None
    offered: int | None = None
    called: int = 0
    failed: int = 0
    timed: int = 0
    total_ms: int = 0

    @property
    def duration_ms(self) -> int | None:
        return self.total_ms if self.timed else None

    def count(self, call: CountedCall, times: int = 1) -> None:
        """Count a call, or with -1 take it back."""
        self.called += times
        if call.failed:
            self.failed += times
        if call.own_ms is not None:
            self.timed += times
            self.total_ms += times * call.own_ms

    def include(self, tool: Self) -> None:
        if tool.offered:
            self.offered = (self.offered or 0) + tool.offered
        self.called += tool.called
        self.failed += tool.failed
        self.timed += tool.timed
        self.total_ms += tool.total_ms

    def as_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "server": self.server,
            "tool": self.tool,
            "offered": None if self.offered is None else bool(self.offered),
            "called": self.called,
            "failed": self.failed,
            "durationMs": self.duration_ms,
        }


T = TypeVar("T", bound=Totals)


def group_by_server(tools: Iterable[T]) -> list[tuple[T, list[T]]]:
    """Give each server's totals with its tools, in the order of the tools."""
    servers: dict[str, tuple[T, list[T]]] = {}
    for tool in tools:
        if tool.group not in servers:
            servers[tool.group] = type(tool)(tool.group, None, tool.server, None), []
        server, its_tools = servers[tool.group]
        server.include(tool)
        its_tools.append(tool)
    return list(servers.values())


class OwnTimes:
    """Each call's duration, less that of the calls that it made."""

    def __init__(self, calls: Iterable[CallRef] = ()) -> None:
        self._noted_ms: dict[int, int] = {}
        self._inside_ms: Counter[int] = Counter()
        for call in calls:
            self.note(call)

    def note(self, call: CallRef) -> None:
        if call.parent_position is not None:
            duration = call.duration_ms or 0
            self._inside_ms[call.parent_position] += duration - self._noted_ms.get(call.position, 0)
            self._noted_ms[call.position] = duration

    def of(self, call: CallRef) -> int | None:
        if call.duration_ms is None:
            return None
        return max(0, call.duration_ms - self._inside_ms.get(call.position, 0))


class SessionTotals:
    """The totals of a session's own calls. A growing session costs only the calls that have changed."""

    def __init__(self, index: Index, entries: Iterable[Ref] = ()) -> None:
        self._index = index
        self._own_times = OwnTimes()
        # By wire name too, since an alias can give two servers one label.
        self._tools: dict[tuple[str | None, Label], Totals] = {}
        self._counted: dict[int, CountedCall] = {}
        self.update(entries)

    def update(self, entries: Iterable[Ref]) -> None:
        """Count entries that are new or have changed."""
        calls = [entry for entry in entries if isinstance(entry, CallRef)]
        for call in calls:
            self._own_times.note(call)
        for call in calls:
            self._recount(call)
            # A script's own time changes with that of its calls.
            if call.parent_position in self._counted:
                self._recount(cast(CallRef, self._index.entries[call.parent_position]))

    def by_server(self) -> list[tuple[Totals, list[Totals]]]:
        """Give the servers by name, the agent's own tools last, and the tools that took longest first."""
        tools = {key: tool for key, tool in self._tools.items() if tool.called}
        for name, label in self._index.offered.items():
            tools.setdefault((name, label), Totals(self._group_of(label), name, *label)).offered = 1
        return group_by_server(sorted(tools.values(), key=_in_report_order))

    def _group_of(self, label: Label) -> str:
        return group_of(label, self._index.info.agent)

    def _recount(self, call: CallRef) -> None:
        if earlier := self._counted.pop(call.position, None):
            self._tools[earlier.name, earlier.label].count(earlier, -1)
        if call.inherited:
            return
        key = call.name, call.label
        if key not in self._tools:
            is_known = would_be_listed(call, self._index)
            self._tools[key] = Totals(
                self._group_of(call.label), call.name, *call.label, offered=0 if is_known else None
            )
        counted = CountedCall(
            call.name, call.label, self._tools[key].group, call.failed, self._own_times.of(call)
        )
        self._counted[call.position] = counted
        self._tools[key].count(counted)


def would_be_listed(call: CallRef, index: Index) -> bool:
    """Say whether a log would list the tool of a call. A script's tools are offered inside the script."""
    return index.lists_all_tools and call.parent is None


def _in_report_order(tool: Totals) -> tuple[bool, str, int, int, str]:
    return tool.server is None, tool.server or "", -tool.total_ms, -tool.called, tool.tool or ""
