"""`tools`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import json_option, log_argument, scope_options
from toolview.cli.output import output_width, print_json, warn, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.reports.server_health import Health
    from toolview.sessions.reports.tool_totals import Totals

_OFFERED = {1: "yes", 0: "no", None: ""}


@click.command()
@log_argument
@click.option("--all", "of_all", is_flag=True, help="Over every session, with what failed most first.")
@json_option
@scope_options
def tools(target: str | None, of_all: bool, as_json: bool, scope: "Scope") -> None:
    """For each server and tool: whether it was offered, how often it was called and failed, and its time."""
    from toolview.sessions.discovery.scope import Scope

    if of_all:
        _of_all(scope.also_in(Path(target)) if target else scope, as_json)
    elif scope._replace(project=None) != Scope():
        raise click.UsageError("--in, --since and --agent choose among sessions, and need --all")
    else:
        _of_one(target, scope.project is not None, as_json)


def _print_table(rows: list[tuple[str, ...]]) -> None:
    from toolview.cli.pager import paged
    from toolview.render.terminal.aligned_columns import aligned

    with paged():
        print(*aligned(rows, "<" + ">" * (len(rows[0]) - 1), output_width(), gives_way=0), sep="\n")


def _of_one(target: str | None, here: bool, as_json: bool) -> None:
    from toolview.cli.open_log import open_log
    from toolview.sessions.reports.tool_totals import SessionTotals

    with open_log(target, here, covered_by="tools --all") as log:
        index = log.read_whole().index
        servers = SessionTotals(index, index.entries).by_server()
        if as_json:
            _print_tools_as_json(servers)
        else:
            rows: list[tuple[str, ...]] = [("SERVER AND TOOL", "OFFERED", "CALLED", "FAILED", "TIME")]
            for server, its_tools in servers:
                rows.append((server.server or "(no server)", str(server.offered or ""), *_cells(server)))
                rows += [
                    (f"  {tool.tool or '(unknown)'}", _OFFERED[tool.offered], *_cells(tool))
                    for tool in its_tools
                ]
            _print_table(rows)
        warn_of_problems(log)


def _print_tools_as_json(servers: "Sequence[tuple[Totals, Sequence[Totals]]]") -> None:
    for _, its_tools in servers:
        for tool in its_tools:
            print_json(tool.as_json())


def _cells(totals: "Totals") -> tuple[str, str, str]:
    from toolview.render.row_labels import duration

    return f"{totals.called:,}", f"{totals.failed:,}", duration(totals.duration_ms)


def _of_all(scope: "Scope", as_json: bool) -> None:
    from toolview.sessions.discovery.unreadable_stores import each_once
    from toolview.sessions.reports.server_health import HealthReport

    warn_once = each_once(warn)
    servers = HealthReport(scope.logs(warn_once), scope, warn_once, all_cores=True).by_server()
    rows: list[tuple[str, ...]] = [
        ("SERVER AND TOOL", "CALLED", "FAILED", "RATE", "P95", "RESULTS", "LAST USED")
    ]
    for server, its_tools in servers:
        rows.append((server.server or "(no server)", *_health_cells(server)))
        rows += [(f"  {tool.tool or '(unknown)'}", *_health_cells(tool)) for tool in its_tools]
    if not servers:
        warn(f"no call found in {scope.place}")
    elif as_json:
        _print_tools_as_json(servers)
    else:
        _print_table(rows)


def _health_cells(health: "Health") -> tuple[str, str, str, str, str, str]:
    from rich.filesize import decimal

    from toolview.core import times
    from toolview.render.row_labels import duration

    if not health.called:
        return "0", "", "", "", "", "never"
    rate, last_used = f"{health.failed / health.called:.0%}", times.local(health.last_used_ms, "%Y-%m-%d")
    return (
        f"{health.called:,}",
        f"{health.failed:,}",
        rate,
        duration(health.p95_ms),
        decimal(health.result_bytes),
        last_used,
    )
