"""`wrap`."""

from pathlib import Path

import click


@click.command(context_settings={"allow_interspersed_args": False})
@click.argument("command", nargs=-1, required=True, metavar="-- COMMAND...")
@click.option("--name", help="The server's name in the rows. The default is the one that it gives itself.")
@click.option("--log", type=click.Path(path_type=Path), metavar="FILE", help="Record to this file.")
@click.option("--no-record", is_flag=True, help="Record nothing.")
@click.option("--cards", is_flag=True, help="Show cards in the conversation of a host that has MCP Apps.")
def wrap(command: tuple[str, ...], name: str | None, log: Path | None, no_record: bool, cards: bool) -> None:
    """Run an MCP server for a host, and record its tool calls.

    Put it before the server's command in the host's settings. `view` and `show` then have the calls.
    """
    from toolview.wrap import relay
    from toolview.wrap.recording.recording_queue import RecordingQueue

    if log and no_record:
        raise click.UsageError("--log records and --no-record does not: choose one")
    recording = None if no_record else RecordingQueue(name, Path(command[0]).stem, log and log.expanduser())
    relay.wrap(command, name, recording, cards=cards)
