"""What a session keeps in memory: small references to records that are loaded on demand."""

import zlib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from msgspec import Struct, structs

from toolview.core.exit_status import NO_STATUS, ExitStatus, has_failed
from toolview.core.model import Hints, Progress, Role, SessionInfo, State, Tokens
from toolview.core.wire_names import Label
from toolview.logs.compaction import has_shrunk
from toolview.logs.definitions import Definition
from toolview.logs.record_source import Place

MAX_PROBLEMS = 200
_MOST_UNREAD_KINDS = 20


class CallRef(Struct, gc=False):
    id: str
    name: str | None
    label: Label
    started_ms: int | None = None
    request: Place | None = None
    parent: str | None = None
    response: Place | None = None
    event: Place | None = None
    state: State = "running"
    exit_status: ExitStatus = NO_STATUS
    duration_ms: int | None = None
    child_session: str | None = None
    inherited: bool = False
    position: int = 0
    number: int = 0
    parent_position: int | None = None
    cwd: str | None = None
    progress: Progress | None = None
    hints: Hints | None = None
    origin: "CallRef | None" = None
    """The earlier call that this one continues, such as the command that it polls."""
    report: Place | None = None
    """Where a subagent's report lies, if it came after the call's own result."""
    id_scope: str = ""
    """Within what the id is unique, if that is less than everywhere. Each run of a server counts from 1."""
    compactions: int = 0
    """Two calls differ in this if the context was compacted between them."""

    @property
    def places(self) -> list[Place]:
        """Where the records lie from which the call is loaded."""
        own = [self.request, self.response, self.event, self.report]
        return [place for place in own if place is not None] + (self.origin.places if self.origin else [])

    @property
    def failed(self) -> bool:
        return has_failed(self.state, self.exit_status)

    def identity(self, agent: str | None) -> int | None:
        """Give a number that a call shares with the copies that a resume writes. Ids alone recur."""
        if self.started_ms is None:
            return None
        return self.started_ms << 32 | zlib.crc32(f"{agent} {self.id_scope} {self.id} {self.name}".encode())


class MessageRef(Struct, gc=False):
    role: Role
    place: Place
    inherited: bool = False
    position: int = 0


Ref = CallRef | MessageRef


class Index:
    """Entries in order of first start. `changes` logs the position of each one added or changed."""

    def __init__(self) -> None:
        self.info = SessionInfo()
        self.entries: list[Ref] = []
        self.call_count = 0
        self.changes: list[int] = []
        self.offered: dict[str, Label] = {}
        self.definitions: dict[str, Definition] = {}
        """Those of the offered tools, where the log has them."""
        self.deferred: set[str] = set()
        """The offered tools of which the model knows only the name, until it asks for more."""
        self.lists_all_tools = False
        """Whether a tool that is not in `offered` was not offered."""
        self.cwd: str | None = None
        """The working directory now. `info` has the first."""
        self.tokens = Tokens()
        self.compactions = 0
        self.by_id: dict[str, CallRef] = {}
        self.running: dict[int, CallRef] = {}
        self.problems: list[str] = []
        self.problem_count = 0
        self.unread: Counter[str] = Counter()
        """How many records of each kind hold a call or a result that got no row."""
        self.true_labels: dict[str, Label] = {}
        self._counted: dict[object, Tokens] = {}
        self._latest_input = 0

    def calls(self) -> Iterator[CallRef]:
        return (entry for entry in self.entries if isinstance(entry, CallRef))

    def in_reading_order(self) -> Iterator[tuple[Ref, int]]:
        """Give each entry with its depth, and sub-calls directly under their parent."""
        children: dict[int | None, list[Ref]] = {None: []}
        for entry in self.entries:
            parent = entry.parent_position if isinstance(entry, CallRef) else None
            children.setdefault(parent, []).append(entry)
        stack = [(entry, 0) for entry in reversed(children[None])]
        while stack:
            entry, depth = stack.pop()
            yield entry, depth
            stack += [(child, depth + 1) for child in reversed(children.get(entry.position, ()))]

    def describe(self, **known: Any) -> None:
        self.info = structs.replace(self.info, **{key: value for key, value in known.items() if value})

    def change_directory(self, cwd: str | None) -> None:
        if cwd and cwd != self.cwd:
            self.cwd = cwd
            self.describe(cwd=self.info.cwd or cwd)

    def relabel(self, name: str, label: Label) -> None:
        """Take the server and tool of a wire name from the log's own word, also for the calls so far."""
        if self.true_labels.get(name) == label:
            return
        self.true_labels[name] = label
        if name in self.offered:
            self.offered[name] = label
        for call in self.calls():
            if call.name == name and call.label != label:
                call.label = label
                self.changes.append(call.position)

    def count_tokens(self, answer: object, tokens: Tokens) -> None:
        """Count the tokens of one answer of the model. A later count of the same answer replaces this one."""
        self.tokens += tokens - self._counted.get(answer, Tokens())
        self._counted[answer] = tokens
        if has_shrunk(self._latest_input, tokens.input):
            self.compactions += 1
        self._latest_input = tokens.input or self._latest_input

    def add(self, entry: Ref) -> None:
        entry.position = len(self.entries)
        self.entries.append(entry)
        self.changes.append(entry.position)

    def start(self, call: CallRef) -> CallRef:
        if call.parent is not None and (parent := self.by_id.get(call.parent)):
            call.parent_position = parent.position
        self.deferred.discard(call.name or "")
        self.call_count += 1
        call.number, call.cwd = self.call_count, self.cwd
        call.compactions = self.compactions
        self.add(call)
        self.by_id[call.id] = self.running[call.position] = call
        return call

    def call(self, call_id: str, parent: str | None = None) -> CallRef:
        """Find the call of this id. One that is not known yet starts with no name."""
        return self.by_id.get(call_id) or self.start(CallRef(call_id, None, Label(None, None), parent=parent))

    def finish(self, call: CallRef, state: State, ended_ms: int | None = None) -> None:
        """End a call. The time since its start is its duration only if the agent recorded none."""
        call.state = state
        if call.duration_ms is None and ended_ms is not None and call.started_ms is not None:
            call.duration_ms = ended_ms - call.started_ms if ended_ms >= call.started_ms else None
        self.running.pop(call.position, None)
        self.changes.append(call.position)

    def attach_report(self, call: CallRef, place: Place) -> None:
        call.report = place
        self.changes.append(call.position)

    def end_turn(self) -> None:
        """Stop the calls that still have no result."""
        for call in list(self.running.values()):
            self.finish(call, "stopped")

    def mark_inherited(self) -> None:
        """Mark everything so far as copied from the session's parent."""
        self.tokens = Tokens()
        self._counted.clear()
        for entry in reversed(self.entries):
            if entry.inherited:
                break
            entry.inherited = True
            self.changes.append(entry.position)

    def report_failure(self, cause: object) -> None:
        """Name the error with which the agent itself ended, if it gave one."""
        if cause:
            self.report(f"the agent failed: {cause}")

    def count_unread(self, kind: str) -> None:
        """Count a record whose call or result gets no row, so that it is not dropped silently."""
        is_one_too_many = kind not in self.unread and len(self.unread) >= _MOST_UNREAD_KINDS
        self.unread["other" if is_one_too_many else kind] += 1

    def report(self, problem: str) -> None:
        self.problem_count += 1
        if self.problem_count <= MAX_PROBLEMS:
            self.problems.append(problem)
