"""`call`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from toolview.cli.options import examples, json_option
from toolview.cli.output import output_width, print_json, print_json_text, warn
from toolview.cli.server_options import CommandWithServer, chosen_server, remote_options

if TYPE_CHECKING:
    from toolview.cards.row import Row
    from toolview.wrap.single_call import Answer


@click.command(
    cls=CommandWithServer,
    short_help="Call one tool, and print its card.",
    epilog=examples(
        "toolview call -- python server.py", 'toolview call price \'{"tea": "sencha"}\' -- python server.py'
    ),
)
@click.argument("tool", required=False)
@click.argument("arguments", required=False, default="{}")
@remote_options
@click.option("--log", type=click.Path(path_type=Path), metavar="FILE", help="Record to this file.")
@click.option("--explain", is_flag=True, help="Say what drew the card, and why anything else was refused.")
@json_option
def call(
    tool: str | None,
    arguments: str,
    url: str | None,
    headers: tuple[str, ...],
    log: Path | None,
    explain: bool,
    as_json: bool,
    command: list[str],
) -> None:
    """Call a tool of an MCP server, and print its card. With no TOOL, list the tools.

    ARGUMENTS is a JSON object. The exit status is 1 if the tool answers with an error.
    """
    from toolview.core.extras import require_mcp_sdk

    server = chosen_server(command, url, headers)
    given = _parsed(arguments)
    require_mcp_sdk("`call`")

    from toolview.sessions.present import present_explained
    from toolview.wrap.single_call import ask

    answer = ask(server, tool, given, log and log.expanduser())
    if answer.call is None:
        _print_tools(answer, as_json)
        return
    row, notes = present_explained(answer.call)
    _print_row(row, as_json)
    if explain:
        for note in notes:
            warn(note)
    if row.call.state != "ok":
        raise click.exceptions.Exit(1)


def _parsed(arguments: str) -> dict[str, Any]:
    try:
        value = json.loads(arguments)
    except ValueError as error:
        raise click.UsageError(f"the arguments are not JSON: {error}") from None
    if not isinstance(value, dict):
        raise click.UsageError('the arguments must be a JSON object, such as {"path": "a.txt"}')
    return value


def _print_tools(answer: "Answer", as_json: bool) -> None:
    from toolview.core.text import one_line
    from toolview.render.terminal.aligned_columns import aligned, fit

    rows = [("TOOL", "ARGUMENTS", "DESCRIPTION")]
    for tool in answer.tools:
        if as_json:
            print_json(tool)
        schema = tool["inputSchema"]
        required = schema.get("required", ())
        names = [name if name in required else f"{name}?" for name in schema.get("properties", ())]
        rows.append((tool["name"], fit(" ".join(names), 40), one_line(tool.get("description", ""), 300)))
    if not as_json:
        print(*aligned(rows, "<<<", output_width(), gives_way=2), sep="\n")


def _print_row(row: "Row", as_json: bool) -> None:
    from toolview.cli.show_printers import TerminalPrinter

    if as_json:
        print_json_text(row.to_json())
    else:
        TerminalPrinter(expand=True, whole=True).print_loaded(row)
