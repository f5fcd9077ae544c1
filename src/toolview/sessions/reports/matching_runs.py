"""The runs that have a call, or a failure, in a scope's time. A run is a session with its subagents."""

from toolview.logs.location import Location
from toolview.sessions.discovery.log_files import ListedSession, describe_logs
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import Warn, skipping_unreadable
from toolview.sessions.log import Log
from toolview.sessions.reports.session_counts import counted_sessions
from toolview.sessions.subagents import LogWithSubagents

_SessionsById = dict[tuple[str | None, str | None], ListedSession]


def matching_runs(scope: Scope, warn: Warn, *, only_failed: bool) -> list[ListedSession]:
    """Give the session that began each run, newest first."""
    listed = [each for each in describe_logs(scope.logs(warn), warn) if not each.is_unused]
    by_id = {(each.info.agent, each.info.id): each for each in reversed(listed)}
    in_scope = [each for each in listed if scope.has_session(_root_of(each, by_id).info)]
    counted = counted_sessions(in_scope, scope, warn, only_failed=only_failed, all_cores=True)
    matching = {session.location: session for session, _ in counted}
    runs: dict[Location, ListedSession] = {}
    for session in matching.values():
        root = _root_of(session, by_id)
        is_known_to_match = root.location in matching or root.location in runs
        # A fork names a parent too, but its calls are no part of the parent's run.
        if not is_known_to_match and not _matches_with_subagents(root, scope, warn, only_failed):
            root = session
        runs[root.location] = root
    return list(runs.values())


def has_a_matching_call(log: Log, scope: Scope, *, only_failed: bool) -> bool:
    own = (call for call in log.index.calls() if not call.inherited)
    return any(scope.has_call(call) and (call.failed or not only_failed) for call in own)


def _matches_with_subagents(session: ListedSession, scope: Scope, warn: Warn, only_failed: bool) -> bool:
    with skipping_unreadable(session.location, warn), LogWithSubagents(Log.open(session.location)) as run:
        return has_a_matching_call(run, scope, only_failed=only_failed)
    return False


def _root_of(session: ListedSession, by_id: _SessionsById) -> ListedSession:
    """Follow the parents as far as they are listed. Damaged logs may name each other."""
    seen = set()
    while session.info.parent and session.location not in seen:
        seen.add(session.location)
        session = by_id.get((session.info.agent, session.info.parent), session)
    return session
