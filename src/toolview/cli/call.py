"""`call`."""

import json
from typing import TYPE_CHECKING, Any

import click

from toolview.cli.options import json_option
from toolview.cli.output import output_width, print_json, print_json_text, warn

if TYPE_CHECKING:
    from toolview.cards.row import Row
    from toolview.wrap.single_call import Answer


class _WithServer(click.Command):
    """A command that takes all that follows `--` as its `command`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["command"] = args[end + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return ["[OPTIONS]", "[TOOL [ARGUMENTS]]", "-- COMMAND..."]


@click.command(cls=_WithServer)
@click.argument("tool", required=False)
@click.argument("arguments", required=False, default="{}")
@click.option("--url", help="Connect to this server over HTTP, in place of a COMMAND.")
@click.option("--explain", is_flag=True, help="Say what drew the card, and why anything else was refused.")
@json_option
def call(
    tool: str | None, arguments: str, url: str | None, explain: bool, as_json: bool, command: list[str]
) -> None:
    """Call a tool of an MCP server, and print its card. With no TOOL, list the tools.

    ARGUMENTS is a JSON object. The exit status is 1 if the tool answers with an error.
    """
    if bool(url) == bool(command):
        raise click.UsageError("name one server: its command after --, or --url")
    given = _parsed(arguments)

    from toolview.sessions.present import present_explained
    from toolview.wrap.single_call import ask

    answer = ask(url or command, tool, given)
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
