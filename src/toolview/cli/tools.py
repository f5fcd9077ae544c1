"""`tools`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples, json_option, log_argument, scope_options
from toolview.cli.output import print_json, warn, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.reports.tool_usage import UsageReport

SORT_KEYS = ("tokens", "results", "definitions", "calls", "failures", "time", "name")


@click.command(
    short_help="Say what each server did, and its cost in tokens.",
    epilog=examples("toolview tools --all --since 7d", "toolview tools --server github"),
)
@log_argument
@click.option("--all", "of_all", is_flag=True, help="Over every session.")
@click.option(
    "--server",
    "servers",
    multiple=True,
    metavar="NAME",
    help="Show this server's tools. Repeats; takes * and ?.",
)
@click.option(
    "--sort",
    type=click.Choice(SORT_KEYS),
    metavar="KEY",
    help=f"Order by {', '.join(SORT_KEYS)}. The default is tokens.",
)
@click.option("--subagents", is_flag=True, help="Count the session's subagents too, as --all does.")
@json_option
@scope_options
def tools(
    target: str | None,
    of_all: bool,
    servers: tuple[str, ...],
    sort: str | None,
    subagents: bool,
    as_json: bool,
    scope: "Scope",
) -> None:
    """Say what each server did and cost: its calls, failures, time and tokens."""
    from toolview.cli.nothing_found import nothing_found
    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.reports.tool_usage import ORDERS, UsageReport
    from toolview.sessions.search.filters import takes_group

    report = UsageReport(partial(takes_group, servers))
    if of_all:
        scope = scope.also_in(Path(target)) if target else scope
        paths = _count_all(report, scope)
    elif scope._replace(project=None) != Scope():
        raise click.UsageError("--in, --since, --until and --agent choose among sessions, and need --all")
    else:
        paths = _count_one(report, target, scope.project is not None, subagents)
    groups = report.by_server(ORDERS[sort or "tokens"])
    if not groups and report.all_groups:
        warn(f"no server matches; the servers are: {', '.join(sorted(report.all_groups))}")
    elif not groups:
        warn(nothing_found("call", scope) if of_all else "this session has no tool calls")
    elif as_json:
        _print_as_json(report, sort, of_all)
    else:
        from toolview.cli.tools_output import print_report

        with_tools = bool(servers) or len(groups) == 1
        print_report(report, groups, paths, with_tools=with_tools, with_subagents=subagents and not of_all)


def _count_one(report: "UsageReport", target: str | None, here: bool, subagents: bool) -> list[str | None]:
    """Count a session, and give what `show` would take for it."""
    from toolview.cli.open_log import open_log
    from toolview.core.phrases import english
    from toolview.sessions.subagents import count_subagent_logs

    with open_log(target, here, subagents=subagents, covered_by="tools --all") as log:
        report.add_log(log.read_whole())
        if not subagents and (n := count_subagent_logs(log)):
            left_out = english("{n} subagent|{n} subagents", n=n)
            warn(f"the calls of {left_out} are left out; --subagents counts them")
        warn_of_problems(log)
    return [target]


def _count_all(report: "UsageReport", scope: "Scope") -> list[str | None]:
    """Count a scope's sessions, and give the path of each that `show` would not find by its id."""
    from toolview.sessions.discovery.unreadable_stores import each_once

    warn_once = each_once(warn)
    logs = scope.logs(warn_once)
    report.add_logs(logs, scope, warn_once, all_cores=True)
    return [str(log) if scope.folders else None for log in logs]


def _print_as_json(report: "UsageReport", sort: str | None, of_all: bool) -> None:
    """Print one object a tool. Unless an order is asked for, it is the one that programs have always got."""
    from toolview.sessions.reports.tool_usage import ORDERS

    groups = report.by_server(ORDERS[sort or ("failures" if of_all else "time")])
    if sort is None:
        groups.sort(key=lambda group: (group[0].server is None, "" if of_all else group[0].group))
    for _, its_tools in groups:
        for tool in its_tools:
            print_json(tool.as_json())
