"""`summary`."""

import sys
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples, here_option, log_argument, since_option, until_option
from toolview.cli.output import output_width, print_json, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.reports.run_summary import RunSummary


@click.command(
    short_help="Sum up a run: files changed, commands and failures.",
    epilog=examples("toolview summary --diff", "toolview summary --failed --since yesterday"),
)
@log_argument
@click.option("--diff", is_flag=True, help="Print each file's diff.")
@click.option(
    "--markdown", is_flag=True, help="Print Markdown for a pull request, with likely secrets masked."
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--failed", is_flag=True, help="Take the newest run in which a call failed.")
@since_option
@until_option
@here_option
def summary(
    target: str | None,
    diff: bool,
    markdown: bool,
    as_json: bool,
    failed: bool,
    since: str | None,
    until: str | None,
    here: bool,
) -> None:
    """Sum up a run and its subagents: files changed, commands, failures, waste and time."""
    from toolview.cli.open_log import open_log
    from toolview.cli.open_run import open_matching_run
    from toolview.cli.pager import paged
    from toolview.core.phrases import english
    from toolview.sessions.discovery.scope import Scope
    from toolview.sessions.reports.run_summary import RunSummary
    from toolview.sessions.reports.run_summary_tables import limit_of_edits

    if diff + markdown + as_json > 1:
        raise click.UsageError("--diff, --markdown and --json are different outputs: choose one")
    if since or until or failed:
        opened = open_matching_run(target, Scope.of((), here, since, (), until), only_failed=failed)
    else:
        opened = open_log(target, here, subagents=True)
    with opened as log:
        if markdown:
            from toolview.export.summary_markdown import summary_markdown

            sys.stdout.buffer.write(summary_markdown(log).encode(errors="replace"))
        elif as_json:
            print_json(RunSummary(log).as_json())
        else:
            with paged():
                (_print_diffs if diff else _print_tables)(RunSummary(log))
                print(limit_of_edits(english))
        warn_of_problems(log)


def _print_tables(run: "RunSummary") -> None:
    from toolview.render.terminal.aligned_columns import aligned
    from toolview.sessions.reports.run_summary_tables import tables_of

    for table in tables_of(run).in_order():
        click.secho(table.title, bold=True)
        rows = [("", *line.cells) for line in table.lines]
        if rows:
            print(
                *aligned(rows, "<" + table.alignments, output_width(), gives_way=table.longest + 1), sep="\n"
            )
        print()


def _print_diffs(run: "RunSummary") -> None:
    from toolview.cards import DiffCard
    from toolview.cli.show_printers import console
    from toolview.core.phrases import english
    from toolview.render.layout import lay_out_card
    from toolview.render.terminal.rows import PaintedBody

    output = console()
    for file in run.files:
        output.print(PaintedBody(lay_out_card(DiffCard.of(file.diffs(english)), None, english), whole=True))
        output.line()
