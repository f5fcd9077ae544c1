"""opencode's database, read while opencode writes to it."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from toolview.agents.opencode.connection import Connection
from toolview.agents.opencode.tables import VERSION_1, VERSION_2, VERSION_2_WITH_PARTS, Tables
from toolview.core.errors import ToolviewError
from toolview.logs.location import Container, Stamp
from toolview.logs.record_source import RecordSource, Report
from toolview.logs.records import DamagedRecord

_SESSION_ITSELF = "session"
_ROWS_A_STEP = 200
_ROWS_OF_THE_FIRST_STEP = 4
"""A list of sessions takes only one step into each."""

_Place = tuple[str, int]
"""The id of a row, and the index of a record in it."""


class _SessionSource(RecordSource):
    """Gives the session's row, then each part, and each of them again when it changes."""

    def __init__(self, path: Path, session_id: str) -> None:
        self._database, self._session_id = Connection(path), session_id
        self._version: object = None
        self._changed_since = 0
        self._seen: dict[str, object] = {}
        self._waiting: deque[str] = deque()
        self._last = _SESSION_ITSELF

    def close(self) -> None:
        self._database.close()

    @cached_property
    def _tables(self) -> Tables:
        return _tables_of(self._database, self._session_id)

    @property
    def where(self) -> str:
        return f"row {self._last}"

    def advance(self, report: Report) -> Iterator[tuple[bytes, _Place]]:
        if not self._waiting and (version := self._database.version()) != self._version:
            self._version = version
            self._look_for_changes()
        self.at_end = not self._waiting
        step = _ROWS_A_STEP if self.progress else _ROWS_OF_THE_FIRST_STEP
        for _ in range(min(step, len(self._waiting))):
            self._last = self._waiting.popleft()
            self.progress += 1
            try:
                records = self._records_of(self._last)
            except DamagedRecord as cause:
                report(f"{self.where}: skipped a damaged record ({cause})")
                continue
            for index, record in enumerate(records):
                yield self._encoded(record), (self._last, index)

    def blocks(self, report: Report) -> Iterator[bytes]:
        rows = self._database.rows(self._tables.contents, id=self._session_id)
        for start in range(0, len(rows), _ROWS_A_STEP):
            yield b"\n".join([data or b"" for (data,) in rows[start : start + _ROWS_A_STEP]])

    def fetch(self, place: _Place) -> bytes:
        """Give a record as it is now. One that opencode has deleted, as it does on an undo, is empty."""
        row, index = place
        records = self._records_of(row)
        return self._encoded(records[index] if index < len(records) else {})

    def _encoded(self, record: dict[str, Any]) -> bytes:
        return msgspec.json.encode({"sessionID": self._session_id, **record})

    def _records_of(self, row: str) -> list[dict[str, Any]]:
        if row == _SESSION_ITSELF:
            query = (
                f"SELECT title, directory, parent_id, time_created FROM {self._tables.sessions} WHERE id = ?"
            )
            return [
                {
                    "session": {
                        "title": title,
                        "directory": folder,
                        "parentID": parent,
                        "time": {"created": ms},
                    }
                }
                for title, folder, parent, ms in self._database.rows(query, self._session_id)
            ]
        found = self._database.rows(self._tables.row, id=row)
        records = self._tables.records_of(*found[0]) if found else []
        return [{"partID": f"{row}.{index}", **record} for index, record in enumerate(records)]

    def _look_for_changes(self) -> None:
        rows = self._database.rows(self._tables.changed, self._session_id, self._changed_since)
        for row, *mark in [(_SESSION_ITSELF, self._records_of(_SESSION_ITSELF)), *rows]:
            if self._seen.get(row) != mark:
                self._seen[row] = mark
                self._waiting.append(row)
        self._changed_since = max([self._changed_since, *(updated for _, updated, _ in rows)])


def _versions_in(database: Connection) -> list[Tables]:
    """Give the newest first. An upgrade copies the sessions, and leaves the old tables behind."""
    names = {name for (name,) in database.rows("SELECT name FROM sqlite_master")}
    newest = VERSION_2_WITH_PARTS if "session_part" in names else VERSION_2
    return [tables for tables in (newest, VERSION_1) if tables.sessions in names] or [VERSION_1]


def _tables_of(database: Connection, session_id: str) -> Tables:
    *newer, oldest = _versions_in(database)
    for tables in newer:
        if database.rows(f"SELECT id FROM {tables.sessions} WHERE id = ?", session_id):
            return tables
    return oldest


def _session_ids(database: Connection) -> list[str]:
    """List the sessions, the newest first and those of subagents last."""
    order: dict[str, tuple[bool, int]] = {}
    for tables in _versions_in(database):
        query = f"SELECT id, parent_id IS NOT NULL, coalesce(-time_updated, 0) FROM {tables.sessions}"
        for session_id, is_a_subagent, age in database.rows(query):
            order.setdefault(session_id, (is_a_subagent, age))
    return sorted(order, key=order.__getitem__)


class _Database(Container):
    file_names = ("opencode*.db",)
    stamps_each_member = True

    def members(self, path: Path) -> list[str] | None:
        with path.open("rb") as file:
            start = file.read(16)
        if start != b"SQLite format 3\0":
            if start and path.match(self.file_names[0]):
                raise ToolviewError(f"cannot read {path}: it is not a database")
            return None
        with closing(Connection(path)) as database:
            return _session_ids(database)

    def open(self, path: Path, member: str) -> RecordSource:
        return _SessionSource(path, member)

    def stamp(self, path: Path, member: str) -> Stamp:
        """Stamp a session by its rows. The file's own time and size say nothing while a writer has it."""
        with closing(Connection(path)) as database:
            [(updated_ms, size)] = database.rows(_tables_of(database, member).stamp, member)
        return Stamp((updated_ms or 0) / 1000, size)


DATABASE = _Database()
