"""Opening the run that `summary` is about, where its time or a failure chooses it."""

import os
from pathlib import Path

from toolview.cli.nothing_found import nothing_found
from toolview.cli.open_log import open_log
from toolview.cli.output import warn
from toolview.core import times
from toolview.core.errors import ToolviewError
from toolview.core.phrases import english
from toolview.sessions.discovery.folder_scan import logs_in_file
from toolview.sessions.discovery.log_files import describe_logs
from toolview.sessions.discovery.scope import Scope, this_project
from toolview.sessions.discovery.unreadable_stores import each_once, ignore
from toolview.sessions.log import Log
from toolview.sessions.reports.matching_runs import has_a_matching_call, matching_runs
from toolview.sessions.subagents import LogWithSubagents


def open_matching_run(target: str | None, scope: Scope, *, only_failed: bool) -> Log:
    """Open the newest run that fits, and say which it is. A target that is one session must fit itself."""
    wanted = "a failed call" if only_failed else "a call"
    if target and _names_one_session(target):
        log = open_log(target, subagents=True)
        if not has_a_matching_call(log, scope, only_failed=only_failed):
            log.close()
            in_time = " in that time" if scope.limits_time else ""
            raise ToolviewError(f"{target} is no session with {wanted}{in_time}")
        return log
    scope = _within(Path(target), scope) if target else scope
    runs = matching_runs(scope, each_once(warn), only_failed=only_failed)
    if not runs:
        raise ToolviewError(nothing_found(f"session with {wanted}", scope))
    log = LogWithSubagents(Log.open(runs[0].location))
    warn(f"reading {_in_words(log)}; {_the_others(len(runs) - 1)}")
    return log


def _names_one_session(target: str) -> bool:
    if os.path.isfile(target):
        return len(logs_in_file(Path(target))) <= 1
    return not os.path.isdir(target)


def _within(place: Path, scope: Scope) -> Scope:
    """A project's folder has no logs, and stands for the sessions that worked in it."""
    if scope.project or any(describe_logs(Scope((place,)).logs(ignore), ignore)):
        return scope.also_in(place)
    return scope._replace(project=this_project() if place.samefile(".") else place.resolve())


def _in_words(log: Log) -> str:
    info = log.info()
    words = [info.id or log.name]
    if info.title:
        words.append(f'"{info.title}"')
    if began := times.local(next((call.started_ms for call in log.index.calls()), None)):
        words.append(f"of {began}")
    return " ".join(words)


def _the_others(count: int) -> str:
    if not count:
        return "no other run matches"
    others = english("{n} older run matches too|{n} older runs match too", n=count)
    return (
        f"{others}: narrow it with --since and --until, or give these options to `toolview list` to see them"
    )
