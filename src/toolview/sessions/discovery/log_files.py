"""Finding sessions: on this machine, in a folder, or by id."""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from toolview.agents import AGENTS, agent_named
from toolview.agents.agent import Agent
from toolview.core.errors import ToolviewError
from toolview.core.model import SessionInfo
from toolview.logs.json_document import OPENING_BYTES, Document
from toolview.logs.line_source import LineSource
from toolview.logs.location import LOG_SUFFIXES, Container, Location, Stamp
from toolview.logs.record_source import RecordSource
from toolview.logs.zip_archive import ZIP
from toolview.sessions.discovery.unreadable_stores import Warn, describe_failure, ignore, skipping_unreadable
from toolview.sessions.log import Log

_HOLD_NO_LOGS = (".git", "node_modules", "site-packages")


class ListedSession(NamedTuple):
    """A session as a list shows it. Lists leave out an unused one, which has only offered tools."""

    location: Location
    info: SessionInfo
    stamp: Stamp
    is_unused: bool = False


class Unreadable(NamedTuple):
    cause: str


def session_roots(warn: Warn, agents: Iterable[Agent] = AGENTS) -> list[Path]:
    """Give the folders in which the agents keep their sessions on this machine."""
    roots: list[Path] = []
    for agent in agents:
        with skipping_unreadable(f"the sessions of {agent.name}", warn):
            roots += agent.homes()
    return roots


def locate_log(target: str | os.PathLike[str], warn: Warn) -> Location:
    """Find the log that a file or a session id names."""
    if os.path.exists(target):
        return _main_log(Path(target))
    return logs_of_id(os.fspath(target), warn)[0]


def describe_logs(logs: Iterable[Location], warn: Warn) -> Iterator[ListedSession]:
    """Describe logs. Files that are no session logs are passed over."""
    return only_readable(map(describe_log, logs), warn)


def only_readable(
    described: Iterable[ListedSession | Unreadable | None], warn: Warn
) -> Iterator[ListedSession]:
    for found in described:
        if isinstance(found, Unreadable):
            warn(found.cause)
        elif found:
            yield found


def find_logs(roots: Iterable[Path], warn: Warn, since: float = 0) -> list[Location]:
    """List what may be logs, newest first, and `warn` of what cannot be looked into."""
    found: list[Location] = []
    for root in roots:
        with skipping_unreadable(root, warn):
            found += logs_in_file(root) if root.is_file() else _logs_under(root, warn)
    times: dict[Location, float] = {}
    for location in found:
        with skipping_unreadable(location, warn):
            times[location] = location.stamp().modified
    return sorted((log for log in times if times[log] >= since), key=times.__getitem__, reverse=True)


def describe_log(location: Location) -> ListedSession | Unreadable | None:
    """Describe a session from the start of its log, so a late title is not seen. None for another file."""
    causes: list[str] = []
    with skipping_unreadable(location, causes.append):
        stamp = location.stamp()
        with Log.open(location) as log:
            log.read_start()
            if log.agent:
                return ListedSession(location, log.info(), stamp, log.is_unused)
            if log.damage:
                causes.append(log.damage)
    return Unreadable(causes[0]) if causes else None


def find_related_logs(location: Location, info: SessionInfo) -> list[Location]:
    """List the logs among which a session's subagents would lie. Its caller names a missing one."""
    agent = agent_named(info.agent)
    with skipping_unreadable(location, ignore):
        if location.member:
            return logs_in_file(location.path)
        if agent:
            return find_logs(agent.relatives(location.path.absolute()), ignore)
    return []


def _main_log(path: Path) -> Location:
    if logs := logs_in_file(path):
        return logs[0]
    raise ToolviewError(f"no session found in {path}")


def stdin_source(stream: BufferedReader) -> RecordSource:
    """Make the source of standard input, which may be one document."""
    opening = stream.peek(OPENING_BYTES) if hasattr(stream, "peek") else b""
    for container in _containers():
        if isinstance(container, Document) and container.opens_with(opening):
            source = container.source_of(stream.read(), "standard input")
            source.is_polled = False
            return source
    return LineSource(stream)


def _containers() -> list[Container]:
    return [ZIP, *(container for agent in AGENTS for container in agent.containers)]


def logs_in_file(path: Path) -> list[Location]:
    """List the sessions in a container, the main one first. Any other file is one log."""
    # A pipe is left unread: its bytes come only once.
    if path.is_file():
        # Why a file cannot be read is said when it is opened.
        with suppress(OSError):
            for container in _containers():
                if (members := container.members(path)) is not None:
                    return [Location(path, member, container) for member in members]
    return [Location(path)]


def _logs_under(root: Path, warn: Warn) -> Iterator[Location]:
    container_names = [pattern for container in _containers() for pattern in container.file_names]

    def warn_of_folder(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            warn(describe_failure(error.filename, error))

    for folder, inner, names in os.walk(root, onerror=warn_of_folder):
        inner[:] = [name for name in inner if name not in _HOLD_NO_LOGS]
        superseded = {name for agent in AGENTS for name in agent.superseded(names)}
        for name in names:
            if name in superseded:
                continue
            if name.endswith(LOG_SUFFIXES):
                with skipping_unreadable(path := Path(folder, name), warn):
                    if stat.S_ISREG(path.stat().st_mode):
                        yield from _sessions_in_lines(path)
            elif any(fnmatchcase(name, pattern) for pattern in container_names):
                with skipping_unreadable(path := Path(folder, name), warn):
                    yield from (log for log in logs_in_file(path) if log.container)


def _sessions_in_lines(path: Path) -> list[Location]:
    """A file of lines is one session, unless it is of a kind that holds several, as a file of traces is."""
    with suppress(OSError):
        for container in _containers():
            is_named_so = any(fnmatchcase(path.name, pattern) for pattern in container.file_names)
            if is_named_so and (members := container.members(path)) is not None:
                return [Location(path, member, container) for member in members]
    return [Location(path)]


def logs_of_id(session_id: str, warn: Warn) -> list[Location]:
    """List the logs of a session's id, newest first. The start of an id is enough if no other has it.

    An unused log comes last: a resume may leave one that is newer than the session itself.
    """
    by_id: dict[str, list[Location]] = {}
    looks_like_id = session_id and "/" not in session_id and not session_id.endswith(LOG_SUFFIXES)
    logs = find_logs(session_roots(warn), warn) if looks_like_id else []
    for session in sorted(describe_logs(logs, warn), key=lambda session: session.is_unused):
        if session.info.id and session.info.id.startswith(session_id):
            by_id.setdefault(session.info.id, []).append(session.location)
    if session_id not in by_id and len(by_id) > 1:
        raise ToolviewError(f"{len(by_id)} session ids start with {session_id}: give more of the id")
    if not by_id:
        raise ToolviewError(f"no such file, folder or session id: {session_id}")
    return by_id.get(session_id) or next(iter(by_id.values()))
