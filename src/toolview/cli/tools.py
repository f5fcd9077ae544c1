"""`tools`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import json_option, log_argument, scope_options
from toolview.cli.output import output_width, print_json, warn, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.reports.server_health import Health
    from toolview.sessions.reports.tool_totals import Usage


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
    from toolview.sessions.reports.tool_totals import usage_by_tool

    with open_log(target, here, covered_by="tools --all") as log:
        usages = usage_by_tool(log.read_whole().index)
        if as_json:
            for usage in usages:
                print_json(usage)
        else:
            _print_table([("SERVER AND TOOL", "OFFERED", "CALLED", "FAILED", "TIME"), *_usage_rows(usages)])
        warn_of_problems(log)


def _usage_rows(usages: "list[Usage]") -> list[tuple[str, ...]]:
    """Give a row of totals for each server, followed by its tools."""
    from itertools import groupby

    rows: list[tuple[str, ...]] = []
    for server, group in groupby(usages, lambda usage: usage.server):
        own = list(group)
        offered = sum(bool(usage.offered) for usage in own)
        rows.append((server or "(no server)", str(offered or ""), *_totals(own)))
        for usage in own:
            offer = {True: "yes", False: "no", None: ""}[usage.offered]
            rows.append((f"  {usage.tool or '(unknown)'}", offer, *_totals([usage])))
    return rows


def _totals(usages: "list[Usage]") -> tuple[str, str, str]:
    from toolview.render.row_labels import duration

    times = [usage.duration_ms for usage in usages if usage.duration_ms is not None]
    called, failed = sum(usage.called for usage in usages), sum(usage.failed for usage in usages)
    return f"{called:,}", f"{failed:,}", duration(sum(times) if times else None)


def _of_all(scope: "Scope", as_json: bool) -> None:
    from toolview.sessions.discovery.unreadable_stores import each_once
    from toolview.sessions.reports.server_health import Survey

    warn_once = each_once(warn)
    servers = Survey(scope.logs(warn_once), scope, warn_once, all_cores=True).by_server()
    rows: list[tuple[str, ...]] = [
        ("SERVER AND TOOL", "CALLED", "FAILED", "RATE", "P95", "RESULTS", "LAST USED")
    ]
    for server, its_tools in servers:
        rows.append((server.server or "(no server)", *_health_cells(server)))
        rows += [(f"  {tool.tool or '(unknown)'}", *_health_cells(tool)) for tool in its_tools]
    if not servers:
        warn(f"no call found in {scope.place}")
    elif as_json:
        for tool in (tool for _, its_tools in servers for tool in its_tools):
            print_json(tool.as_json())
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
