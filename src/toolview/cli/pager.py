"""Long output on a terminal goes through the user's pager."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

import click

from toolview.cli.output import output_width


@contextmanager
def paged(wanted: bool = True) -> Iterator[None]:
    if not (wanted and sys.stdout.isatty() and sys.stdin.isatty()):
        yield
        return
    # What is printed no longer sees the terminal, so it is told the width and that there are colours.
    os.environ.update(COLUMNS=str(output_width()), TTY_COMPATIBLE="1")
    # less then passes colours on, and ends at once if all fits on the screen.
    os.environ.setdefault("LESS", "FRX")
    with click.get_pager_file(color=True) as pager, redirect_stdout(pager):
        yield
