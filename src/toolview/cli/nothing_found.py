"""What a command over many sessions says when none of them fits."""

from toolview.core import times
from toolview.core.phrases import english
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.discovery.unreadable_stores import ignore


def nothing_found(what: str, scope: Scope) -> str:
    """Name the options that ruled the sessions out, or else the places that were looked in."""
    options = _narrowing_options(scope)
    stamps = scope._replace(since_ms=None).stamped_logs(ignore).values()
    if options and stamps:
        logs = english("{n} log|{n} logs", n=len(stamps))
        newest = times.local(max(stamp.modified for stamp in stamps) * 1000)
        return f"no {what} found with {' and '.join(options)}; of {logs}, the newest was written {newest}"
    advice = "" if stamps or scope.folders else "; `toolview view --demo` shows a sample"
    return f"no {what} found in {scope.place}{advice}"


def _narrowing_options(scope: Scope) -> list[str]:
    is_given = {
        f"the project {scope.project}": scope.project is not None,
        "this --since": scope.since_ms is not None,
        "this --until": scope.until_ms is not None,
        f"the agent {' or '.join(scope.agents)}": bool(scope.agents),
    }
    return [words for words, given in is_given.items() if given]
