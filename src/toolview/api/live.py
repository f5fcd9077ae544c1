"""Follows a run of dsh's Python SDK."""

import json
import threading
from collections.abc import Mapping
from typing import Any, Protocol

from rich.console import Console
from rich.text import Text

from toolview.api.session import Session
from toolview.logs.index import CallRef, Ref
from toolview.logs.memory_source import MemorySource
from toolview.render.control_characters import visible_line
from toolview.render.terminal.transcript import Transcript
from toolview.sessions.entries import load_entry
from toolview.sessions.log import Log

_SUBAGENT_DEPTH = 2


class Notification(Protocol):
    @property
    def method(self) -> str: ...

    @property
    def payload(self) -> Mapping[str, Any]: ...


class Live:
    """Pass one as `on_notification`. It prints each call as it ends, a subagent's too."""

    def __init__(self, *, expand: bool = False, console: Console | None = None) -> None:
        self.sessions: dict[str, Session] = {}
        self._console = console or Console()
        self._transcript = Transcript(expand=expand)
        self._events: dict[str, MemorySource] = {}
        self._logs: dict[str, Log] = {}
        self._parents: dict[str, str] = {}
        self._speaking: str | None = None
        self._lock = threading.Lock()

    def __call__(self, notification: Notification) -> None:
        payload = notification.payload
        with self._lock:
            if notification.method == "subagent.started":
                self._parents[payload["childSessionId"]] = payload["parentSessionId"]
            elif notification.method == "session.event":
                self._take(payload["sessionId"], payload["event"])

    def _take(self, session_id: str, event: object) -> None:
        if session_id not in self._logs:
            self._begin(session_id)
        log = self._logs[session_id]
        log.index.describe(id=session_id, parent=self._parents.get(session_id))
        seen = len(log.index.changes)
        self._events[session_id].append(json.dumps(event).encode())
        log.refresh()
        for position in dict.fromkeys(log.index.changes[seen:]):
            entry = log.index.entries[position]
            if position not in log.index.running and not entry.inherited:
                self._print(session_id, entry)

    def _begin(self, session_id: str) -> None:
        self._events[session_id] = MemorySource()
        self._logs[session_id] = Log(self._events[session_id])
        self.sessions[session_id] = Session(self._logs[session_id])

    def _print(self, session_id: str, entry: Ref) -> None:
        depth = 0
        if session_id in self._parents:
            depth += _SUBAGENT_DEPTH
            if self._speaking != session_id:
                self._console.print(Text(f"  ↳ {visible_line(self._name_of(session_id))}", "dim"))
        self._speaking = session_id
        if isinstance(entry, CallRef) and entry.parent:
            depth += 1
        loaded = load_entry(self._logs[session_id], entry)
        for part in self._transcript.entry(loaded, self._console.width, depth):
            self._console.print(part)

    def _name_of(self, child: str) -> str:
        """Name a subagent by the call that started it: its own first events are not notified."""
        parent = self._logs.get(self._parents[child])
        if parent is None:
            return child
        for ref in parent.index.calls():
            if ref.child_session == child:
                return parent.load_call(ref).string_argument("description") or child
        return child
