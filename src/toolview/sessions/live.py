"""Follows a run of dsh's Python SDK."""

import io
import json
import threading
from collections.abc import Mapping
from typing import Any, Protocol

from rich.console import Console
from rich.text import Text

from toolview.logs.index import CallRef
from toolview.render import terminal
from toolview.render.controls import inline
from toolview.sessions.log import Log
from toolview.sessions.present import present
from toolview.sessions.session import Session


class Notification(Protocol):
    @property
    def method(self) -> str: ...

    @property
    def payload(self) -> Mapping[str, Any]: ...


class _Pipe(io.BytesIO):
    """Reads give what was written since the last read."""

    def read1(self, size: int | None = -1, /) -> bytes:
        data = self.getvalue()
        self.seek(0)
        self.truncate()
        return data


class Live:
    """Pass one as `on_notification`. It prints each call as it ends, a subagent's too."""

    def __init__(self, *, expand: bool = False, console: Console | None = None) -> None:
        self.sessions: dict[str, Session] = {}
        self._expand = expand
        self._console = console or Console()
        self._logs: dict[str, tuple[_Pipe, Log]] = {}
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
            self._logs[session_id] = (pipe := _Pipe()), Log(pipe)
            self.sessions[session_id] = Session(self._logs[session_id][1])
        pipe, log = self._logs[session_id]
        log.index.describe(id=session_id, parent=self._parents.get(session_id))
        seen = len(log.index.changes)
        pipe.write(json.dumps(event).encode() + b"\n")
        log.refresh()
        for position in dict.fromkeys(log.index.changes[seen:]):
            if position not in log.index.running and not log.index.entries[position].inherited:
                self._print(session_id, log, position)

    def _label(self, child: str) -> str:
        """A subagent's own first events are not notified, so its parent's call names it."""
        _, parent = self._logs.get(self._parents[child], (None, None))
        refs = [ref for ref in parent.index.calls() if ref.child_session == child] if parent else []
        return (
            parent.load_call(refs[0]).string_argument("description") if parent and refs else None
        ) or child

    def _print(self, session_id: str, log: Log, position: int) -> None:
        console, entry, is_subagent = self._console, log.index.entries[position], session_id in self._parents
        indent = "    " * is_subagent
        if is_subagent and self._speaking != session_id:
            console.print(Text(f"  ↳ {inline(self._label(session_id))}", "dim"))
        self._speaking = session_id
        if not isinstance(entry, CallRef):
            message = terminal.message(
                log.load_message(entry), console.width - len(indent), expanded=self._expand
            )
            console.print(terminal.Margin(message, indent))
            return
        row, depth = present(log.load_call(entry)), 2 * is_subagent + bool(entry.parent)
        console.print(terminal.head(row, console.width, depth=depth, expanded=self._expand))
        if self._expand:
            console.print(terminal.opened(row, depth=depth))
