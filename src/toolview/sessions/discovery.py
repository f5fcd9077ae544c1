"""Finding sessions: on this machine, in a folder, or by id."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from toolview.agents import AGENTS
from toolview.agents.lookup import agent_named
from toolview.core.errors import ToolviewError
from toolview.core.model import SessionInfo
from toolview.logs.archive import ZIP
from toolview.logs.document import OPENING_BYTES, Document
from toolview.logs.lines import LineSource
from toolview.logs.location import LOG_SUFFIXES, Container, Location, Stamp
from toolview.logs.source import Source
from toolview.sessions.log import Log

_STEPS_TO_DESCRIBE = 8


class Listed(NamedTuple):
    """A session as a list shows it."""

    location: Location
    info: SessionInfo
    stamp: Stamp


def session_roots() -> list[Path]:
    """Give the folders in which the agents keep their sessions on this machine."""
    return [folder for agent in AGENTS for folder in agent.homes()]


def locate(target: str | os.PathLike[str] | None) -> Location:
    """Find the log that a file, a folder or a session id names. With none, the newest on this machine."""
    if target is None:
        return _newest(session_roots())
    if os.path.isdir(target):
        return _newest([Path(target)])
    if os.path.exists(target):
        return _main_log(Path(target))
    return _locate_by_id(os.fspath(target))


def sessions(roots: Iterable[Path]) -> Iterator[Listed]:
    """List sessions, newest first. Files that are no session logs are passed over."""
    return filter(None, map(describe, candidates(roots)))


def candidates(roots: Iterable[Path]) -> list[Location]:
    """List what may be logs, newest first."""
    found: list[Location] = []
    for root in roots:
        found += _logs_in_file(root) if root.is_file() else _logs_under(root)
    return sorted(found, key=_modified, reverse=True)


def describe(location: Location) -> Listed | None:
    """Describe a session from the start of its log, so a title given late is not seen."""
    try:
        stamp = location.stamp()
        with Log.open(location) as log:
            for _ in range(_STEPS_TO_DESCRIBE):
                if not log.advance() or log.index.entries:
                    break
            info = log.info()
    except (OSError, ToolviewError):
        return None
    return Listed(location, info, stamp) if info.agent else None


def neighbours(session: Listed) -> list[Location]:
    """List the logs among which a session's subagents would lie."""
    agent = agent_named(session.info.agent)
    return candidates(agent.relatives(session.location.path.absolute())) if agent else []


def _newest(roots: list[Path]) -> Location:
    """Find the newest session. A subagent's is taken only where there is no other."""
    subagent = None
    for session in sessions(roots):
        if session.info.parent is None:
            return session.location
        subagent = subagent or session.location
    if subagent is None:
        raise ToolviewError(f"no session found in {', '.join(map(str, roots))}")
    return subagent


def _main_log(path: Path) -> Location:
    if logs := _logs_in_file(path):
        return logs[0]
    raise ToolviewError(f"no session found in {path}")


def piped(stream: BufferedReader) -> Source:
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


def _logs_in_file(path: Path) -> list[Location]:
    """List the sessions in a container, the main one first. Any other file is one log."""
    # A pipe is left unread: its bytes come only once.
    if path.is_file():
        # Why a file cannot be read is said when it is opened.
        with suppress(OSError):
            for container in _containers():
                if (members := container.members(path)) is not None:
                    return [Location(path, member, container) for member in members]
    return [Location(path)]


def _logs_under(root: Path) -> Iterator[Location]:
    container_names = [pattern for container in _containers() for pattern in container.file_names]
    for folder, _, names in os.walk(root):
        superseded = {name for agent in AGENTS for name in agent.superseded(names)}
        for name in names:
            if name.endswith(LOG_SUFFIXES):
                if name not in superseded and Path(folder, name).is_file():
                    yield Location(Path(folder, name))
            elif any(fnmatchcase(name, pattern) for pattern in container_names):
                with suppress(ToolviewError):
                    yield from (log for log in _logs_in_file(Path(folder, name)) if log.container)


def _modified(location: Location) -> float:
    try:
        return location.stamp().modified
    except OSError:
        return 0


def _locate_by_id(session_id: str) -> Location:
    """Find a session by its id. The start of an id is enough if only one session has it."""
    started = []
    looks_like_id = session_id and "/" not in session_id and not session_id.endswith(LOG_SUFFIXES)
    for session in sessions(session_roots() if looks_like_id else []):
        if session.info.id == session_id:
            return session.location
        if (session.info.id or "").startswith(session_id):
            started.append(session.location)
    if len(started) > 1:
        raise ToolviewError(f"{len(started)} session ids start with {session_id}: give more of the id")
    if not started:
        raise ToolviewError(f"no such file, folder or session id: {session_id}")
    return started[0]
