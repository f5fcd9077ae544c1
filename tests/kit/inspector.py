"""The official MCP Inspector as a host that shows MCP Apps."""

import json
import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

from tests.kit.logs import ROOT

PROGRAMS = ROOT / ".cache/inspector/node_modules/.bin"


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return str(free.getsockname()[1])


@contextmanager
def inspecting(words, scratch):
    """The address of an Inspector that has one server."""
    settings = scratch / "inspector.json"
    settings.write_text(json.dumps({"mcpServers": {"files": {"command": words[0], "args": words[1:]}}}))
    env = {"HOME": str(scratch), "PATH": f"{PROGRAMS}:{os.environ['PATH']}", "MCP_AUTO_OPEN_ENABLED": "false"}
    env |= {"HOST": "127.0.0.1", "CLIENT_PORT": _free_port(), "MCP_SANDBOX_PORT": _free_port()}
    # Or it would look for the machine's keychain.
    env["MCP_INSPECTOR_SECRET_STORE"] = "memory"
    command = [PROGRAMS / "mcp-inspector", "--config", settings]
    with subprocess.Popen(
        command, env=env, cwd=scratch, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as host:
        try:
            yield next(found[0] for line in host.stdout if (found := re.search(r"http://\S+TOKEN=\w+", line)))
        finally:
            os.killpg(host.pid, signal.SIGTERM)


def open_app(page, url, title, arguments):
    """Call a tool, and give the frame of its view."""
    page.goto(url)
    page.get_by_role("switch").first.click(force=True)
    page.get_by_text("Apps", exact=True).click()
    page.get_by_text(title, exact=True).click()
    # A tool that has no arguments opens at once.
    if arguments:
        page.get_by_role("switch", name="Edit as JSON").click(force=True)
        page.locator(".ace_editor").first.click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(json.dumps(arguments))
        page.get_by_role("button", name="Open App").click()
    page.frame_locator("iframe").frame_locator("iframe").locator(".tv-row").wait_for()
    return next(frame for frame in page.frames if frame.url == "about:srcdoc")
