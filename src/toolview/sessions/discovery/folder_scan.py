"""The logs under some folders, each with its stamp."""

import copyreg
import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from toolview.agents import AGENTS
from toolview.logs.location import LOG_SUFFIXES, Container, Location, Stamp, file_version
from toolview.logs.zip_archive import ZIP
from toolview.sessions.discovery.unreadable_stores import Warn, describe_failure, skipping_unreadable

_HOLD_NO_LOGS = (".git", "node_modules", "site-packages")

Stamps = dict[Location, Stamp]


class FolderScan:
    """It may be asked again and again, and then looks only into the files that have changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[object, Stamps]] = {}

    def logs(self, roots: Iterable[Path], warn: Warn) -> Stamps:
        """List what may be logs, newest first, and `warn` of what cannot be looked into."""
        found: Stamps = {}
        for root in roots:
            with skipping_unreadable(root, warn):
                is_named = root.is_file()
                for path in [os.fspath(root)] if is_named else _files_under(root, warn):
                    with skipping_unreadable(path, warn):
                        found |= self._logs_in(path, is_named, warn)
        return dict(sorted(found.items(), key=lambda log: log[1].modified, reverse=True))

    def _logs_in(self, path: str, is_named: bool, warn: Warn) -> Stamps:
        version = file_version(path)
        if version and (known := self._known.get(path)) and known[0] == version:
            return known[1]
        logs = logs_in_file(Path(path)) if is_named else _logs_by_name(Path(path))
        stamps = {}
        for log in logs:
            with skipping_unreadable(log, warn):
                stamps[log] = log.stamp()
        if len(stamps) == len(logs):
            self._known[path] = version, stamps
        return stamps


def containers() -> list[Container]:
    return [ZIP, *(container for agent in AGENTS for container in agent.containers)]


def _container_at(place: int) -> Container:
    return containers()[place]


# A location that comes back from a worker must have the same container as before, and not a copy.
for _kind in {type(container) for container in containers()}:
    copyreg.pickle(_kind, lambda container: (_container_at, (containers().index(container),)))


def logs_in_file(path: Path) -> list[Location]:
    """List the sessions in a container, the main one first. Any other file is one log."""
    # A pipe is left unread: its bytes come only once.
    return _members(path, containers() if path.is_file() else [])


def _members(path: Path, kinds: Iterable[Container]) -> list[Location]:
    # Why a file cannot be read is said when it is opened.
    with suppress(OSError):
        for container in kinds:
            if (members := container.members(path)) is not None:
                return [Location(path, member, container) for member in members]
    return [Location(path)]


def _logs_by_name(path: Path) -> list[Location]:
    """A file of lines is one session, unless it is of a kind that holds several, as a file of traces is."""
    if not path.name.endswith(LOG_SUFFIXES):
        return [log for log in logs_in_file(path) if log.container]
    if not stat.S_ISREG(path.stat().st_mode):
        return []
    kinds = (kind for kind in containers() if any(fnmatchcase(path.name, name) for name in kind.file_names))
    return _members(path, kinds)


def _files_under(root: Path, warn: Warn) -> Iterator[str]:
    container_names = [pattern for container in containers() for pattern in container.file_names]

    def warn_of_folder(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            warn(describe_failure(error.filename, error))

    for folder, inner, names in os.walk(root, onerror=warn_of_folder):
        inner[:] = [name for name in inner if name not in _HOLD_NO_LOGS]
        superseded = {name for agent in AGENTS for name in agent.superseded(names)}
        for name in names:
            if name in superseded:
                continue
            if name.endswith(LOG_SUFFIXES) or any(fnmatchcase(name, each) for each in container_names):
                yield os.path.join(folder, name)
