"""`replay`."""

from collections import Counter
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples
from toolview.cli.output import output_width, warn, warn_of_problems
from toolview.cli.server_options import CommandWithServer, chosen_server, remote_options

if TYPE_CHECKING:
    from toolview.wrap.replay.comparison import Difference
    from toolview.wrap.replay.recorded_servers import RecordedCall, RecordedServer
    from toolview.wrap.replay.rerun import Rerun

_MOST_NAMED_PATHS = 5


@click.command(
    cls=CommandWithServer,
    short_help="Send recorded calls again, and show what differs.",
    epilog=examples("toolview replay prices.jsonl --ignore asked_at -- python server.py"),
)
@click.argument("recording")
@remote_options
@click.option("--all", "sends_all", is_flag=True, help="Also send calls whose tool is not marked read-only.")
@click.option(
    "--ignore", multiple=True, metavar="PATH", help="Let this part differ, as in items.*.time. Repeats."
)
@click.option(
    "--server", "server_name", metavar="NAME", help="Take this server of a recording that has several."
)
def replay(
    recording: str,
    url: str | None,
    headers: tuple[str, ...],
    sends_all: bool,
    ignore: tuple[str, ...],
    server_name: str | None,
    command: list[str],
) -> None:
    """Send a recording's calls to a server again, and show what differs.

    RECORDING is a file or a session id. The exit status is 0 if nothing differs, 1 if a result or a tool's
    definition does, and 2 if they could not be compared.
    """
    from toolview.core.extras import require_mcp_sdk

    server = chosen_server(command, url, headers)
    require_mcp_sdk("`replay`")

    from toolview.cli.open_log import open_log
    from toolview.wrap.replay.comparison import Comparison
    from toolview.wrap.replay.recorded_servers import recorded_servers
    from toolview.wrap.replay.rerun import Rerun

    with open_log(recording) as log:
        candidates = _named(recorded_servers(log), server_name)
        warn_of_problems(log)
    rerun = Rerun(Comparison(ignore), sends_all, _print_change)
    rerun.run(candidates, server)
    _print_totals(rerun)
    if rerun.changed_calls or rerun.changed_tools:
        raise click.exceptions.Exit(1)


def _named(servers: "list[RecordedServer]", name: str | None) -> "list[RecordedServer]":
    chosen = [server for server in servers if name in (None, server.name)]
    if not chosen:
        names = ", ".join(server.name for server in servers)
        raise click.UsageError(f"the recording has no server {name}; it has {names}")
    return chosen


def _print_change(subject: "str | RecordedCall", difference: "Difference") -> None:
    from toolview.cli.diffs import print_diff
    from toolview.core import exact_json
    from toolview.render.control_characters import visible_line
    from toolview.render.terminal.aligned_columns import fit

    if isinstance(subject, str):
        heading = f"The definition of {subject}"
    else:
        heading = f"Call {subject.number}: {subject.tool} {exact_json.dumps(subject.arguments)}"
    click.secho(fit(visible_line(heading), output_width()), bold=True)
    if paths := difference.paths[:_MOST_NAMED_PATHS]:
        more = len(difference.paths) - len(paths)
        click.echo(visible_line(f"Differs at {', '.join(paths)}") + (f" and {more:,} more" if more else ""))
    print_diff(difference.diff)
    click.echo()


def _print_totals(rerun: "Rerun") -> None:
    _print_left_out(rerun.not_read_only, "their tools are not marked read-only (--all sends them)")
    _print_left_out(rerun.of_removed_tools, "the server does not list their tools")
    _print_left_out(rerun.unanswered, "the recording has no answer to them")
    click.echo(f"Calls: {rerun.sent_calls:,} sent, {rerun.changed_calls:,} changed.")
    if rerun.not_read_only and not rerun.sent_calls:
        warn("no call was sent, so no result was checked")
    if rerun.compared_tools is None:
        click.echo("Tools: not compared, since the recording has no list of them.")
    else:
        click.echo(f"Tools: {rerun.compared_tools:,} compared, {rerun.changed_tools:,} changed.")


def _print_left_out(calls: "list[RecordedCall]", reason: str) -> None:
    from toolview.render.control_characters import visible_line

    counts = Counter(call.tool for call in calls)
    names = [tool if count == 1 else f"{tool} ({count:,} calls)" for tool, count in counts.items()]
    if names:
        click.echo(visible_line(f"Left out, since {reason}: {', '.join(names)}"))
