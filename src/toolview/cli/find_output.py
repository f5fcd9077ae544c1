"""The output of `find`. A hit is drawn as text in the process that found it, and printed in the first."""

import re
import sys
from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import click

from toolview.core import times
from toolview.core.model import SessionInfo
from toolview.render.control_characters import visible_line
from toolview.sessions.search.hits import Hit, MessageHit

if TYPE_CHECKING:
    from rich.console import Console

    from toolview.render.terminal.lines import Line

_MARGIN = 17
_SPEAKERS = {"user": "prompt", "assistant": "answer"}


class DrawnHit(NamedTuple):
    """`heading` names the session, and is printed only above the first hit of a `log`."""

    body: str
    heading: str = ""
    log: str = ""


def as_json_line(hit: Hit | MessageHit) -> DrawnHit:
    return DrawnHit(hit.to_json())


def as_lines(text: str, with_path: bool, hit: Hit | MessageHit) -> DrawnHit:
    """Outside the agents' own folders, `show` needs a path and not an id, so `with_path` adds it."""
    from toolview.render.terminal.lines import segment
    from toolview.render.terminal.rows import row_line

    width = _console(sys.stdout)[1]
    lines = []
    if isinstance(hit, Hit):
        when = segment(times.local(hit.row.call.started_ms).ljust(_MARGIN), "dim")
        lines.append([when, *row_line(hit.row, width - _MARGIN)])
    if hit.line:
        speaker = "" if isinstance(hit, Hit) else _SPEAKERS[hit.role]
        margin = segment(speaker.ljust(_MARGIN + 2), "dim")
        lines.append([margin, *_marked(visible_line(hit.line), text, width - _MARGIN - 2)])
    return DrawnHit(
        _painted(lines), _heading(hit.session, hit.path, with_path, sys.stdout), str(hit.location)
    )


def print_hits(hits: Iterable[DrawnHit]) -> None:
    log = None
    for hit in hits:
        click.echo(hit.body if hit.log == log else hit.heading + hit.body, nl=False, color=True)
        log = hit.log


def _marked(line: str, text: str, width: int) -> "Line":
    from toolview.render.terminal.aligned_columns import fit
    from toolview.render.terminal.lines import segment

    shown = fit(line, width)
    pieces = re.split(f"({re.escape(text)})", shown, flags=re.IGNORECASE) if text else [shown]
    return [segment(piece, "reverse" if at % 2 else "") for at, piece in enumerate(pieces)]


@lru_cache(maxsize=1)
def _heading(info: SessionInfo, path: str, with_path: bool, stream: object) -> str:
    from toolview.render.terminal.aligned_columns import fit
    from toolview.render.terminal.lines import segment

    about = visible_line("  ".join(filter(None, [info.id or path, info.agent, info.title])))
    lines = [[segment(fit(about, _console(stream)[1]), "bold")]]
    if with_path and info.id:
        lines.append([segment(visible_line(path), "dim")])
    return _painted(lines)


def _painted(lines: "list[Line]") -> str:
    from rich.segment import Segments

    from toolview.render.terminal.lines import NEW_LINE

    output = _console(sys.stdout)[0]
    if output.color_system is None:
        return "".join([piece.text for line in lines for piece in (*line, NEW_LINE)])
    with output.capture() as capture:
        output.print(Segments([piece for line in lines for piece in (*line, NEW_LINE)]), crop=False)
    return capture.get()


@lru_cache(maxsize=1)
def _console(stream: object) -> "tuple[Console, int]":
    """Give the console of the present standard output, and its width, which is slow to ask for."""
    from toolview.cli.show_printers import console

    output = console()
    return output, output.width
