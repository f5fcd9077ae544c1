import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples

if TYPE_CHECKING:
    from toolview.tools import Caps, SearchProvider


@click.command(
    short_help="Serve toolview's own file and web tools over MCP.",
    epilog=examples("toolview mcp --root . --cap read_limit=500"),
)
@click.option(
    "--root",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="File tools stay inside it.",
)
@click.option(
    "--searxng", metavar="URL", envvar="SEARXNG_URL", show_envvar=True, help="Search with this SearXNG."
)
@click.option("--allow-private", is_flag=True, help="Let web_fetch reach addresses that are not public.")
@click.option(
    "--cap", "caps", multiple=True, metavar="NAME=N", help="Set a cap, such as read_limit=500. Repeats."
)
def mcp(root: Path, searxng: str | None, allow_private: bool, caps: tuple[str, ...]) -> None:
    """Serve read, grep, glob, web_fetch and web_search over MCP, on stdio.

    web_search is offered with --searxng, or else with TAVILY_API_KEY in the environment.
    """
    from toolview.tools.server import create_server
    from toolview.wrap.relay import wrap_stdio_function
    from toolview.wrap.streams import Options

    server = create_server(root.resolve(), _caps(caps), _provider(searxng), allow_private)
    wrap_stdio_function(server.run, Options(server.name, recording=None, cards=True))


def _provider(searxng: str | None) -> "SearchProvider | None":
    from toolview.tools import SearXNG, Tavily

    if searxng:
        return SearXNG(searxng)
    return Tavily(key) if (key := os.environ.get("TAVILY_API_KEY")) else None


def _caps(settings: tuple[str, ...]) -> "Caps":
    from toolview.tools import Caps

    chosen = {}
    for setting in settings:
        name, _, value = setting.partition("=")
        if name not in Caps.__dataclass_fields__:
            raise click.UsageError(
                f"no cap is named {name}; the caps are {', '.join(Caps.__dataclass_fields__)}"
            )
        if not value.isdecimal():
            raise click.UsageError(f"--cap {setting}: give a whole number, as in {name}=100")
        chosen[name] = int(value)
    return Caps(**chosen)
