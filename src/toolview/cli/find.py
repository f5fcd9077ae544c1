"""`find`."""

import sys
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples, filters, json_option, scope_options
from toolview.cli.output import print_json_text, warn

if TYPE_CHECKING:
    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.search.filters import Selection


@click.command(
    short_help="Find calls in every session.",
    epilog=examples(
        "toolview find invoice.py --kind edit", "toolview find --server github --failed --since yesterday"
    ),
)
@click.argument("text", required=False, default="")
@click.option("--messages", is_flag=True, help="Also search prompts and answers.")
@json_option
@filters
@scope_options
def find(text: str, messages: bool, as_json: bool, selection: "Selection", scope: "Scope") -> None:
    """Find calls in every session, newest first.

    TEXT is literal and in any case. It is looked for in names, arguments, results and cards.
    """
    from functools import partial
    from itertools import chain

    from toolview.cli.find_output import as_json_line, as_lines, print_hits
    from toolview.cli.nothing_found import nothing_found
    from toolview.cli.open_log import warn_of_no_match
    from toolview.cli.pager import paged
    from toolview.sessions.discovery.unreadable_stores import each_once
    from toolview.sessions.search.across_sessions import Search

    warn_once = each_once(warn)
    logs = scope.logs(warn_once)
    search = Search(text, selection, scope, warn_once, messages=messages)
    hits = search.drawn_hits(logs, as_json_line if as_json else partial(as_lines, text, bool(scope.folders)))
    first = next(hits, None)
    if not logs:
        warn(nothing_found("session", scope))
    elif first is None:
        advice = "; --messages also searches prompts and answers" if text and not messages else ""
        warn_of_no_match(selection, search.labels, advice)
    elif as_json:
        for hit in chain([first], hits):
            print_json_text(hit.body)
            sys.stdout.flush()
    else:
        with paged():
            print_hits(chain([first], hits))
