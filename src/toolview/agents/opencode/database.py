"""opencode's database, read while opencode writes to it. It also holds credentials, which are never read."""

import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw

from toolview.core.errors import ToolviewError
from toolview.logs.location import Container, Stamp
from toolview.logs.record_source import RecordSource, Report

_READABLE_TABLES = ("session", "message", "part", "sqlite_master")
_SESSION_ITSELF = "session"
_PARTS_A_STEP = 200
# opencode locks out readers only for a moment, and the sessions of all other agents wait meanwhile.
_LOCK_WAIT_SECONDS = 1

_SESSIONS = "SELECT id FROM session ORDER BY parent_id IS NOT NULL, time_updated DESC"
_SESSION = "SELECT title, directory, parent_id FROM session WHERE id = ?"
_CHANGED_PARTS = """
    SELECT part.id, part.time_updated, length(part.data) FROM part JOIN message ON message.id = message_id
    WHERE part.session_id = ? AND part.time_updated >= ? ORDER BY message.time_created, message.id, part.id"""
_PART = """
    SELECT CAST(message.data AS BLOB), CAST(part.data AS BLOB)
    FROM part JOIN message ON message.id = message_id WHERE part.id = ?"""
_STAMP = """
    SELECT max(session.time_updated, coalesce(max(part.time_updated), 0)), coalesce(sum(length(part.data)), 0)
    FROM session LEFT JOIN part ON part.session_id = session.id WHERE session.id = ?"""


class _Connection:
    """Changes nothing, and makes no file beside the database."""

    def __init__(self, path: Path) -> None:
        self._path = path.resolve()
        self._opened_as: object = None
        self._connection: sqlite3.Connection | None = None

    def rows(self, query: str, *parameters: object) -> list[Any]:
        try:
            return self._current().execute(query, parameters).fetchall()
        except sqlite3.Error as error:
            raise ToolviewError(f"cannot read {self._path}: {error}") from None

    def version(self) -> object:
        """Give a value that changes with each write."""
        return self.rows("PRAGMA data_version"), self._opened_as

    def close(self) -> None:
        if self._connection:
            self._connection.close()

    def _current(self) -> sqlite3.Connection:
        # With no write-ahead log nobody is writing, and SQLite would make one unless told that nobody will.
        is_written = Path(f"{self._path}-wal").exists()
        opened_as = is_written or Stamp.of_file(self._path)
        if self._connection is None or opened_as != self._opened_as:
            self.close()
            address = f"{self._path.as_uri()}?mode=ro&immutable={int(not is_written)}"
            self._connection = sqlite3.connect(
                address, timeout=_LOCK_WAIT_SECONDS, uri=True, check_same_thread=False
            )
            self._connection.set_authorizer(_only_sessions)
            self._opened_as = opened_as
        return self._connection


def _only_sessions(action: int, table: str | None, *others: str | None) -> int:
    is_refused = action == sqlite3.SQLITE_READ and table not in _READABLE_TABLES
    return sqlite3.SQLITE_DENY if is_refused else sqlite3.SQLITE_OK


class _SessionSource(RecordSource):
    """Gives the session's row, then each part, and each of them again when it changes."""

    def __init__(self, path: Path, session_id: str) -> None:
        self._database, self._session_id = _Connection(path), session_id
        self._version: object = None
        self._changed_since = 0
        self._seen: dict[str, object] = {}
        self._waiting: deque[str] = deque()
        self._last = _SESSION_ITSELF

    def close(self) -> None:
        self._database.close()

    @property
    def where(self) -> str:
        return f"row {self._last}"

    def advance(self, report: Report) -> Iterator[tuple[bytes, str]]:
        if not self._waiting and (version := self._database.version()) != self._version:
            self._version = version
            self._look_for_changes()
        self.at_end = not self._waiting
        for _ in range(min(_PARTS_A_STEP, len(self._waiting))):
            self._last = self._waiting.popleft()
            self.progress += 1
            yield self.fetch(self._last), self._last

    def fetch(self, place: str) -> bytes:
        """Give a row as it is now. One that opencode has deleted, as it does on an undo, is empty."""
        record: dict[str, object] = {"sessionID": self._session_id}
        if place == _SESSION_ITSELF:
            for row in self._database.rows(_SESSION, self._session_id):
                record["session"] = dict(zip(("title", "directory", "parentID"), row, strict=True))
        else:
            for message, part in self._database.rows(_PART, place):
                record |= {"partID": place, "message": Raw(message), "part": Raw(part)}
        return msgspec.json.encode(record)

    def _look_for_changes(self) -> None:
        parts = self._database.rows(_CHANGED_PARTS, self._session_id, self._changed_since)
        for place, *mark in [(_SESSION_ITSELF, self.fetch(_SESSION_ITSELF)), *parts]:
            if self._seen.get(place) != mark:
                self._seen[place] = mark
                self._waiting.append(place)
        self._changed_since = max([self._changed_since, *(updated for _, updated, _ in parts)])


class _Database(Container):
    file_names = ("opencode*.db",)

    def members(self, path: Path) -> list[str] | None:
        with path.open("rb") as file:
            start = file.read(16)
        if start != b"SQLite format 3\0":
            if start and path.match(self.file_names[0]):
                raise ToolviewError(f"cannot read {path}: it is not a database")
            return None
        with closing(_Connection(path)) as database:
            return [session_id for (session_id,) in database.rows(_SESSIONS)]

    def open(self, path: Path, member: str) -> RecordSource:
        return _SessionSource(path, member)

    def stamp(self, path: Path, member: str) -> Stamp:
        """Stamp a session by its rows. The file's own time and size say nothing while a writer has it."""
        with closing(_Connection(path)) as database:
            [(updated_ms, size)] = database.rows(_STAMP, member)
        return Stamp((updated_ms or 0) / 1000, size)


DATABASE = _Database()
