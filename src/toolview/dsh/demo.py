"""The real shell in a throwaway home, showing the bundled session."""

import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import zstandard

from toolview import demo
from toolview.dsh import isolation, plugin_package, shell
from toolview.render.browser import assets


def prepare(scratch: Path, endpoint: str, port: int) -> tuple[list[str], dict[str, str]]:
    """Fill a scratch home, and give the command and the environment that start the shell in it."""
    env = isolation.environment(scratch, endpoint)
    home = Path(env["DSH_HOME"])
    copy_sessions(demo.HOME, home)
    script = assets.join_modules(Path(__file__).parent / "client" / "demo_opener.js")
    opener = plugin_package.browser_package(
        "toolview-demo", f"{script}\nreturn createOpener({json.dumps(demo.SESSION)});"
    )
    rows = [
        *isolation.quiet_rows(endpoint),
        *isolation.straight_to_rows(),
        *shell.plugin_rows(scratch, home),
        plugin_package.mount_row(
            str(plugin_package.write_package(scratch / "opener", opener)), None, "toolview-demo"
        ),
    ]
    patch = shell.write_patch(scratch / "demo.patch.yml", rows)
    return shell.web_command([patch], ["--no-open", "--port", str(port)]), env


def copy_sessions(source: Path, home: Path) -> None:
    """Copy sessions into a home.

    dsh appends to a log that it opens, and wants it compressed with the header in a frame of its own.
    """
    shutil.copytree(source, home, dirs_exist_ok=True, copy_function=shutil.copyfile)
    compressor = zstandard.ZstdCompressor(write_checksum=True)
    for log in home.glob("sessions/*/*/*.jsonl"):
        header, newline, events = log.read_bytes().partition(b"\n")
        log.with_suffix(".jsonl.zstd").write_bytes(
            compressor.compress(header + newline) + compressor.compress(events)
        )
        log.unlink()


class _NoModel(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("content-length", 0)))
        message = "This is toolview's demo, which has no model. `toolview dsh web` starts a shell that has."
        body = json.dumps({"type": "error", "error": {"type": "invalid_request_error", "message": message}})
        self.send_response(400)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())

    do_GET = do_POST

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def no_model() -> Iterator[str]:
    """Serve a loopback endpoint that tells anyone who sends a prompt why nothing answers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _NoModel) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
