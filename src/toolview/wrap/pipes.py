"""Bytes copied from one file descriptor to another, as they come."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress

CHUNK_BYTES = 1 << 16
_QUIET_SECONDS = 0.2

Take = Callable[[bytes], None]
"""Takes the next chunk of a stream. An empty one is its end."""


class Outlet:
    """A descriptor that several threads write to, each write whole."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor: int | None = descriptor
        self._lock = threading.Lock()

    def write(self, data: bytes) -> None:
        """Write all of the data, or close at the end of the stream. Raises OSError if nobody reads."""
        with self._lock:
            if self._descriptor is None:
                raise BrokenPipeError
            if not data:
                os.close(self._descriptor)
                self._descriptor = None
                return
            written = os.write(self._descriptor, data)
            while written < len(data):
                written += os.write(self._descriptor, memoryview(data)[written:])


class Pump(threading.Thread):
    """Hands a stream to `take`. Where that fails, it closes the stream, so that its writer notices."""

    def __init__(self, descriptor: int, take: Take) -> None:
        super().__init__(daemon=True)
        self._descriptor, self._take = descriptor, take
        self._steps = 0
        self.start()

    def run(self) -> None:
        with suppress(OSError):
            while chunk := self._read():
                self._steps += 1
                self._take(chunk)
                self._steps += 1
            self._take(b"")
        os.close(self._descriptor)

    def drain(self) -> None:
        """Wait for the end of the stream. If another process keeps it open, wait only until it is quiet."""
        before = None
        while self.is_alive() and (self._steps != before or self._steps % 2):
            before = self._steps
            self.join(_QUIET_SECONDS)

    def _read(self) -> bytes:
        # A socket whose other end is gone fails, where a pipe would end.
        try:
            return os.read(self._descriptor, CHUNK_BYTES)
        except OSError:
            return b""


class LineSplitter:
    """Cuts a stream into lines, each with its line end."""

    def __init__(self) -> None:
        self._partial: list[bytes] = []

    def feed(self, chunk: bytes) -> list[bytes]:
        """Give the lines that a chunk completes. The end of the stream completes the last."""
        lines, start = [], 0
        while end := chunk.find(b"\n", start) + 1:
            lines.append(b"".join([*self._partial, chunk[start:end]]))
            self._partial, start = [], end
        if start < len(chunk):
            self._partial.append(chunk[start:])
        elif not chunk and self._partial:
            lines, self._partial = [b"".join(self._partial)], []
        return lines


def take_stdio() -> tuple[int, int]:
    """Give descriptors for standard input and output that nothing else in this process reads or writes."""
    taken = os.dup(0), os.dup(1)
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard, descriptor in enumerate(taken):
        os.dup2(nothing, standard)
        if os.name == "posix":
            os.set_blocking(descriptor, True)
    os.close(nothing)
    return taken
