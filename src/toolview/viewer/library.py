"""The sessions that a viewer was given. Nothing else can be opened through it."""

import hashlib
import os
import re
import secrets
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from toolview.core.errors import ToolviewError
from toolview.core.model import Call
from toolview.logs.index import CallRef
from toolview.logs.location import Location, Stamp
from toolview.sessions.discovery.folder_scan import FolderScan, Stamps
from toolview.sessions.discovery.log_files import (
    ListedSession,
    Unreadable,
    describe_log,
    find_related_logs,
    locate_log,
    only_readable,
    session_roots,
)
from toolview.sessions.discovery.unreadable_stores import Warn, each_once, skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.reports.tool_totals import SessionTotals
from toolview.sessions.subagents import is_child

MAX_OPEN = 4


class OpenSession:
    """`epoch` changes when the log is read from the start, which tells a page to forget what it has."""

    def __init__(self, location: Location) -> None:
        self.lock = threading.Lock()
        self.location = location
        self._start(Log.open(location))

    def _start(self, log: Log) -> None:
        self.log = log
        self.epoch = secrets.token_hex(4)
        self.totals = SessionTotals(log.index)
        self._changes_counted = 0

    def refresh(self) -> None:
        if self.log.source.was_replaced():
            fresh = Log.open(self.location)
            self.log.close()
            self._start(fresh)
        self.log.refresh()
        index = self.log.index
        self.totals.update(index.entries[at] for at in set(index.changes[self._changes_counted :]))
        self._changes_counted = len(index.changes)

    @property
    def version(self) -> str:
        return (
            f"{self.epoch}.{len(self.log.index.changes)}.{self.log.source.progress + self.log.source.is_gone}"
        )

    def changed_since(self, version: str) -> list[int] | None:
        """Give the positions that changed, or None if that version is not one of this reading."""
        seen = re.fullmatch(rf"{self.epoch}\.(\d{{1,12}})\.\d+", version)
        return sorted(set(self.log.index.changes[int(seen[1]) :])) if seen else None


class Library:
    def __init__(self, roots: list[Path], warn: Warn, *logs: Location) -> None:
        self.problems: list[str] = []
        """Why the last scan left out some stores or logs."""
        self.unused: list[Location] = []
        """The logs of the last scan that only offer tools, and so are not listed."""
        self._roots, self.warn, self._logs = roots, warn, logs
        self._lock = threading.RLock()
        self._folders = FolderScan()
        self._stamps: Stamps | None = None
        """Those of the last scan, if its sessions depend on no other log."""
        self._described: dict[Location, tuple[Stamp, ListedSession | Unreadable | None]] = {}
        self._sessions: dict[str, ListedSession] = {}
        self._open: OrderedDict[str, OpenSession] = OrderedDict()

    def scan(self) -> dict[str, ListedSession]:
        """List the sessions by key, newest first.

        The subagents of a session that was given count as given.
        """
        with self._lock:
            problems: list[str] = []
            report = each_once(problems.append)
            stamps = self._folders.logs(self._roots, report)
            if stamps == self._stamps and not (problems or self.problems):
                return self._sessions
            given = self._describe([*self._logs, *stamps], report, stamps)
            self.unused = [
                each.location for each in given if each.is_unused and not self._was_named(each.location)
            ]
            given = [found for found in given if not found.is_unused or self._was_named(found.location)]
            near = []
            if len(given) == 1:
                near = self._describe(find_related_logs(given[0].location, given[0].info), report, {})
            for problem in problems:
                self.warn(problem)
            self.problems = problems
            self._stamps = None if self._logs or len(given) == 1 else stamps
            self._sessions = {key_of(found.location): found for found in given + _descendants(given, near)}
            return self._sessions

    def last_scanned(self, keys: list[str]) -> dict[str, ListedSession]:
        with self._lock:
            return {key: self._sessions[key] for key in keys if key in self._sessions}

    @contextmanager
    def using(self, key: str) -> Iterator[OpenSession]:
        """Hold a session open and locked. Raises KeyError for a session that is not in the library."""
        with self._lock:
            if key not in self._open:
                self._open[key] = OpenSession((self._sessions.get(key) or self.scan()[key]).location)
            self._open.move_to_end(key)
            session = self._open[key]
            # An evicted log is closed when its last user lets go of it.
            if len(self._open) > MAX_OPEN:
                self._open.popitem(last=False)
        with session.lock:
            yield session

    def child_of(self, parent: Log, ref: CallRef, call: Call) -> str | None:
        """Find the key of the session that a call started: by its id, or failing that by its title."""
        label = parent.agent.child_title(call) if parent.agent else None
        if ref.child_session is None and label is None:
            return None

        def is_it(found: ListedSession) -> bool:
            return is_child(found.info, parent, ref, label)

        keys = [key for key, found in self._sessions.items() if is_it(found)]
        keys = keys or [key for key, found in self.scan().items() if is_it(found)]
        return keys[0] if len(keys) == 1 or (keys and ref.child_session) else None

    def _was_named(self, location: Location) -> bool:
        return location in self._logs or location.path in self._roots

    def _describe(self, locations: list[Location], warn: Warn, stamps: Stamps) -> list[ListedSession]:
        described = []
        for location in locations:
            with skipping_unreadable(location, warn):
                described.append(self._described_now(location, stamps.get(location) or location.stamp()))
        return list(only_readable(described, warn))

    def _described_now(self, location: Location, stamp: Stamp) -> ListedSession | Unreadable | None:
        known_stamp, found = self._described.get(location, (None, None))
        # A lock or a permission can end without a change to the session.
        if known_stamp != stamp or isinstance(found, Unreadable):
            found = describe_log(location, stamp)
            self._described[location] = stamp, found
        return found


@cache
def key_of(location: Location) -> str:
    return hashlib.sha256(os.fsencode(str(location))).hexdigest()[:12]


def _descendants(given: list[ListedSession], near: list[ListedSession]) -> list[ListedSession]:
    family: list[ListedSession] = []
    parents = {found.info.id for found in given} - {None}
    while children := [f for f in near if f.info.parent in parents and f not in family and f not in given]:
        family += children
        parents = {found.info.id for found in children} - {None}
    return family


def library_for(target: str | None, warn: Warn) -> Library:
    """Make the library of a log, a folder or a session id. With none, of every session on this machine."""
    warn = each_once(warn)
    if target is None:
        return Library(session_roots(warn), warn)
    if os.path.isdir(target):
        return Library([Path(target)], warn)
    location = locate_log(target, warn)
    library = Library([Path(target)], warn) if os.path.exists(target) else Library([], warn, location)
    if not library.scan():
        raise ToolviewError(f"{target} is not a session log")
    return library
