"""A unified diff, printed in colour on a terminal."""

from collections.abc import Iterable

import click

from toolview.render.control_characters import visible

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}
_LONGEST_LINE = 2000


def print_diff(lines: Iterable[str]) -> None:
    for line in lines:
        shown = line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE] + "…"
        click.secho(visible(shown), fg=_COLOURS.get(line[:1]))
