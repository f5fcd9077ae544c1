"""`list`."""

from itertools import islice, pairwise, takewhile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples, json_option, scope_options
from toolview.cli.output import output_width, print_json, warn
from toolview.core.text import encodable, file_name_of

if TYPE_CHECKING:
    from collections.abc import Iterator

    from toolview.logs.location import Location, Stamp
    from toolview.sessions.discovery.log_files import ListedSession, Unreadable
    from toolview.sessions.discovery.scope import Scope

_SHORTEST_ID, _KEPT_WHOLE = 8, 14

Counts = dict[str, int]


@click.command(
    "list", short_help="List sessions, newest first.", epilog=examples("toolview list --long --since 7d")
)
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("-n", "--limit", type=click.IntRange(min=1), metavar="N", help="Only the newest N.")
@click.option("-l", "--long", "is_long", is_flag=True, help="Add each session's calls, failures and edits.")
@click.option("--failed", is_flag=True, help="Only sessions with a failed call. It implies --long.")
@json_option
@scope_options
def list_sessions(
    folder: Path | None, limit: int | None, is_long: bool, failed: bool, as_json: bool, scope: "Scope"
) -> None:
    """List the sessions on this machine, or in FOLDER, newest first."""
    scope = scope._replace(folders=(*scope.folders, folder)) if folder else scope
    is_long = is_long or failed
    found = list(islice(_sessions(scope, is_counted=is_long, only_failed=failed), limit))
    if not found:
        from toolview.cli.nothing_found import nothing_found

        warn(nothing_found("session with a failed call" if failed else "session", scope))
    elif as_json:
        for session, counts in found:
            print_json(_session_object(session) | (counts if is_long else {}))
    else:
        is_every_session = not (limit or failed or scope.limits_time or scope.project or scope.agents)
        _print_table(found, is_long, [] if is_every_session else _ids_that_start_alike(found, scope))


def _sessions(
    scope: "Scope", *, is_counted: bool, only_failed: bool
) -> "Iterator[tuple[ListedSession, Counts]]":
    from toolview.sessions import workers
    from toolview.sessions.discovery.log_files import only_readable
    from toolview.sessions.discovery.unreadable_stores import each_once

    warn_once = each_once(warn)
    described = workers.map_logs(_described, list(scope.stamped_logs(warn_once).items()), all_cores=True)
    readable = only_readable(described, warn_once)
    sessions = (found for found in readable if scope.has_session(found.info) and not found.is_unused)
    if not is_counted and not scope.limits_time:
        return ((session, {}) for session in sessions)

    from toolview.sessions.reports.session_counts import counted_sessions

    counted = counted_sessions(sessions, scope, warn_once, only_failed=only_failed, all_cores=True)
    return ((session, counts.as_json()) for session, counts in counted)


def _described(log: "tuple[Location, Stamp]") -> "ListedSession | Unreadable | None":
    from toolview.sessions.discovery.log_files import describe_log

    return describe_log(*log)


def _ids_that_start_alike(found: "list[tuple[ListedSession, Counts]]", scope: "Scope") -> list[str]:
    """Find them among the sessions that are not listed. An id is looked up among all of them."""
    from toolview.sessions.discovery.log_files import describe_logs, named_after
    from toolview.sessions.discovery.unreadable_stores import ignore

    listed = {session.location: session.info.id or "" for session, _ in found}
    others = [log for log in scope._replace(since_ms=None).logs(ignore) if log not in listed]
    return [session.info.id or "" for session in describe_logs(named_after(listed.values(), others), ignore)]


def _print_table(found: "list[tuple[ListedSession, Counts]]", is_long: bool, other_ids: list[str]) -> None:
    from toolview.cli.pager import paged
    from toolview.render.terminal.aligned_columns import aligned

    keys = ("calls", "failed", "edits") if is_long else ()
    ids = _short_ids([session.info.id or session.location.path.name for session, _ in found], other_ids)
    rows = [("MODIFIED", "AGENT", "SESSION", *map(str.upper, keys), "FOLDER", "TITLE")]
    for (session, counts), short_id in zip(found, ids, strict=True):
        rows.append(_session_cells(session, short_id, [f"{counts[key]:,}" for key in keys]))
    with paged():
        print(*aligned(rows, f"<<<{'>' * len(keys)}<<", output_width(), gives_way=len(rows[0]) - 1), sep="\n")


def _short_ids(ids: list[str], other_ids: list[str]) -> list[str]:
    """Cut each id to as much as tells it from the others, which is enough for any command."""
    needed = dict.fromkeys([*ids, *other_ids], _SHORTEST_ID)
    for pair in pairwise(sorted(needed)):
        shared = sum(takewhile(bool, map(str.__eq__, *pair)))
        for one in pair:
            needed[one] = max(needed[one], shared + 1)
    return [one if len(one) <= _KEPT_WHOLE else one[: needed[one]] for one in ids]


def _session_object(session: "ListedSession") -> dict[str, object]:
    from msgspec import structs

    from toolview.core import times

    modified = times.iso(session.stamp.modified * 1000, "seconds")
    path = encodable(str(session.location.path))
    return {**structs.asdict(session.info), "path": path, "modified": modified, "bytes": session.stamp.size}


def _session_cells(session: "ListedSession", short_id: str, counts: list[str]) -> tuple[str, ...]:
    from toolview.core import times
    from toolview.render.terminal.aligned_columns import fit

    info = session.info
    folder = fit(file_name_of(info.cwd or ""), 12)
    title = ("↳ " if info.parent else "") + (info.title or "")
    return times.local(session.stamp.modified * 1000), info.agent or "", short_id, *counts, folder, title
