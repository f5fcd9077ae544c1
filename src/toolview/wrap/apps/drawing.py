"""Keeps a process that draws cards. A thread would share the relay's interpreter, and slow its calls."""

import subprocess
import sys
import threading
from contextlib import suppress
from subprocess import DEVNULL, PIPE

from msgspec import Raw

_DRAWING_SECONDS = 60
_IDLE_SECONDS = 30 * 60


class Drawer:
    """Draws one card at a time. Its process starts with the first, and again whenever it has ended."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._deadline: threading.Timer | None = None

    def draw(self, request: Raw) -> str | None:
        """Give the answer of `card_process` to a request, or None if there is none."""
        try:
            process = self._started()
        except OSError:
            return None
        self._end_after(_DRAWING_SECONDS, process)
        answer = _exchange(process, request)
        self._end_after(_IDLE_SECONDS, process)
        if not answer.endswith(b"\n"):
            _end(process)
            return None
        return answer.decode().rstrip() or None

    def _started(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._process.poll() is not None:
            # The relay may have been told to ignore a PYTHONPATH that is meant for the server.
            flags = ["-P", "-E"] if sys.flags.ignore_environment else ["-P"]
            command = [sys.executable, *flags, "-m", "toolview.wrap.apps.card_process"]
            self._process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
        return self._process

    def _end_after(self, seconds: float, process: "subprocess.Popen[bytes]") -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = threading.Timer(seconds, _end, [process])
        self._deadline.daemon = True
        self._deadline.start()


def _exchange(process: "subprocess.Popen[bytes]", request: Raw) -> bytes:
    assert process.stdin and process.stdout
    with suppress(OSError):
        process.stdin.write(memoryview(request))
        process.stdin.write(b"\n")
        process.stdin.flush()
    return process.stdout.readline()


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.kill()
    process.wait()
