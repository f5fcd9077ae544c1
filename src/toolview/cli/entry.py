"""The program: its list of commands, and the exit status for each way that one can end."""

import errno
import gc
import io
import os
import sys

import click

from toolview.cli.call import call
from toolview.cli.dsh import dsh
from toolview.cli.export import export
from toolview.cli.find import find
from toolview.cli.hosts import hosts
from toolview.cli.list import list_sessions
from toolview.cli.mcp import mcp
from toolview.cli.options import examples
from toolview.cli.output import warn
from toolview.cli.replay import replay
from toolview.cli.show import show
from toolview.cli.summary import summary
from toolview.cli.tools import tools
from toolview.cli.view import view
from toolview.cli.wrap import wrap
from toolview.core.errors import ToolviewError

_COMPLETION = "_TOOLVIEW_COMPLETE"
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

_COMMANDS_BY_TASK: dict[str, list[click.Command]] = {
    "Look at sessions": [view, show, list_sessions, find],
    "Review and share a run": [summary, tools, export],
    "Get cards in your agent or editor": [dsh, hosts, wrap],
    "Work with MCP servers": [call, replay, mcp],
}


class _GroupedByTask(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for task, commands in _COMMANDS_BY_TASK.items():
            with formatter.section(task):
                formatter.write_dl([(f"{each.name:{width}}", each.get_short_help_str()) for each in commands])


@click.group(
    cls=_GroupedByTask,
    commands=[command for commands in _COMMANDS_BY_TASK.values() for command in commands],
    epilog=examples("toolview view --demo", "toolview show --help"),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="toolview")
def cli() -> None:
    """Show what an AI agent did with its tools: each call as a row, and its result as a card."""


def main() -> None:
    # A result can be a million objects, and collecting after every 700 would triple its parsing time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in the locale's code page, which lacks most characters.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    status = _run()
    # Python would look through every object once more as it exits.
    gc.freeze()
    sys.exit(status)


def _run() -> int:
    if instruction := os.environ.get(_COMPLETION):
        from click.shell_completion import shell_complete

        return shell_complete(cli, {}, "toolview", _COMPLETION, instruction)
    try:
        # Not cli.main(), which turns a closed pipe into a failure.
        with cli.make_context("toolview", sys.argv[1:]) as context:
            cli.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.exceptions.NoArgsIsHelpError as request:
        click.echo(request.format_message())
    except click.ClickException as error:
        return _refuse(error.format_message())
    except KeyboardInterrupt:
        return 130
    except (ToolviewError, OSError) as error:
        if not _is_a_closed_pipe(error):
            return _refuse(str(error))
        # Python flushes again as it exits, and would complain of the same pipe.
        for stream in filter(None, (sys.stdout, sys.stderr)):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return 0


def _is_a_closed_pipe(error: Exception) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows calls it an invalid argument. A bad path is one too, but that error names its file.
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return is_invalid and sys.platform == "win32"


def _refuse(cause: str) -> int:
    warn(cause)
    return 2
