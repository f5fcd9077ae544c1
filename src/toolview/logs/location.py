"""Where a session lies: in a file of its own, or as one member of a container."""

import os
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from toolview.core.errors import ToolviewError
from toolview.core.files import open_shared
from toolview.logs.line_source import LineSource
from toolview.logs.record_source import RecordSource

LOG_SUFFIXES = (".jsonl", ".jsonl.zstd", ".jsonl.zst")
SETTLING_SECONDS = 2.0


class Stamp(NamedTuple):
    """Changes whenever the session does."""

    modified: float
    size: int

    @classmethod
    def of_file(cls, path: Path) -> "Stamp":
        stat = path.stat()
        return cls(stat.st_mtime, stat.st_size)


def file_version(path: str | Path) -> list[tuple[int, ...]] | None:
    """Give a value that any change to a file changes, even one that restores its size and its time.

    None for a file that has only just been written: a file system's clock may not tell two changes apart.
    """
    stats = [os.stat(path)]
    if not os.fspath(path).endswith(LOG_SUFFIXES):
        # A database is first written to a file beside it.
        with suppress(FileNotFoundError):
            stats.append(os.stat(f"{path}-wal"))
    if any(abs(time.time() - stat.st_ctime) < SETTLING_SECONDS for stat in stats):
        return None
    return [(stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]


class Container(ABC):
    """A kind of file that is not one log of lines, such as an archive or a database."""

    file_names: tuple[str, ...] = ()
    """Shell patterns. A search of a folder looks into the files that match."""

    stamps_each_member = False
    """Whether a session's stamp stays while another in the same file changes."""

    @abstractmethod
    def members(self, path: Path) -> list[str] | None:
        """Name the file's sessions, the main one first. None if it is another kind of file."""

    @abstractmethod
    def open(self, path: Path, member: str) -> RecordSource: ...

    def stamp(self, path: Path, member: str) -> Stamp:
        return Stamp.of_file(path)


class Location(NamedTuple):
    path: Path
    member: str = ""
    container: Container | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.member}" if self.member else str(self.path)

    def open(self) -> RecordSource:
        try:
            if self.container:
                return self.container.open(self.path, self.member)
            return LineSource(open_shared(self.path), self.path)
        except OSError as error:
            raise ToolviewError(f"cannot read {self}: {error.strerror or error}") from None

    def stamp(self) -> Stamp:
        """Stamp the session. Raises FileNotFoundError if its file is gone."""
        if self.container:
            return self.container.stamp(self.path, self.member)
        return Stamp.of_file(self.path)

    def file_size(self) -> int:
        """Give the size of a session that has a file to itself, and otherwise 0."""
        try:
            return 0 if self.container else os.path.getsize(self.path)
        except OSError:
            return 0

    def version(self) -> object:
        """Give a value that any change to the session changes. None if it has only just been written."""
        if self.container and self.container.stamps_each_member:
            return self.stamp()
        return file_version(self.path)
