"""`wrap`."""

from pathlib import Path

import click

from toolview.cli.options import examples
from toolview.cli.server_options import chosen_server, remote_options


@click.command(
    context_settings={"allow_interspersed_args": False},
    short_help="Run one MCP server for a host, and record its calls.",
    epilog=examples(
        "toolview wrap --cards -- uvx mcp-server-git",
        "toolview wrap --cards --url https://mcp.example.com/mcp",
    ),
)
@click.argument("command", nargs=-1, metavar="-- COMMAND...")
@remote_options
@click.option("--name", help="The server's name in the rows. The default is the one that it gives itself.")
@click.option("--log", type=click.Path(path_type=Path), metavar="FILE", help="Record to this file.")
@click.option("--no-record", is_flag=True, help="Record nothing.")
@click.option("--cards", is_flag=True, help="Show cards in the conversation of a host that has MCP Apps.")
def wrap(
    command: tuple[str, ...],
    url: str | None,
    headers: tuple[str, ...],
    name: str | None,
    log: Path | None,
    no_record: bool,
    cards: bool,
) -> None:
    """Run an MCP server for a host, and record its tool calls.

    Put it before the server's command in the host's settings, or let `toolview hosts wrap` do that. `view`
    and `show` then have the calls.
    """
    from toolview.wrap import relay
    from toolview.wrap.recording.recording_queue import RecordingQueue
    from toolview.wrap.streams import Options

    if log and no_record:
        raise click.UsageError("--log records and --no-record does not: choose one")
    server = chosen_server(command, url, headers)
    program = Path(server[0]).stem if isinstance(server, list) else server.host
    recording = None if no_record else RecordingQueue(name, program, log and log.expanduser())
    options = Options(name, recording, cards)
    if isinstance(server, list):
        relay.wrap_command(server, options)

    from toolview.core.extras import require_mcp_sdk

    require_mcp_sdk("`wrap --url`")
    from toolview.wrap.remote.bridge import wrap_remote

    wrap_remote(server, options)
