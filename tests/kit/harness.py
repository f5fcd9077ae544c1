"""The real dsh, isolated: driven through its SDK, or serving its Web shell."""

import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from deepseek_harness import DeepSeekHarness

from tests.kit.model import scripted_model
from toolview.dsh import isolation, shell

ROOT = Path(__file__).parents[2]
PROBE_SERVER = Path(__file__).with_name("probe_server.py")


def mcp_row(server, *command):
    config = {"transport": "stdio", "serverName": server, "command": str(command[0])}
    config["args"] = [str(word) for word in command[1:]]
    return {"insert": [{"id": f"mcp-{server}", "name": "@deepseek-ai/dsh-mcp-client", "config": config}]}


def probe_row(server="probe"):
    return mcp_row(server, sys.executable, PROBE_SERVER)


def _environment(scratch, endpoint):
    # Tools run in a workspace that the test made, and not every machine allows dsh's sandbox.
    return isolation.environment(scratch, endpoint) | {"DSH_PERMISSION_MODE": "danger-full-access"}


@contextmanager
def sdk(scratch, workspace, script, rows=()):
    """A started harness whose home is `scratch / "dsh"`."""
    with scripted_model(script) as endpoint:
        env = _environment(scratch, endpoint)
        quiet = [row for row in isolation.quiet_rows(endpoint) if row["id"] != "ui-plugin-manager"]
        patch = shell.write_patch(scratch / "sdk.patch.yml", [*quiet, *rows])
        options = {"cwd": str(workspace), "patches": (str(patch),), "model": "deepseek-flash"}
        harness = DeepSeekHarness(**options, initialize_timeout_seconds=120, shutdown_timeout_seconds=10)
        with mock.patch.dict("os.environ", env, clear=True):
            harness.start()
        try:
            yield harness
        finally:
            harness.close()


@contextmanager
def web_shell(scratch, script, rows=(), patches=()):
    """Yields the shell's URL and its process. Its home is `scratch / "dsh"`."""
    with scripted_model(script) as endpoint:
        env = _environment(scratch, endpoint)
        rows = [*isolation.quiet_rows(endpoint), *isolation.straight_to_rows(), *rows]
        command = shell.web_command(
            [shell.write_patch(scratch / "web.patch.yml", rows), *patches], ["--no-open", "--port", "0"]
        )
        with shell.running(command, env, scratch) as process:
            url = shell.wait_for_url(process, print)
            threading.Thread(target=lambda: [print(line) for line in process.stdout], daemon=True).start()
            yield url, process
