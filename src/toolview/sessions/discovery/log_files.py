"""Finding sessions: on this machine, in a folder, or by id."""

import os
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path
from typing import NamedTuple

from toolview.agents import AGENTS, agent_named
from toolview.agents.agent import Agent
from toolview.core.errors import ToolviewError
from toolview.core.model import SessionInfo
from toolview.logs.json_document import OPENING_BYTES, Document
from toolview.logs.line_source import LineSource
from toolview.logs.location import LOG_SUFFIXES, Location, Stamp
from toolview.logs.record_source import RecordSource
from toolview.sessions.discovery.folder_scan import FolderScan, containers, logs_in_file
from toolview.sessions.discovery.unreadable_stores import Warn, ignore, skipping_unreadable
from toolview.sessions.log import Log

_START_OF_AN_ID = 8
"""Gemini CLI puts only this much of an id into a file's name."""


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


def find_logs(roots: Iterable[Path], warn: Warn) -> list[Location]:
    """List what may be logs, newest first, and `warn` of what cannot be looked into."""
    return list(FolderScan().logs(roots, warn))


def describe_log(location: Location, stamp: Stamp | None = None) -> ListedSession | Unreadable | None:
    """Describe a session from the start of its log, so a late title is not seen. None for another file."""
    causes: list[str] = []
    with skipping_unreadable(location, causes.append):
        stamp = stamp or location.stamp()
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
    for container in containers():
        if isinstance(container, Document) and container.opens_with(opening):
            source = container.source_of(stream.read(), "standard input")
            source.is_polled = False
            return source
    return LineSource(stream)


def logs_of_id(session_id: str, warn: Warn) -> list[Location]:
    """List the logs of a session's id, newest first. The start of an id is enough if no other has it.

    An unused log comes last: a resume may leave one that is newer than the session itself.
    """
    if in_a_file := _members_named(session_id):
        return in_a_file
    looks_like_id = session_id and "/" not in session_id and not session_id.endswith(LOG_SUFFIXES)
    logs = find_logs(session_roots(warn), warn) if looks_like_id else []
    # Only where no log is named after the session are the others opened.
    by_id = _by_id(named_after([session_id], logs), session_id, warn) or _by_id(logs, session_id, warn)
    if session_id not in by_id and len(by_id) > 1:
        first, second, *_ = by_id
        alike = f"{len(by_id)} session ids start with {session_id}, such as {first} and {second}"
        raise ToolviewError(f"{alike}: give more of the id")
    if not by_id:
        raise ToolviewError(f"no such file, folder or session id: {session_id}")
    return by_id.get(session_id) or next(iter(by_id.values()))


def named_after(session_ids: Iterable[str], logs: Iterable[Location]) -> list[Location]:
    """Pick the logs that may be those of some sessions. Agents name a log after its session."""
    starts = {each[:_START_OF_AN_ID] for each in session_ids if len(each) >= _START_OF_AN_ID}
    return [log for log in logs if any(map(str(log).__contains__, starts))]


def _by_id(logs: list[Location], start_of_id: str, warn: Warn) -> dict[str, list[Location]]:
    by_id: dict[str, list[Location]] = {}
    for session in sorted(describe_logs(logs, warn), key=lambda session: session.is_unused):
        if session.info.id and session.info.id.startswith(start_of_id):
            by_id.setdefault(session.info.id, []).append(session.location)
    return by_id


def _members_named(target: str) -> list[Location]:
    """Find the session of `FILE:ID`, which is one of several in a file. Either part may have a colon."""
    files = (target[:at] for at, character in enumerate(target) if character == ":")
    logs = (log for file in files if os.path.isfile(file) for log in logs_in_file(Path(file)))
    return [log for log in logs if target.endswith(f":{log.member}") and log.member][:1]
