"""What `toolview hosts` prints."""

import shlex
from collections.abc import Callable, Iterable
from typing import TypeVar

import click

from toolview.cli.diffs import print_diff
from toolview.cli.output import output_width, print_json, warn
from toolview.core.errors import ToolviewError
from toolview.core.text import encodable
from toolview.core.user_folders import variable_that_moves_recordings
from toolview.hosts import entries
from toolview.hosts.changes import Change
from toolview.hosts.descriptions import describe_entry
from toolview.hosts.known_hosts import Place
from toolview.hosts.settings_file import Entry, read_settings
from toolview.render.control_characters import visible_line
from toolview.render.terminal.aligned_columns import aligned

A = TypeVar("A")
B = TypeVar("B")

_NEED_NO_WRAPPING = (
    "Claude Code, Codex, Gemini CLI, opencode and dsh need no wrapping: toolview reads their logs."
)


def each_possible(step: Callable[[A], B], things: Iterable[A]) -> list[B]:
    """Take a step for each thing. One that fails is named, and stops no other."""
    done = []
    for thing in things:
        try:
            done.append(step(thing))
        except ToolviewError as error:
            warn(str(error))
    return done


def print_servers(places: list[Place], as_json: bool) -> bool:
    """List the servers of each file, and say whether all files could be read."""
    read = each_possible(lambda place: (place, read_settings(place.path).servers), places)
    for place, servers in read:
        if as_json:
            for key, entry in servers.items():
                print_json(_server_object(place, key.name, entry))
        elif servers:
            _print_heading(place)
            rows = [_server_cells(key.name, entry) for key, entry in servers.items()]
            click.echo("\n".join(aligned(rows, "<<<", output_width(), gives_way=2)) + "\n")
    if not as_json:
        click.echo(_advice([entry for _, servers in read for entry in servers.values()], places))
        click.echo(_NEED_NO_WRAPPING)
    return len(read) == len(places)


def _advice(servers: list[Entry], places: list[Place]) -> str:
    if not servers:
        return "No host's servers were found."
    files = "".join(f" --file {shlex.quote(str(place.path))}" for place in places if place.host is None)
    if all(entries.wrapping_of(entry) and not entries.has_lost_toolview(entry) for entry in servers):
        return visible_line(f"All are wrapped. `toolview hosts unwrap{files}` undoes that.")
    return visible_line(f"`toolview hosts wrap{files}` wraps them.")


def _server_object(place: Place, name: str, entry: Entry) -> dict[str, object]:
    return {
        "host": place.host and place.host.key,
        "scope": "project" if place.is_in_a_project else "user",
        "file": encodable(str(place.path)),
        "name": encodable(name),
        "remote": entries.url_of(entries.unwrapped(entry)) is not None,
        "wrapped": entries.wrapping_of(entry) is not None,
    }


def _server_cells(name: str, entry: Entry) -> tuple[str, ...]:
    state = "wrapped" if entries.wrapping_of(entry) else "not wrapped"
    if entries.has_lost_toolview(entry):
        state = "wrapped, but toolview has moved"
    return f"  {name}", state, describe_entry(entries.unwrapped(entry))


def _print_heading(place: Place) -> None:
    owner = f"{place.host.name}{', this project' if place.is_in_a_project else ''}: " if place.host else ""
    click.secho(visible_line(f"{owner}{place.path}"), bold=True)


def print_change(change: Change) -> None:
    if not change.changed_servers and not change.remarks:
        return
    _print_heading(change.place)
    for key in change.changed_servers:
        old, new = (describe_entry(settings.servers[key]) for settings in (change.before, change.after))
        print_diff(map(visible_line, [f"  {key.name}", f"-   {old}", f"+   {new}"]))
    for name, remark in change.remarks.items():
        click.echo(visible_line(f"  {name}: {remark}"))
    if change.is_a_wrap and change.place.is_in_a_project and change.changed_servers:
        click.secho(
            "Warning: others may share this project's file, and toolview's path holds only on this machine.",
            fg="yellow",
        )
    click.echo()


def apply_and_report(change: Change) -> Change:
    backup = change.apply()
    click.echo(visible_line(f"Changed {change.place.path}. Its backup is {backup}"))
    return change


def print_next_steps(made: list[Change]) -> None:
    if not made:
        return
    hosts = [
        each.place.host.name if each.place.host else f"the host that reads {each.place.path}" for each in made
    ]
    *others, last = dict.fromkeys(hosts)
    names = f"{', '.join(others)} and {last}" if others else last
    click.echo(visible_line(f"Quit and restart {names}."))
    if made[0].is_a_wrap:
        click.echo("`toolview view` then shows the calls as they are made.")
        if name := variable_that_moves_recordings():
            warning = f"Warning: {name} is set here. Set it for the servers too, or they record elsewhere."
            click.secho(warning, fg="yellow")
        click.echo(_NEED_NO_WRAPPING)
        click.echo(
            "Run `toolview hosts unwrap` before you uninstall or move toolview. The servers need it to start."
        )
