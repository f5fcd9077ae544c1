from typing import TYPE_CHECKING

import click

from toolview.cli.options import (
    call_option,
    examples,
    filters,
    here_option,
    json_option,
    log_argument,
    subagents_option,
)
from toolview.cli.output import warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.search.filters import Selection


@click.command(
    short_help="Print a session's calls, one row each.",
    epilog=examples(
        "toolview show --expand", "toolview show --failed --here", "toolview show session.jsonl --call 10-12"
    ),
)
@log_argument
@click.option("-e", "--expand", is_flag=True, help="Show each call's card, up to 20 lines of it.")
@click.option("--full", is_flag=True, help="Show the cards whole.")
@json_option
@click.option("--plain", is_flag=True, help="Print each result's text, with no cards and no colour.")
@click.option("-f", "--follow", is_flag=True, help="Keep printing calls as the log grows.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the table of one call as CSV.")
@click.option(
    "--explain", is_flag=True, help="With --call, say how the card was chosen and what it rests on."
)
@call_option
@subagents_option
@here_option
@filters
def show(
    target: str | None,
    expand: bool,
    full: bool,
    as_json: bool,
    plain: bool,
    follow: bool,
    as_csv: bool,
    explain: bool,
    subagents: bool,
    here: bool,
    selection: "Selection",
) -> None:
    """Print a session's calls, one row each.

    LOG is a file, a session folder, a session id, or - for standard input. The default is the newest
    session on this machine.
    """
    from toolview.cli import show_printers
    from toolview.cli.open_log import open_log
    from toolview.cli.pager import paged
    from toolview.cli.show_follow import follow_log

    def printer() -> show_printers.Printer:
        if as_json or plain:
            return show_printers.JsonPrinter() if as_json else show_printers.PlainPrinter()
        whole = full or bool(selection.calls)
        return show_printers.TerminalPrinter(expand=expand or whole, whole=whole, selection=selection)

    if as_json + plain + as_csv > 1:
        raise click.UsageError("--json and --plain and --csv are different outputs: choose one")
    if follow and (as_csv or subagents):
        raise click.UsageError("--follow cannot be used with --csv or --subagents")
    if explain and (follow or not selection.calls):
        raise click.UsageError("--explain is about chosen calls: name one with --call, and do not --follow")
    log = open_log(target, here, subagents=subagents, to_follow=follow)
    if follow:
        follow_log(log, selection, printer())
        return
    with log:
        show_printers.check_addresses(log.read_whole(), selection)
        if as_csv:
            show_printers.print_csv(log, selection)
        else:
            with paged(not as_json):
                printer().print_log(log, selection)
        if explain:
            show_printers.print_explanations(log, selection)
        warn_of_problems(log)
