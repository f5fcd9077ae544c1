"""A session together with the sessions of its subagents."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from weakref import WeakKeyDictionary

from msgspec import structs

from toolview.agents.agent import Agent
from toolview.core.errors import ToolviewError
from toolview.core.model import Call, Message, SessionInfo
from toolview.logs.index import CallRef, MessageRef
from toolview.logs.location import Location
from toolview.sessions.discovery.log_files import ListedSession, describe_logs, find_related_logs
from toolview.sessions.discovery.unreadable_stores import ignore
from toolview.sessions.log import Log, Outcome


class _Neighbours:
    """The logs among which a session's subagents would lie, as they were when it had been read this far."""

    def __init__(self, log: Log, location: Location) -> None:
        self.progress = log.source.progress
        self._names = {near: str(near) for near in find_related_logs(location, log.index.info)}

    def named(self, session_id: str | None) -> list[ListedSession]:
        """Describe those that may be a session. Most logs have their id in their name."""
        named = [near for near, name in self._names.items() if session_id and session_id in name]
        return list(describe_logs(named, ignore)) if named else self._all

    @cached_property
    def _all(self) -> list[ListedSession]:
        return list(describe_logs(self._names, ignore))


_NEIGHBOURS: WeakKeyDictionary[Log, _Neighbours] = WeakKeyDictionary()


def child_of(log: Log, ref: CallRef, call: Call) -> Location | None:
    """Find the log of the session that a call started: by its id, or failing that by its title."""
    title = log.agent.child_title(call) if log.agent else None
    if log.location is None or (ref.child_session is None and title is None):
        return None
    if log not in _NEIGHBOURS or _NEIGHBOURS[log].progress != log.source.progress:
        _NEIGHBOURS[log] = _Neighbours(log, log.location)
    found = _NEIGHBOURS[log].named(ref.child_session)
    children = [each.location for each in found if is_child(each.info, log, ref, title)]
    return children[0] if len(children) == 1 or (children and ref.child_session) else None


def is_child(info: SessionInfo, parent: Log, ref: CallRef, title: str | None) -> bool:
    if ref.child_session is not None:
        return info.id == ref.child_session
    return (info.parent, info.title) == (parent.index.info.id, title)


def count_subagent_calls(log: Log, ref: CallRef, call: Call) -> int | None:
    location = None if isinstance(log, LogWithSubagents) else child_of(log, ref, call)
    with suppress(ToolviewError):
        if location:
            with Log.open(location) as child:
                return sum(not made.inherited for made in child.read_whole().index.calls())
    return None


def count_subagent_logs(log: Log) -> int:
    """Count the subagents of a session that have a log of their own."""
    may_go_by_title = log.agent is not None and log.agent.child_title is not Agent.child_title
    starters = [ref for ref in _own_calls(log) if ref.child_session or may_go_by_title]
    return len({child_of(log, ref, log.load_call(ref)) for ref in starters} - {None})


def is_a_subagents_call(log: Log, ref: CallRef) -> bool:
    return isinstance(log, LogWithSubagents) and log.original(ref)[1] is not ref


class LogWithSubagents(Log):
    """A log whose index also has its subagents' calls. They are numbered after its own."""

    def __init__(self, root: Log) -> None:
        super().__init__(root.source, root.location)
        self.index, self.agent = root.read_whole().index, root.agent
        self._root = root
        self._children: dict[Location, Log] = {}
        self._originals: dict[int, tuple[Log, CallRef]] = {}
        self._parents = {call.parent_position for call in self.index.calls()}
        # The list grows while it is gone through, so a subagent's subagents are taken too.
        for entry in self.index.entries:
            if isinstance(entry, CallRef) and not entry.inherited:
                self._adopt(entry)

    def close(self) -> None:
        for log in (self._root, *self._children.values()):
            log.close()

    @property
    def survives_a_fork(self) -> bool:
        return all(log.survives_a_fork for log in (self._root, *self._children.values()))

    def read_whole(self) -> "LogWithSubagents":
        return self

    def load_call(self, ref: CallRef, *, images: bool = False) -> Call:
        log, original = self.original(ref)
        return structs.replace(log.load_call(original, images=images), number=ref.number, parent=ref.parent)

    def records_of(self, ref: CallRef) -> list[bytes]:
        log, original = self.original(ref)
        return log.records_of(original)

    def load_arguments(self, ref: CallRef) -> str:
        log, original = self.original(ref)
        return log.load_arguments(original)

    def load_outcome(self, ref: CallRef) -> Outcome:
        log, original = self.original(ref)
        return log.load_outcome(original)

    def load_message(self, ref: MessageRef) -> Message:
        return self._root.load_message(ref)

    def original(self, ref: CallRef) -> tuple[Log, CallRef]:
        """Give the log that has a call, and the call as that log has it."""
        return self._originals.get(ref.position, (self._root, ref))

    def _adopt(self, starter: CallRef) -> None:
        log, original = self.original(starter)
        location = child_of(log, original, log.load_call(original))
        if location is None and original.child_session and starter.position not in self._parents:
            self.index.report(f"the log of the subagent of call {starter.number} was not found")
        if location is None or location in self._children or location == self.location:
            return
        try:
            child = self._children[location] = Log.open(location)
            self._copy_calls(child.read_whole(), starter)
            for problem in child.problems:
                self.index.report(f"the subagent of call {starter.number}: {problem}")
        except ToolviewError as error:
            self.index.report(str(error))

    def _copy_calls(self, child: Log, starter: CallRef) -> None:
        copies: dict[int | None, CallRef] = {}
        for made in _own_calls(child):
            parent = copies.get(made.parent_position, starter)
            self.index.call_count += 1
            copy = structs.replace(
                made,
                parent=parent.id,
                parent_position=parent.position,
                number=self.index.call_count,
                origin=made.origin and copies.get(made.origin.position),
            )
            self.index.add(copy)
            self._parents.add(parent.position)
            copies[made.position], self._originals[copy.position] = copy, (child, made)


def _own_calls(log: Log) -> Iterator[CallRef]:
    return (call for call in log.index.calls() if not call.inherited)
