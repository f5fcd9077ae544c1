"""What a scenario works with: a scratch shop, the processes that it starts, and the calls that it makes.

The client writes JSON-RPC itself, since an SDK would add defaults to a result and drop unknown keys.
"""

import itertools
import json
import os
import queue
import signal
import socket
import subprocess
import threading
import time
from contextlib import suppress

from tests.corpus.recording import mock_service, shop
from tests.kit.loopback import serve

PATIENCE_SECONDS = 90
NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "OTEL_SDK_DISABLED": "true",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
    "NO_UPDATE_NOTIFIER": "1",
}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Session:
    def __init__(self, scratch, programs, cleanup):
        self.shop, self.home, self.programs = scratch / "tea-shop", scratch / "home", programs
        self.home.mkdir()
        shop.build(self.shop)
        self.backend = "real"
        self.tools, self.calls = [], []
        # What the recording says in place of this machine's paths and ports.
        self.rewrites = {str(scratch): "/srv", str(programs.parent): "/opt/server"}
        self._cleanup = cleanup
        self._ids = itertools.count(1)
        self._lines = queue.SimpleQueue()

    def serve(self, site, routes):
        """Serve `routes` on loopback, and return their address. The recording has `site` in its place."""
        url = self._cleanup.enter_context(serve(lambda request: mock_service.answer(request, routes)))
        self.rewrites[url] = site
        return url

    def mock(self, site, routes):
        """Like `serve`, for routes that stand in for the server's own service."""
        self.backend = "loopback mock"
        return self.serve(site, routes)

    def run(self, *command):
        """Run a command that sets up data."""
        subprocess.run(command, cwd=self.shop, env=self._environment({}), check=True, capture_output=True)

    def start_backend(self, port, *command):
        """Start a database or the like, and wait until it listens."""
        self._spawn(command, {}, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                return
            time.sleep(0.2)
        raise TimeoutError(f"{command[0]} does not listen on port {port}")

    def start(self, program, *arguments, **variables):
        """Start one of the package's programs as the MCP server."""
        command = [self.programs / program, *arguments]
        self._server = self._spawn(command, variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        threading.Thread(target=self._read_lines, daemon=True).start()
        client = {"name": "record-corpus", "version": "1"}
        self._request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        self._send(method="notifications/initialized")
        self.tools = self._request("tools/list")["tools"]

    def prepare(self, tool, /, **arguments):
        """Call a tool without recording it."""
        return self._request("tools/call", name=tool, arguments=arguments)

    def call(self, tool, /, **arguments):
        result = self.prepare(tool, **arguments)
        self.calls.append({"tool": tool, "arguments": arguments, "result": result})
        return result

    def _environment(self, variables):
        path = f"{self.programs}{os.pathsep}{os.environ['PATH']}"
        base = {"PATH": path, "HOME": self.home, "LANG": "C.UTF-8", "TZ": "UTC"}
        return base | NO_TELEMETRY | variables

    def _spawn(self, command, variables, **pipes):
        environment = self._environment(variables)
        with (self.home / "stderr.log").open("ab") as log:
            process = subprocess.Popen(
                command, cwd=self.shop, env=environment, stderr=log, start_new_session=True, **pipes
            )
        self._cleanup.callback(_stop, process)
        return process

    def _read_lines(self):
        for line in self._server.stdout:
            if line.startswith(b"{"):
                self._lines.put(line)
        self._lines.put(None)

    def _send(self, **message):
        self._server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
        self._server.stdin.flush()

    def _request(self, method, **params):
        request_id = next(self._ids)
        self._send(id=request_id, method=method, params=params)
        while line := self._lines.get(timeout=PATIENCE_SECONDS):
            message = json.loads(line)
            if "method" in message or message.get("id") != request_id:
                continue
            if "error" in message:
                raise RuntimeError(f"{method} {params} gave no result: {message['error']}")
            return message["result"]
        raise RuntimeError("The server ended:\n" + (self.home / "stderr.log").read_text()[-2000:])


def _stop(process):
    """End a process and its children, by force if they take too long."""
    with suppress(ProcessLookupError, subprocess.TimeoutExpired):
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(10)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
