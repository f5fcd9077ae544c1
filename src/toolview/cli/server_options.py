"""How `wrap`, `call` and `replay` are told of a server: by its command, or by its address."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import click

if TYPE_CHECKING:
    from toolview.wrap.remote.endpoint import Endpoint

F = TypeVar("F", bound=Callable[..., Any])

_url_option = click.option("--url", help="Connect to this server over HTTP, in place of a COMMAND.")
_header_option = click.option(
    "--header",
    "headers",
    multiple=True,
    metavar="'NAME: VALUE'",
    help="Send this header to the URL. ${NAME} in it is taken from the environment. Repeats.",
)


def remote_options(command: F) -> F:
    return _url_option(_header_option(command))


def chosen_server(command: Sequence[str], url: str | None, headers: Sequence[str]) -> "Endpoint | list[str]":
    if bool(url) == bool(command):
        raise click.UsageError("name one server: its command after --, or --url")
    if url:
        from toolview.wrap.remote.endpoint import Endpoint

        return Endpoint.of(url, headers)
    if headers:
        raise click.UsageError("--header is for a server with a --url")
    return list(command)


class CommandWithServer(click.Command):
    """A command that takes all that follows `--` as its `command`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["command"] = args[end + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "-- COMMAND..."]
