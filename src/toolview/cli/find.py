"""`find`."""

import sys
from typing import TYPE_CHECKING

import click

from toolview.cli.options import filters, json_option, scope_options
from toolview.cli.output import print_json_text, warn

if TYPE_CHECKING:
    from collections.abc import Iterable

    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.search.across_sessions import Hit, MessageHit
    from toolview.sessions.search.filters import Selection

_MARGIN = 17
_SPEAKERS = {"user": "prompt", "assistant": "answer"}


@click.command()
@click.argument("text", required=False, default="")
@click.option("--messages", is_flag=True, help="Also search prompts and answers.")
@json_option
@filters
@scope_options
def find(text: str, messages: bool, as_json: bool, selection: "Selection", scope: "Scope") -> None:
    """Find calls in every session, newest first.

    TEXT is literal and in any case. It is looked for in names, arguments, results and cards.
    """
    from itertools import chain

    from toolview.cli.open_log import warn_of_no_match
    from toolview.cli.pager import paged
    from toolview.sessions.discovery.unreadable_stores import each_once
    from toolview.sessions.search.across_sessions import Search

    warn_once = each_once(warn)
    logs = scope.logs(warn_once)
    search = Search(text, selection, scope, warn_once, messages=messages)
    hits = search.hits(logs, all_cores=True)
    first = next(hits, None)
    if not logs:
        warn(f"no session found in {scope.place}")
    elif first is None:
        advice = "; --messages also searches prompts and answers" if text and not messages else ""
        warn_of_no_match(selection, search.labels, advice)
    elif as_json:
        for hit in chain([first], hits):
            print_json_text(hit.to_json())
            sys.stdout.flush()
    else:
        with paged():
            _print_hits(chain([first], hits), text, with_paths=bool(scope.folders))


def _print_hits(hits: "Iterable[Hit | MessageHit]", text: str, *, with_paths: bool) -> None:
    """Print hits under their sessions. Outside the agents' own folders, `show` needs a path and not an id."""
    from rich.segment import Segments
    from rich.text import Text

    from toolview.cli.show_printers import console
    from toolview.core import times
    from toolview.render.control_characters import visible_line
    from toolview.render.terminal.lines import NEW_LINE, segment
    from toolview.render.terminal.rows import row_line
    from toolview.sessions.search.across_sessions import Hit

    output, last = console(), None
    for hit in hits:
        if hit.location != last:
            last, info = hit.location, hit.session
            about = visible_line("  ".join(filter(None, [info.id or hit.path, info.agent, info.title])))
            output.print(
                Text(about, "bold", no_wrap=True, overflow="ellipsis"), no_wrap=True, overflow="ellipsis"
            )
            if with_paths and info.id:
                output.print(Text(visible_line(hit.path), "dim"), soft_wrap=True)
        if isinstance(hit, Hit):
            when = segment(times.local(hit.row.call.started_ms).ljust(_MARGIN), "dim")
            output.print(Segments([when, *row_line(hit.row, output.width - _MARGIN), NEW_LINE]))
        if hit.line:
            speaker = "" if isinstance(hit, Hit) else _SPEAKERS[hit.role]
            line = Text.assemble((speaker.ljust(_MARGIN + 2), "dim"), visible_line(hit.line))
            line.highlight_words([text] if text else [], "reverse", case_sensitive=False)
            output.print(line, no_wrap=True, overflow="ellipsis")
