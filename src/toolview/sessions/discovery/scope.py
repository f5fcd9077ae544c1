"""Which sessions a question is about."""

import os
import re
import time
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from toolview.agents import AGENTS
from toolview.core.errors import ToolviewError
from toolview.core.model import SessionInfo
from toolview.logs.index import CallRef
from toolview.logs.location import Location
from toolview.sessions.discovery.folder_scan import FolderScan, Stamps, logs_in_file
from toolview.sessions.discovery.log_files import (
    ListedSession,
    describe_log,
    session_roots,
)
from toolview.sessions.discovery.unreadable_stores import Warn, ignore

_AGO = re.compile(r"(\d{1,6}) ?([mhdw])")
_DAYS_BACK = {"today": 0, "yesterday": 1}
_SECONDS = {"m": 60, "h": 3600, "d": 86_400, "w": 604_800}


class Scope(NamedTuple):
    """With no `folders`, the agents' own. `project` is a folder in which a session must have worked."""

    folders: tuple[Path, ...] = ()
    project: Path | None = None
    since_ms: float | None = None
    agents: tuple[str, ...] = ()
    until_ms: float | None = None
    """The first moment that is too late."""

    @classmethod
    def of(
        cls,
        folders: tuple[Path, ...],
        here: bool,
        since: str | None,
        agents: tuple[str, ...],
        until: str | None = None,
    ) -> "Scope":
        known = [agent.name for agent in AGENTS]
        if unknown := [name for name in agents if name not in known]:
            raise ToolviewError(f"no agent is named {unknown[0]}; the agents are {', '.join(known)}")
        project = this_project() if here else None
        since_ms = _time_of(since) if since else None
        until_ms = _time_of(until, at_end_of_day=True) if until else None
        if since_ms is not None and until_ms is not None and until_ms <= since_ms:
            raise ToolviewError(f"no time lies between --since {since} and --until {until}")
        return cls((), project, since_ms, agents, until_ms).also_in(*folders)

    def also_in(self, *folders: Path) -> "Scope":
        for folder in folders:
            # Any other fault of a folder is named when it is read.
            with suppress(OSError):
                if not folder.exists():
                    raise ToolviewError(f"no such file or folder: {folder}")
        return self._replace(folders=(*folders, *self.folders))

    def roots(self, warn: Warn = ignore) -> list[Path]:
        if self.folders:
            return list(self.folders)
        chosen = [agent for agent in AGENTS if agent.name in self.agents]
        return session_roots(warn, chosen) or session_roots(warn)

    @property
    def place(self) -> str:
        """Where the sessions are looked for, in words."""
        return ", ".join(dict.fromkeys(map(str, self.roots())))

    def logs(self, warn: Warn) -> list[Location]:
        """List what may be the logs of the scope, newest first."""
        return list(self.stamped_logs(warn))

    def stamped_logs(self, warn: Warn) -> Stamps:
        if len(self.folders) == 1 and os.path.isfile(self.folders[0]):
            # There is no other store to go on with, so a fault of this one is an error.
            logs_in_file(self.folders[0])
        found = FolderScan().logs(self.roots(warn), warn)
        return {log: stamp for log, stamp in found.items() if stamp.modified * 1000 >= (self.since_ms or 0)}

    def has_session(self, info: SessionInfo) -> bool:
        if info.agent is None or (self.agents and info.agent not in self.agents):
            return False
        return self.project is None or (info.cwd is not None and Path(info.cwd).is_relative_to(self.project))

    def may_have(self, location: Location) -> bool:
        """Rule out a log by its start alone."""
        listed = describe_log(location) if self.project or self.agents else None
        return not isinstance(listed, ListedSession) or self.has_session(listed.info)

    @property
    def limits_time(self) -> bool:
        return self.since_ms is not None or self.until_ms is not None

    def has_call(self, call: CallRef) -> bool:
        """A call whose time the log does not tell is kept."""
        if call.started_ms is None:
            return True
        is_too_early = self.since_ms is not None and call.started_ms < self.since_ms
        is_too_late = self.until_ms is not None and call.started_ms >= self.until_ms
        return not (is_too_early or is_too_late)

    def was_written_in_time(self, location: Location | None) -> bool:
        """Judge a log that has no call by when it was last written. `logs` has applied `since_ms`."""
        return self.until_ms is None or location is None or location.stamp().modified * 1000 < self.until_ms


def this_project() -> Path:
    """Give the root of the repository that this process runs in, or else its working directory."""
    here = Path.cwd()
    return next(
        (folder for folder in (here, *here.parents) if (folder / ".git").exists() and folder != Path.home()),
        here,
    )


def _time_of(when: str, *, at_end_of_day: bool = False) -> float:
    """Give the milliseconds of a moment. A day stands for its start, or else for that of the next."""
    if ago := _AGO.fullmatch(when):
        return (time.time() - int(ago[1]) * _SECONDS[ago[2]]) * 1000
    if (days := _DAYS_BACK.get(when.lower())) is not None:
        when = (date.today() - timedelta(days)).isoformat()
    try:
        moment = datetime.fromisoformat(when)
        if at_end_of_day and _is_a_day(when):
            moment += timedelta(days=1)
        return moment.timestamp() * 1000
    except (ValueError, OverflowError, OSError):
        raise ToolviewError(
            f"{when} is no time: give a date such as 2026-05-01, today, yesterday, or 30m, 12h, 7d or 2w"
        ) from None


def _is_a_day(when: str) -> bool:
    try:
        date.fromisoformat(when)
    except ValueError:
        return False
    return True
