"""Bytes copied from one file descriptor to another, as they come."""

import io
import os
import select
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

_CHUNK_BYTES = 1 << 16

Take = Callable[[bytes], None]
"""Takes the next chunk of a stream. An empty one is its end."""


class Ends(NamedTuple):
    """The descriptors from which one side of the relay is read, and to which it is written."""

    reading: int
    writing: int

    def close(self) -> None:
        os.close(self.reading)
        os.close(self.writing)


def connected_ends() -> tuple[Ends, Ends]:
    """Give two sides, each of which reads what the other writes."""
    there, back = Ends(*os.pipe()), Ends(*os.pipe())
    return Ends(back.reading, there.writing), Ends(there.reading, back.writing)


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

    def has_a_reader(self) -> bool:
        descriptor = self._descriptor
        if descriptor is None:
            return False
        if sys.platform == "win32":
            return True
        watch = select.poll()
        watch.register(descriptor, select.POLLOUT)
        return not any(events & (select.POLLERR | select.POLLHUP) for _, events in watch.poll(0))


class Pump(threading.Thread):
    """Hands a stream to `take`. Where that fails, it closes the stream, so that its writer notices."""

    def __init__(self, descriptor: int, take: Take) -> None:
        super().__init__(daemon=True)
        self._descriptor, self._take = descriptor, take
        self.start()

    def run(self) -> None:
        with suppress(OSError):
            while chunk := self._read():
                self._take(chunk)
            self._take(b"")
        os.close(self._descriptor)

    def _read(self) -> bytes:
        # A socket whose other end is gone fails, where a pipe would end.
        try:
            return os.read(self._descriptor, _CHUNK_BYTES)
        except OSError:
            return b""


class LineSplitter:
    """Cuts a stream into lines, each with its line end. A long line is in memory only once."""

    def __init__(self) -> None:
        self._partial = io.BytesIO()

    def feed(self, chunk: bytes) -> list[bytes]:
        """Give the lines that a chunk completes. The end of the stream completes the last."""
        lines, start = [], 0
        while end := chunk.find(b"\n", start) + 1:
            lines.append(self._completed(chunk[start:end]))
            start = end
        if start < len(chunk):
            self._partial.write(chunk[start:])
        elif not chunk and self._partial.tell():
            lines.append(self._completed(b""))
        return lines

    def _completed(self, last_piece: bytes) -> bytes:
        if not self._partial.tell():
            return last_piece
        self._partial.write(last_piece)
        line = self._partial.getvalue()
        self._partial = io.BytesIO()
        return line


def line_by_line(take: Take) -> Take:
    """Make a step that passes a stream on in whole lines."""
    splitter = LineSplitter()

    def split(chunk: bytes) -> None:
        for line in splitter.feed(chunk):
            take(line)
        if not chunk:
            take(chunk)

    return split


def take_stdio() -> Ends:
    """Give descriptors for standard input and output that nothing else in this process reads or writes."""
    taken = Ends(os.dup(0), os.dup(1))
    nothing = os.open(os.devnull, os.O_RDWR)
    for standard, descriptor in enumerate(taken):
        os.dup2(nothing, standard)
        if os.name == "posix":
            os.set_blocking(descriptor, True)
    os.close(nothing)
    return taken
