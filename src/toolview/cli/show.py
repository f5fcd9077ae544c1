from typing import TYPE_CHECKING

import click

from toolview.cli.common import filters, json_option, log_argument, open_log, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.selection import Selection


@click.command()
@log_argument
@click.option("-e", "--expand", is_flag=True, help="Show each call's card, up to 20 lines of it.")
@click.option("--full", is_flag=True, help="Show the cards whole.")
@json_option
@click.option("--plain", is_flag=True, help="Print each result's text, with no cards and no colour.")
@click.option("-f", "--follow", is_flag=True, help="Keep printing calls as the log grows.")
@filters
def show(
    target: str | None,
    expand: bool,
    full: bool,
    as_json: bool,
    plain: bool,
    follow: bool,
    selection: "Selection",
) -> None:
    """Print a session's calls, one row each.

    LOG is a file, a session folder, a session id, or - for standard input. The default is the newest
    session on this machine.
    """
    from toolview.cli import printers
    from toolview.cli.follow import follow_log

    if as_json and plain:
        raise click.UsageError("--json and --plain are different outputs: choose one")
    printer: printers.Printer
    if as_json or plain:
        printer = printers.JsonPrinter() if as_json else printers.PlainPrinter()
    else:
        printer = printers.TerminalPrinter(expand=expand or full, whole=full)
    if follow:
        follow_log(open_log(target), selection, printer)
        return
    with open_log(target) as log:
        printer.print_log(log.read_whole(), selection)
        warn_of_problems(log)
