"""`summary`."""

import sys
from typing import TYPE_CHECKING

import click

from toolview.cli.options import here_option, log_argument
from toolview.cli.output import output_width, print_json, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.reports.run_summary import RunSummary

_LIMIT = "Only the edits that calls recorded are known. A command may have changed more."


@click.command()
@log_argument
@click.option("--diff", is_flag=True, help="Print the recorded edits, by file.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@here_option
def summary(target: str | None, diff: bool, as_json: bool, here: bool) -> None:
    """Sum up a run and its subagents: files changed, commands, failures and time."""
    from toolview.cli.open_log import open_log
    from toolview.cli.pager import paged
    from toolview.sessions.reports.run_summary import RunSummary

    if diff and as_json:
        raise click.UsageError("--diff and --json are different outputs: choose one")
    with open_log(target, here, subagents=True) as log:
        run = RunSummary(log)
        if as_json:
            print_json(run.as_json())
        else:
            with paged():
                (_print_edits if diff else _print_tables)(run)
                print(_LIMIT)
        warn_of_problems(log)


def _print_tables(run: "RunSummary") -> None:
    from toolview.render.terminal.aligned_columns import aligned
    from toolview.sessions.reports.run_summary_tables import tables_of

    for table in tables_of(run):
        print(click.style(table.title, bold=True) if sys.stdout.isatty() else table.title)
        rows = [("", *line.cells) for line in table.lines]
        if rows:
            print(
                *aligned(rows, "<" + table.alignments, output_width(), gives_way=table.longest + 1), sep="\n"
            )
        print()


def _print_edits(run: "RunSummary") -> None:
    from msgspec import structs

    from toolview.cards import DiffCard
    from toolview.cli.show_printers import console
    from toolview.core.phrases import english
    from toolview.render.layout import lay_out_card
    from toolview.render.terminal.rows import PaintedBody

    output = console()
    for file in run.files.values():
        for call, diff in file.edits:
            remarks = [f"call {call.number}", diff.note, None if diff.hunks else "its lines are not recorded"]
            named = structs.replace(diff, path=file.path, note=", ".join(filter(None, remarks)))
            output.print(PaintedBody(lay_out_card(DiffCard.of([named]), None, english), whole=True))
        output.line()
