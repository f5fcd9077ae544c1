"""`toolview dsh …`"""

import os
import signal
import sys
from pathlib import Path

import click

from toolview.cli.options import examples, open_option, port_option


@click.group(
    short_help="Set up the plugin for the DeepSeek Harness Web shell.",
    epilog=examples("toolview dsh install"),
)
def dsh() -> None:
    """The plugin for the DeepSeek Harness Web shell. Its home is $DSH_HOME, or ~/.dsh."""


@dsh.command(short_help="Install or upgrade the plugin.", epilog=examples("toolview dsh install"))
@click.option("--browser-only", is_flag=True, help="Rows and raw results, with no code on dsh's host side.")
def install(browser_only: bool) -> None:
    """Install or upgrade the plugin. An open shell picks it up in a few seconds.

    A shell that `toolview dsh web` started needs a restart.
    """
    from toolview.agents.dsh.log_paths import dsh_home
    from toolview.dsh import installer

    folder = installer.install(dsh_home(), browser_only=browser_only)
    click.echo(f"Installed {folder}\nMounted by {installer.patch_path(dsh_home())}")
    click.echo("An open dsh shell shows the cards in a few seconds.")
    click.echo(
        "A shell that `toolview dsh web` started keeps its own copy of the plugin until you restart it."
    )


@dsh.command(short_help="Remove the plugin.", epilog=examples("toolview dsh uninstall"))
def uninstall() -> None:
    """Remove the plugin, and give the patch file back as it was."""
    from toolview.agents.dsh.log_paths import dsh_home
    from toolview.dsh import installer

    removed = installer.uninstall(dsh_home())
    click.echo(f"Removed from {dsh_home()}" if removed else f"Not installed in {dsh_home()}")
    click.echo("A shell that `toolview dsh web` started keeps the cards until you restart it as plain dsh.")


@dsh.command(
    short_help="Say whether the plugin is installed, current and working.",
    epilog=examples("toolview dsh status"),
)
def status() -> None:
    """Say whether the plugin is installed, current and working."""
    from toolview.agents.dsh.log_paths import dsh_home
    from toolview.dsh import installer

    click.echo(": ".join(installer.status(dsh_home())))


@dsh.command(
    context_settings={"ignore_unknown_options": True},
    short_help="Start dsh's Web shell with the plugin, for this run only.",
    epilog=examples("toolview dsh web --port 8080 --no-open"),
)
@click.argument("dsh_options", nargs=-1, type=click.UNPROCESSED)
@click.option(
    "--patch",
    "patches",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="One more dsh patch file.",
)
def web(dsh_options: tuple[str, ...], patches: tuple[Path, ...]) -> None:
    """Start dsh's Web shell with the plugin, for this run only.

    Other options, such as --port and --no-open, go to dsh.
    """
    import tempfile

    from toolview.agents.dsh.log_paths import dsh_home
    from toolview.core.errors import ToolviewError
    from toolview.dsh import shell

    _clean_up_on_sigterm()
    with tempfile.TemporaryDirectory(prefix="toolview-") as scratch:
        plugin = shell.write_patch(Path(scratch, "plugin.yml"), shell.plugin_rows(Path(scratch), dsh_home()))
        command = shell.web_command([plugin, *patches], dsh_options)
        with shell.running(command, {**os.environ, "DSH_HOME": str(dsh_home())}) as process:
            for line in process.stdout or ():
                click.echo(line, nl=False)
            if process.wait() > 0:
                raise ToolviewError(f"dsh ended with status {process.returncode}")


@dsh.command(
    short_help="Open a recorded session in the real shell, with no key.", epilog=examples("toolview dsh demo")
)
@port_option
@open_option
def demo(port: int, open_browser: bool) -> None:
    """Open a recorded session in the real shell: a throwaway home, no key and no outside call."""
    import tempfile
    import webbrowser

    from toolview.dsh import demo, shell

    _clean_up_on_sigterm()
    with tempfile.TemporaryDirectory(prefix="toolview-demo-") as scratch, demo.no_model() as endpoint:
        command, env = demo.prepare(Path(scratch), endpoint, port)
        click.echo("Starting dsh…", err=True)
        with shell.running(command, env, Path(env["HOME"])) as process:
            url = shell.wait_for_url(process, lambda line: click.echo(line, nl=False, err=True))
            click.echo(f"toolview demo: {url}")
            click.echo("Press Ctrl-C to stop. Nothing is kept.", err=True)
            if open_browser:
                webbrowser.open(url)
            for line in process.stdout or ():
                click.echo(line, nl=False, err=True)


def _clean_up_on_sigterm() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
