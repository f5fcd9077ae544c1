"""Opening the log that a command is about, and saying what was chosen and what was not found."""

import io
import shlex
import sys
from collections.abc import Iterable
from difflib import get_close_matches
from typing import cast

from toolview.cli.output import warn
from toolview.core.phrases import english
from toolview.core.wire_names import Label
from toolview.sessions.discovery.choose_session import choose_session
from toolview.sessions.discovery.log_files import stdin_source
from toolview.sessions.discovery.scope import Scope
from toolview.sessions.log import Log
from toolview.sessions.search.filters import Selection, any_match
from toolview.sessions.subagents import LogWithSubagents
from toolview.sessions.tool_groups import BUILT_IN, NO_SERVER

_MOST_SUGGESTED = 30


def open_log(
    target: str | None,
    here: bool = False,
    *,
    subagents: bool = False,
    covered_by: str = "find",
    to_follow: bool = False,
) -> Log:
    """Open a target's log. Where it has several, say which was taken, and what covers them all."""
    if target == "-":
        log = Log(stdin_source(cast("io.BufferedReader", sys.stdin.buffer)))
    else:
        choice = choose_session(target, here, warn, to_follow=to_follow)
        if choice.scope:
            warn(f"reading {choice.location}{_the_others(choice.others, choice.scope, covered_by)}")
        log = Log.open(choice.location)
    return LogWithSubagents(log) if subagents else log


def _the_others(count: int, scope: Scope, command: str) -> str:
    if not count:
        return ""
    options = [word for folder in scope.folders for word in ("--in", str(folder))]
    if scope.project:
        options.append("--here")
    others = english("{n} other log|{n} other logs", n=count)
    return f", and not {others}; `toolview {' '.join([command, *map(shlex.quote, options)])}` covers them all"


def warn_of_no_match(selection: Selection, labels: Iterable[Label], advice: str = "") -> None:
    """Say that nothing matches, and which servers or tools there are if a filter names none of them."""
    known = sorted(set(labels), key=str)
    servers = sorted({label.server for label in known if label.server})
    tools = sorted(
        {label.tool for label in known if label.tool and any_match(selection.servers, [label.server])}
    )
    real_servers = tuple(
        name for name in selection.servers if name.lower() not in (BUILT_IN.lower(), NO_SERVER.lower())
    )
    for noun, asked, names in [("servers", real_servers, servers), ("tools", selection.tools, tools)]:
        if known and not any_match(asked, names):
            nearest_first = list(dict.fromkeys(get_close_matches(asked[0], names) + names))
            warn(f"no call matches; the {noun} are: {', '.join(nearest_first[:_MOST_SUGGESTED]) or 'none'}")
            return
    warn(f"no call matches{advice}")
