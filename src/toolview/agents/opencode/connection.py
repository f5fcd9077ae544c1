"""A connection to opencode's database. That also holds credentials, which are never read."""

import atexit
import os
import sqlite3
import sys
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

from toolview.core.errors import ToolviewError

_READABLE_TABLES = (
    "session",
    "message",
    "part",
    "session_v2",
    "session_message",
    "session_part",
    "sqlite_master",
)
# opencode locks out readers only for a moment, and the sessions of all other agents wait meanwhile.
_LOCK_WAIT_SECONDS = 1


class Connection:
    """Changes nothing, and makes no file beside the database."""

    def __init__(self, path: Path) -> None:
        self._path = os.path.realpath(path) if path.is_symlink() else os.path.abspath(path)
        self._opened_as: object = None
        self._connection: sqlite3.Connection | None = None

    def rows(self, query: str, *parameters: object, **named: object) -> list[Any]:
        try:
            return self._current().execute(query, named or parameters).fetchall()
        except sqlite3.Error as error:
            raise ToolviewError(f"cannot read {self._path}: {error}") from None

    def version(self) -> object:
        """Give a value that changes with each write."""
        return self.rows("PRAGMA data_version"), self._opened_as

    def close(self) -> None:
        if self._connection:
            _close_the_spare()
            _spare.append((self._opened_as, self._connection))
            self._connection = None

    def _current(self) -> sqlite3.Connection:
        # With no write-ahead log nobody is writing, and SQLite would make one unless told that nobody will.
        is_written = os.path.exists(f"{self._path}-wal")
        stat = os.stat(self._path)
        opened_as = self._path, stat.st_ino, is_written or (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        if self._connection is None:
            with suppress(IndexError):
                self._opened_as, self._connection = _spare.pop()
        if self._connection and opened_as != self._opened_as:
            self._connection.close()
            self._connection = None
        if self._connection is None:
            address = f"{Path(self._path).as_uri()}?mode=ro&immutable={int(not is_written)}"
            self._connection = sqlite3.connect(
                address, timeout=_LOCK_WAIT_SECONDS, uri=True, check_same_thread=False
            )
            self._connection.set_authorizer(_only_sessions)
            self._opened_as = opened_as
        return self._connection


def _only_sessions(action: int, table: str | None, *others: str | None) -> int:
    is_refused = action == sqlite3.SQLITE_READ and table not in _READABLE_TABLES
    return sqlite3.SQLITE_DENY if is_refused else sqlite3.SQLITE_OK


_spare: deque[tuple[object, sqlite3.Connection]] = deque()
"""The connection that was used last. Opening one takes longer than reading a short session through it."""


def _close_the_spare() -> None:
    with suppress(IndexError):
        while True:
            _spare.pop()[1].close()


atexit.register(_close_the_spare)
if sys.platform != "win32":
    # SQLite's locks do not survive a fork.
    os.register_at_fork(before=_close_the_spare)
