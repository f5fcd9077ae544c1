"""Options that several commands share."""

import functools
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from toolview.core.kinds import KINDS

Command = Callable[..., None]

log_argument = click.argument("target", metavar="[LOG]", required=False, type=click.Path(readable=False))
call_option = click.option(
    "--call",
    "calls",
    multiple=True,
    metavar="N",
    help="Only the call of this number or id, or a range such as 10-12. Repeats.",
)
subagents_option = click.option(
    "--subagents", is_flag=True, help="Put subagents' calls under the call that started them."
)
here_option = click.option("--here", is_flag=True, help="Only the sessions that worked in this project.")
since_option = click.option(
    "--since", metavar="WHEN", help="Only since this date, today, yesterday, or 12h, 7d or the like ago."
)
until_option = click.option("--until", metavar="WHEN", help="Only until then. A day is included whole.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="The default is a free one."
)
open_option = click.option(
    "--open/--no-open", "open_browser", default=True, help="Open the page in a browser."
)


class Pattern(click.ParamType[re.Pattern[str]]):
    name = "regex"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> re.Pattern[str]:
        try:
            return re.compile(value, re.MULTILINE)
        except (re.error, OverflowError, RecursionError) as error:
            self.fail(f"{value!r} is not a regular expression: {error}", param, ctx)


def filters(command: Command) -> Command:
    """Add the filter options to a command, and pass them on as one `selection`."""

    @click.option(
        "--server", multiple=True, metavar="NAME", help="Only this MCP server. Repeats; takes * and ?."
    )
    @click.option(
        "--tool",
        multiple=True,
        metavar="NAME",
        help="Only this tool, by its own or its full name. Repeats; takes * and ?.",
    )
    @click.option("--failed", is_flag=True, help="Only errors and non-zero exits.")
    @click.option("--suspect", is_flag=True, help="Only results that look like errors but were not flagged.")
    @click.option("--grep", type=Pattern(), help="Only calls whose name, arguments, result or card match.")
    @click.option(
        "--kind",
        multiple=True,
        type=click.Choice(KINDS),
        metavar="KIND",
        help="Only this kind of call, such as edit, or of card, such as table. Repeats.",
    )
    @click.option(
        "--min-tokens",
        type=click.IntRange(min=0),
        metavar="N",
        help="Only results of about N tokens or more.",
    )
    @functools.wraps(command)
    def with_selection(
        server: tuple[str, ...],
        tool: tuple[str, ...],
        failed: bool,
        suspect: bool,
        grep: re.Pattern[str] | None,
        kind: tuple[str, ...],
        min_tokens: int | None,
        calls: tuple[str, ...] = (),
        **rest: Any,
    ) -> None:
        from toolview.sessions.search.filters import Selection

        command(selection=Selection(server, tool, failed, grep, suspect, kind, calls, min_tokens), **rest)

    return with_selection


def scope_options(command: Command) -> Command:
    """Add the options that choose among sessions, and pass them on as one `scope`."""

    @click.option(
        "--in",
        "folders",
        multiple=True,
        type=click.Path(path_type=Path),
        metavar="FOLDER",
        help="Only the logs in this folder. Repeats.",
    )
    @here_option
    @since_option
    @until_option
    @click.option("--agent", "agents", multiple=True, metavar="NAME", help="Only this agent. Repeats.")
    @functools.wraps(command)
    def with_scope(
        folders: tuple[Path, ...],
        here: bool,
        since: str | None,
        until: str | None,
        agents: tuple[str, ...],
        **rest: Any,
    ) -> None:
        from toolview.sessions.discovery.scope import Scope

        command(scope=Scope.of(folders, here, since, agents, until), **rest)

    return with_scope


def examples(*commands: str) -> str:
    """Give the end of a command's help. Click keeps the lines of a paragraph that starts with a backspace."""
    heading = "Example:" if len(commands) == 1 else "Examples:"
    return "\n  ".join([f"\b\n{heading}", *commands])
