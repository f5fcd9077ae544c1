"""`view`."""

from typing import TYPE_CHECKING

import click

from toolview.cli.options import examples, open_option, port_option
from toolview.cli.output import warn

if TYPE_CHECKING:
    from toolview.logs.location import Location


@click.command(
    short_help="Watch sessions in the browser, as they grow.",
    epilog=examples("toolview view", "toolview view --demo"),
)
@click.argument("target", metavar="[PATH]", required=False)
@click.option("--demo", is_flag=True, help="Serve the bundled session.")
@port_option
@open_option
def view(target: str | None, demo: bool, port: int, open_browser: bool) -> None:
    """Watch sessions in the browser, as they grow.

    PATH is a log, a folder or a session id. The default is every session on this machine.
    """
    import threading
    import webbrowser
    from contextlib import suppress

    from toolview.demo import HOME
    from toolview.viewer.library import library_for
    from toolview.viewer.routes import Sharing
    from toolview.viewer.server import serve

    def announce(url: str) -> None:
        click.echo(f"toolview: {url}")
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    if demo and target:
        raise click.UsageError("--demo takes no PATH")
    with suppress(KeyboardInterrupt):
        serve(
            library_for(str(HOME) if demo else target, warn),
            Sharing(_share_call, _share_summary),
            port,
            announce,
        )


def _share_call(location: "Location", number: int) -> str:
    # Masking's rules take a while to load, and most viewers never share a call.
    from toolview.export.session_export import call_as_markdown

    return call_as_markdown(location, number)


def _share_summary(location: "Location") -> str:
    from toolview.export.summary_markdown import summary_markdown
    from toolview.sessions.log import Log
    from toolview.sessions.subagents import LogWithSubagents

    with LogWithSubagents(Log.open(location)) as family:
        return summary_markdown(family)
