"""`list` and `tools`."""

import re
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.common import (
    json_option,
    log_argument,
    open_log,
    output_width,
    print_json,
    warn,
    warn_of_problems,
)

if TYPE_CHECKING:
    from toolview.sessions.discovery import Listed
    from toolview.sessions.usage import Usage


@click.command("list")
@click.argument("folder", required=False, type=click.Path(exists=True, path_type=Path))
@click.option("-n", "--limit", type=click.IntRange(min=1), metavar="N", help="Only the newest N.")
@json_option
def list_sessions(folder: Path | None, limit: int | None, as_json: bool) -> None:
    """List the sessions on this machine, or in FOLDER, newest first."""
    from toolview.render.columns import aligned, fit
    from toolview.sessions.discovery import session_roots, sessions

    roots = [folder] if folder else session_roots()
    found = list(islice(sessions(roots), limit))
    if not found:
        warn(f"no session found in {', '.join(map(str, roots))}")
    elif as_json:
        for session in found:
            print_json(_session_object(session))
    else:
        heading = ("MODIFIED", "AGENT", "SESSION", "TITLE", "FOLDER")
        for line in aligned([heading, *map(_session_cells, found)], "<<<<<"):
            print(fit(line, output_width()))


def _session_object(session: "Listed") -> dict[str, object]:
    from msgspec import structs

    modified = datetime.fromtimestamp(session.stamp.modified, UTC).isoformat(timespec="seconds")
    path = str(session.location.path).encode(errors="replace").decode()
    return {**structs.asdict(session.info), "path": path, "modified": modified, "bytes": session.stamp.size}


def _session_cells(session: "Listed") -> tuple[str, ...]:
    from toolview.render.columns import fit

    info = session.info
    title = fit(("↳ " if info.parent else "") + (info.title or ""), 36)
    modified = datetime.fromtimestamp(session.stamp.modified).strftime("%Y-%m-%d %H:%M")
    return (
        modified,
        info.agent or "",
        fit(info.id or session.location.path.name, 44),
        title,
        re.split(r"[/\\]", info.cwd or "")[-1],
    )


@click.command()
@log_argument
@json_option
def tools(target: str | None, as_json: bool) -> None:
    """For each server and tool: whether it was offered, how often it was called and failed, and its time."""
    from toolview.render.columns import aligned
    from toolview.sessions.usage import usage_by_tool

    with open_log(target) as log:
        usages = usage_by_tool(log.read_whole().index)
        if as_json:
            for usage in usages:
                print_json(usage)
        else:
            heading = ("SERVER", "TOOL", "OFFERED", "CALLED", "FAILED", "TIME")
            print(*aligned([heading, *_usage_rows(usages)], "<<>>>>"), sep="\n")
        warn_of_problems(log)


def _usage_rows(usages: "list[Usage]") -> list[tuple[str, ...]]:
    """Give a row of totals for each server, followed by its tools."""
    from itertools import groupby

    rows: list[tuple[str, ...]] = []
    for server, group in groupby(usages, lambda usage: usage.server):
        own = list(group)
        offered = sum(bool(usage.offered) for usage in own)
        rows.append((server or "(no server)", "", str(offered or ""), *_totals(own)))
        for usage in own:
            offer = {True: "yes", False: "no", None: ""}[usage.offered]
            rows.append(("", usage.tool or "(unknown)", offer, *_totals([usage])))
    return rows


def _totals(usages: "list[Usage]") -> tuple[str, str, str]:
    from toolview.render.labels import duration

    times = [usage.duration_ms for usage in usages if usage.duration_ms is not None]
    called, failed = sum(usage.called for usage in usages), sum(usage.failed for usage in usages)
    return f"{called:,}", f"{failed:,}", duration(sum(times) if times else None)
