"""The one session that a command takes, where its target may have several."""

import os
from pathlib import Path
from typing import NamedTuple

from toolview.core.errors import ToolviewError
from toolview.logs.location import Location
from toolview.sessions.discovery.folder_scan import logs_in_file
from toolview.sessions.discovery.log_files import (
    ListedSession,
    describe_logs,
    locate_log,
    logs_of_id,
)
from toolview.sessions.discovery.scope import Scope, this_project
from toolview.sessions.discovery.unreadable_stores import Warn, each_once


class Choice(NamedTuple):
    """`scope` has the logs that it was chosen among, and is None if the target named it."""

    location: Location
    scope: Scope | None = None
    others: int = 0


def choose_session(target: str | None, here: bool, warn: Warn, *, to_follow: bool = False) -> Choice:
    """With `to_follow`, a session that is still unused is as good as any."""
    warn = each_once(warn)
    if target is None or os.path.isdir(target):
        folders = (Path(target),) if target else ()
        scope = Scope(folders, this_project() if here else None)
        choice = _newest(scope, warn, to_follow)
        # A project's folder has no logs, and stands for the sessions that worked in it.
        if choice is None and target and not here:
            project = this_project() if os.path.samefile(target, ".") else Path(target).resolve()
            choice = _newest(Scope(project=project), warn, to_follow)
        if choice is None:
            of_project = f" of {scope.project}" if scope.project else ""
            raise ToolviewError(f"no session{of_project} found in {scope.place}")
        return choice
    if not os.path.exists(target):
        newest, *copies = logs_of_id(target, warn)
        return Choice(newest, Scope() if copies else None, len(copies))
    location = locate_log(target, warn)
    others = len(logs_in_file(location.path)) - 1 if location.member else 0
    return Choice(location, Scope((location.path,)) if others else None, others)


def _newest(scope: Scope, warn: Warn, to_follow: bool) -> Choice | None:
    """Find the newest session. A subagent's, or an unused one, is taken only where there is no other."""

    def is_preferred(session: ListedSession) -> bool:
        return session.info.parent is None and (to_follow or not session.is_unused)

    logs = scope.logs(warn)
    # Without a project, the others are counted and not read.
    found: list[ListedSession] = []
    for described in describe_logs(logs, warn):
        if scope.has_session(described.info):
            found.append(described)
            if scope.project is None and is_preferred(described):
                break
    if not found:
        return None
    newest = next(filter(is_preferred, found), found[0])
    return Choice(newest.location, scope, len(found if scope.project else logs) - 1)
