"""`export`."""

import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import (
    Pattern,
    call_option,
    examples,
    filters,
    here_option,
    log_argument,
    subagents_option,
)
from toolview.cli.output import warn, warn_of_problems

if TYPE_CHECKING:
    from toolview.sessions.search.filters import Selection

_STEPS_WORTH_A_BAR = 1000
_LONGEST_COMMENT = 65_536


@click.command(
    short_help="Write a session as one file, with likely secrets masked.",
    epilog=examples("toolview export -o run.html", "toolview export --failed -o failures.md"),
)
@log_argument
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    help="A .html or .md file, or - for Markdown on standard output.",
)
@click.option("--redact", "patterns", multiple=True, type=Pattern(), help="Mask this too. Repeats.")
@click.option("--no-redact", is_flag=True, help="Mask nothing.")
@call_option
@subagents_option
@here_option
@filters
def export(
    target: str | None,
    output: Path,
    patterns: tuple[re.Pattern[str], ...],
    no_redact: bool,
    subagents: bool,
    here: bool,
    selection: "Selection",
) -> None:
    """Write a session as one file to share, with likely secrets masked."""
    from toolview.cli.open_log import open_log, warn_of_no_match
    from toolview.cli.show_printers import check_addresses
    from toolview.core.phrases import english
    from toolview.export.masked_log import masker_for
    from toolview.export.session_export import Export
    from toolview.masking import report

    if no_redact and patterns:
        raise click.UsageError("--redact adds to the masking that --no-redact turns off: choose one")
    with _unwinding_on_signals(), open_log(target, here, subagents=subagents) as log:
        check_addresses(log.read_whole(), selection)
        masker = None if no_redact else masker_for(log, patterns)
        job = Export(log, selection, masker, all_cores=True)
        if selection.narrows and not job.call_count:
            warn_of_no_match(selection, (call.label for call in log.index.calls()))
            warn_of_problems(log)
            warn("nothing was written")
            return
        quick = job.steps < _STEPS_WORTH_A_BAR
        with click.progressbar(
            length=job.steps, label="Exporting", file=sys.stderr, hidden=quick, update_min_steps=50
        ) as bar:
            if output == Path("-"):
                job.write_markdown(sys.stdout.buffer, bar.update)
                sys.stdout.flush()
            else:
                job.write(output, bar.update)
        if job.markdown_characters > _LONGEST_COMMENT:
            warn(
                f"the Markdown has {job.markdown_characters:,} characters, "
                f"and GitHub takes {_LONGEST_COMMENT:,}: choose fewer calls"
            )
        warn_of_problems(log)
    calls = english("{n} call|{n} calls", n=job.call_count)
    where = "standard output" if output == Path("-") else click.format_filename(output)
    click.echo(f"Wrote {calls} to {where}. {job.masking_note}", err=True)
    for line in report.by_rule(masker.masked) if masker else ():
        click.echo(f"  {line}", err=True)


class _Ended(BaseException):
    """Unlike SystemExit, this is not taken for a view that gives up."""


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Let a signal that ends the process first remove a half-written file."""

    def unwind(number: int, frame: object) -> None:
        raise _Ended(number)

    endings = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    handled = [number for number in endings if signal.getsignal(number) == signal.SIG_DFL]
    for number in handled:
        signal.signal(number, unwind)
    try:
        yield
    except _Ended as ended:
        signal.signal(ended.args[0], signal.SIG_DFL)
        signal.raise_signal(ended.args[0])
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
