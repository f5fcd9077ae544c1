"""Running ripgrep, with its output read as a stream."""

import shutil
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from contextvars import copy_context
from pathlib import Path

from toolview.tools import cancelling
from toolview.tools.result import ToolError

_NO_MATCH = 1
_CHUNK = 1 << 16


def run(options: Sequence[str], paths: Sequence[str | bytes], root: Path, seconds: int) -> Iterator[bytes]:
    """Run ripgrep, and give chunks of its output.

    Values are joined to their options, and paths follow `--`, so none is an option.
    """
    program = shutil.which("rg")
    if program is None:
        raise ToolError("ripgrep is not installed: grep and glob need `rg` on PATH")
    command = [
        program,
        "--no-config",
        "--no-messages",
        "--null",
        "--path-separator=/",
        *options,
        "--",
        *paths,
    ]
    with (
        tempfile.TemporaryFile() as errors,
        subprocess.Popen(
            command, 0, cwd=root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors
        ) as rg,
    ):
        ended, stopped = threading.Event(), threading.Event()
        threading.Thread(target=copy_context().run, args=(_guard, rg, seconds, ended, stopped)).start()
        try:
            while rg.stdout and (chunk := rg.stdout.read(_CHUNK)):
                yield chunk
            status = rg.wait()
        finally:
            ended.set()
            rg.kill()
        errors.seek(0)
        complaint = errors.read(2000).decode(errors="replace").strip()
    cancelling.check()
    # The status cannot tell: on Windows a killed process has that of "no match".
    if stopped.is_set():
        raise ToolError(f"the search took more than {seconds} s: narrow the path")
    if status < 0:
        raise ToolError(f"ripgrep was ended by signal {-status}")
    # A status of 2 with no complaint means that some files could not be opened. The rest was searched.
    if status > _NO_MATCH and complaint:
        raise ToolError(f"pattern rejected by ripgrep: {complaint}")


def _guard(
    rg: "subprocess.Popen[bytes]", seconds: int, ended: threading.Event, stopped: threading.Event
) -> None:
    """Stop ripgrep when its time is up, or its call is cancelled."""
    with suppress(ToolError):
        if cancelling.wait(ended.wait, seconds):
            return
    stopped.set()
    rg.kill()


def paths(chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Read `path NUL` records."""
    pending = b""
    for chunk in chunks:
        *whole, pending = (pending + chunk).split(b"\0")
        yield from whole


def records(chunks: Iterator[bytes]) -> Iterator[tuple[bytes, bytes]]:
    """Read `path NUL value LF` records. A path may hold a newline, and a value a NUL."""
    pending = b""
    for chunk in chunks:
        pending, start = pending + chunk, 0
        while (middle := pending.find(b"\0", start)) >= 0 and (end := pending.find(b"\n", middle)) >= 0:
            yield pending[start:middle], pending[middle + 1 : end]
            start = end + 1
        pending = pending[start:]
