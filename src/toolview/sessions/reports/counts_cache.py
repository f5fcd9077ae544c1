"""Counts of unchanged logs, kept between runs. Whatever is wrong with the cache, the log is read instead.

Each entry is a file. It starts with a hash of its content and of all that the content depends on, so one
comparison tells both a damaged entry and an outdated one.
"""

import hashlib
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from toolview.agents import stored_folders
from toolview.core.errors import ToolviewError
from toolview.core.user_folders import cache_folder, recipes_folder
from toolview.logs.location import Location
from toolview.sessions.server_aliases import server_aliases

_KEPT_SECONDS = 30 * 24 * 3600
_HASH_BYTES = 32
_PACKAGE_FOLDER = Path(__file__).parents[2]

Count = Callable[[], tuple[bytes, bool]]
"""Reads a log, and gives its counts and whether they may be kept."""


class CountsCache:
    """One kind of counts. Make a new one for each question, since it notes the settings of that moment."""

    def __init__(self, kind: str, *, wanted: bool = True) -> None:
        is_on = wanted and os.environ.get("TOOLVIEW_CACHE", "").strip().lower() != "off"
        self._folder = cache_folder() / kind if is_on else None
        self._settings = repr((_installed_code(), server_aliases(), _files_under(recipes_folder())))
        self._stored_results: dict[str, str] = {}

    def counts(self, location: Location, count: Count) -> bytes:
        if self._folder is None or (state := self._state_of(location)) is None:
            return count()[0]
        entry = self._folder / hashlib.sha256(os.fsencode(os.path.abspath(str(location)))).hexdigest()[:32]
        with suppress(OSError):
            kept = entry.read_bytes()
            if kept[:_HASH_BYTES] == _hash(state, kept[_HASH_BYTES:]):
                return kept[_HASH_BYTES:]
        counts, may_be_kept = count()
        if may_be_kept:
            with suppress(OSError):
                _write(entry, _hash(state, counts) + counts)
        return counts

    def _state_of(self, location: Location) -> str | None:
        """Describe all that a log's counts depend on. None if a change could still pass unnoticed."""
        try:
            version = location.version()
        except (OSError, ToolviewError):
            return None
        if version is None:
            return None
        folders = stored_folders(location.path)
        for folder in folders:
            if folder not in self._stored_results:
                self._stored_results[folder] = repr(_files_under(folder))
        return repr((self._settings, version, [self._stored_results[folder] for folder in folders]))


def _hash(state: str, counts: bytes) -> bytes:
    return hashlib.sha256(state.encode(errors="replace") + counts).digest()


def _write(entry: Path, content: bytes) -> None:
    """Write an entry. Another process that reads it meanwhile finds it damaged, and counts for itself."""
    if not entry.parent.is_dir():
        entry.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        entry.parent.mkdir(mode=0o700, exist_ok=True)
    _drop_old_entries(entry.parent)
    entry.unlink(missing_ok=True)
    with open(entry, "xb", opener=partial(os.open, mode=0o600)) as file:
        file.write(content)


@cache
def _drop_old_entries(folder: Path) -> None:
    """Those of deleted logs would stay for ever. Any other is simply made again."""
    for entry in os.scandir(folder):
        with suppress(OSError):
            if entry.stat().st_mtime < time.time() - _KEPT_SECONDS:
                os.unlink(entry)


@cache
def _installed_code() -> object:
    """Describe toolview's code, and the folders in which another package may have added views."""
    own = [file for file in _files_under(_PACKAGE_FOLDER) if file[0].endswith(".py")]
    packages = [folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)]
    return hashlib.sha256(repr(own).encode()).digest(), [os.stat(folder).st_mtime_ns for folder in packages]


def _files_under(folder: str | Path) -> list[tuple[str, int, int]]:
    return sorted(_walk(os.fspath(folder)))


def _walk(folder: str) -> Iterator[tuple[str, int, int]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                with suppress(OSError):
                    stat = entry.stat()
                    yield entry.path, stat.st_size, max(stat.st_mtime_ns, stat.st_ctime_ns)
            elif entry.name != "__pycache__":
                yield from _walk(entry.path)
