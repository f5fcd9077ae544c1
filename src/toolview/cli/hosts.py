"""`toolview hosts …`"""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples, json_option

if TYPE_CHECKING:
    from toolview.hosts.changes import Change
    from toolview.hosts.known_hosts import Place

_hosts_argument = click.argument("names", nargs=-1, metavar="[HOST]...")
_file_option = click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Take this file, which has mcpServers or servers. Repeats.",
)
_yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


@click.group(
    invoke_without_command=True,
    short_help="Set up Claude Desktop, Cursor and VS Code.",
    epilog=examples("toolview hosts", "toolview hosts wrap cursor"),
)
@_file_option
@json_option
@click.pass_context
def hosts(context: click.Context, files: tuple[Path, ...], as_json: bool) -> None:
    """List the MCP servers of Claude Desktop, Cursor and VS Code, and wrap them all."""
    from toolview.cli.hosts_output import print_servers

    if context.invoked_subcommand is None:
        context.exit(0 if print_servers(_places((), files), as_json) else 2)
    if files or as_json:
        raise click.UsageError(f"give the options after {context.invoked_subcommand}")


@hosts.command(
    short_help="Record every server's calls, and show them as cards.",
    epilog=examples("toolview hosts wrap", "toolview hosts wrap --file .mcp.json"),
)
@_hosts_argument
@_file_option
@click.option("--remote", is_flag=True, help="Wrap remote servers too. You then log in to them again.")
@_yes_option
def wrap(names: tuple[str, ...], files: tuple[Path, ...], remote: bool, yes: bool) -> None:
    """Put `toolview wrap` before every server, to record its calls and show cards.

    HOST is claude-desktop, cursor or vscode. The default is all three, for you and for this project.
    """
    from toolview.core.extras import require_mcp_sdk
    from toolview.hosts.changes import plan_wrap

    if remote:
        require_mcp_sdk("a remote server")
    _change(_places(names, files), partial(plan_wrap, with_remote=remote), yes)


@hosts.command(
    short_help="Give every server its own entry back.", epilog=examples("toolview hosts unwrap cursor")
)
@_hosts_argument
@_file_option
@click.option(
    "--remote", is_flag=True, expose_value=False, help="Has no effect: remote servers are unwrapped too."
)
@_yes_option
def unwrap(names: tuple[str, ...], files: tuple[Path, ...], yes: bool) -> None:
    """Give every server its own entry back.

    HOST is claude-desktop, cursor or vscode. The default is all three, for you and for this project.
    """
    from toolview.hosts.changes import plan_unwrap

    _change(_places(names, files), plan_unwrap, yes)


def _places(names: Sequence[str], files: Sequence[Path]) -> "list[Place]":
    from toolview.agents import AGENTS
    from toolview.core.record_keys import normalize_key
    from toolview.hosts.known_hosts import HOSTS, places_of

    by_name = {normalize_key(host.key): host for host in HOSTS}
    agents = {normalize_key(agent.name) for agent in AGENTS} - {"mcp", "messages", "otel"}
    for name in names:
        if normalize_key(name) in agents:
            click.echo(f"{name} needs no wrapping: toolview reads its own logs. Try `toolview view`.")
        elif normalize_key(name) not in by_name:
            known = ", ".join(host.key for host in HOSTS)
            raise click.UsageError(
                f"no host is named {name}; the hosts are {known}, and --file takes any other"
            )
    chosen = [host for key, host in by_name.items() if key in map(normalize_key, names)]
    return places_of(chosen if names or files else HOSTS, [file.expanduser() for file in files])


def _change(places: "list[Place]", plan: "Callable[[Place], Change]", yes: bool) -> None:
    from toolview.cli import hosts_output

    planned = hosts_output.each_possible(plan, places)
    for change in planned:
        hosts_output.print_change(change)
    wanted = [change for change in planned if change.changed_servers]
    if not wanted:
        has_servers = any(change.before.servers for change in planned)
        click.echo("There is nothing to change." if has_servers else "No host's servers were found.")
    elif not (yes or _is_confirmed()):
        click.echo("Nothing was changed.")
        raise click.exceptions.Exit(1)
    made = hosts_output.each_possible(hosts_output.apply_and_report, wanted)
    hosts_output.print_next_steps(made)
    if len(planned) < len(places) or len(made) < len(wanted):
        raise click.exceptions.Exit(2)


def _is_confirmed() -> bool:
    try:
        return click.confirm("Make these changes?")
    except click.Abort:
        click.echo("\nNo answer came. With --yes, nothing is asked.")
        return False
