"""A growing stream cut into lines, each of which can be read again later by its place."""

import os
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from toolview.logs.decoding import Decoder
from toolview.logs.record_source import RecordSource, Report
from toolview.logs.records import is_json_object
from toolview.logs.zstd_frames import Damage

MAX_RECORD_BYTES = 64 << 20
CHUNK_BYTES = 1 << 18
_SPOOL_IN_MEMORY = 4 << 20
_FINGERPRINT_BYTES = 256

Extent = tuple[int, int]
"""A line's offset and length."""


class LineSource(RecordSource):
    """Input that is compressed, transcoded or cannot seek is spooled; a plain file is its own store."""

    survives_a_fork = True

    def __init__(self, stream: IO[bytes], path: Path | None = None) -> None:
        """Take a stream. With its `path`, one that can seek is read as a file that may grow."""
        self.is_polled = path is not None and stream.seekable()
        self._stream, self._path = stream, path
        self._number = 0
        self._decoder = Decoder()
        self._spool = tempfile.SpooledTemporaryFile(_SPOOL_IN_MEMORY)  # noqa: SIM115
        self._lock = threading.Lock()
        self._offset = 0
        self._partial = bytearray()
        self._dropping = False
        self._tail_tried = 0
        self._fingerprint = b""

    def close(self) -> None:
        self._spool.close()
        self._stream.close()

    def fetch(self, place: Extent) -> bytes:
        return self._read_at(self._spool if self._spooling else self._stream, place)

    @property
    def is_gone(self) -> bool:
        return self._path is not None and self.is_polled and not os.path.exists(self._path)

    def was_replaced(self) -> bool:
        if self._path is None or not self.is_polled:
            return False
        try:
            same_file = os.path.samestat(self._path.stat(), os.fstat(self._stream.fileno()))
        except OSError:
            return False
        return not same_file or self._take_fingerprint() != self._fingerprint

    @property
    def where(self) -> str:
        return f"line {self._number:,}"

    @property
    def torn(self) -> str | None:
        if (offset := self._decoder.torn_at) is not None:
            return f"byte {offset:,}: the last frame is incomplete"
        if self._partial.strip():
            return f"line {self._number + 1:,}: the last record is incomplete"
        return None

    def advance(self, report: Report) -> Iterator[tuple[bytes, Extent]]:
        """Give the lines that the next chunk completes."""
        data = self._read_chunk()
        self.at_end = not data
        if data:
            yield from self._split_all(self._decoder.feed(data), report)
        else:
            yield from self._split_all(self._decoder.drain(), report)
            yield from self._take_whole_tail()
        if self.is_polled:
            self._fingerprint = self._take_fingerprint()

    def _read_at(self, store: IO[bytes], extent: Extent) -> bytes:
        offset, length = extent
        # Forks share a file's position, and pread does not use it. A small spool is not in a file yet.
        is_a_file = store is self._stream or self._offset > _SPOOL_IN_MEMORY
        if is_a_file and sys.platform != "win32":
            return os.pread(store.fileno(), length, offset)
        with self._lock:
            store.seek(offset)
            return store.read(length)

    def _take_fingerprint(self) -> bytes:
        """Read the first and the last bytes of what has been read, before any decoding."""
        length = min(self.progress, _FINGERPRINT_BYTES)
        first = self._read_at(self._stream, (0, length))
        return first + self._read_at(self._stream, (self.progress - length, length))

    @property
    def _spooling(self) -> bool:
        return not self.is_polled or self._decoder.changes_bytes

    def _read_chunk(self) -> bytes:
        if self.is_polled:
            data = self._read_at(self._stream, (self.progress, CHUNK_BYTES))
        else:
            data = getattr(self._stream, "read1", self._stream.read)(CHUNK_BYTES)
        self.progress += len(data)
        return data

    def _split_all(self, pieces: Iterable[bytes | Damage], report: Report) -> Iterator[tuple[bytes, Extent]]:
        for piece in pieces:
            if isinstance(piece, Damage):
                report(f"byte {piece.offset:,}: skipped a damaged frame")
                self._partial, self._dropping = bytearray(), False
            else:
                for start in range(0, len(piece), CHUNK_BYTES):
                    yield from self._split(piece[start : start + CHUNK_BYTES], report)

    def _split(self, data: bytes, report: Report) -> Iterator[tuple[bytes, Extent]]:
        first_end = data.find(b"\n")
        self._extend_partial(data if first_end < 0 else data[:first_end], report)
        if first_end < 0:
            return
        last_end = data.rfind(b"\n")
        block = bytes(self._partial) + data[first_end : last_end + 1]
        self._partial, self._dropping, self._tail_tried = bytearray(data[last_end + 1 :]), False, 0
        if block.isspace():
            self._number += block.count(b"\n")
            self._pass_over(len(block))
            return
        offset, start = self._keep(block), 0
        # find() uses memchr, which on long lines is several times faster than split().
        while (end := block.find(b"\n", start)) >= 0:
            self._number += 1
            if end > start:
                yield block[start:end], (offset + start, end - start)
            start = end + 1

    def _extend_partial(self, data: bytes, report: Report) -> None:
        if self._dropping:
            self._pass_over(len(data))
            return
        self._partial += data
        if len(self._partial) > MAX_RECORD_BYTES:
            report(f"line {self._number + 1:,}: skipped a record over {MAX_RECORD_BYTES >> 20} MiB")
            self._pass_over(len(self._partial))
            self._partial, self._dropping = bytearray(), True

    def _take_whole_tail(self) -> Iterator[tuple[bytes, Extent]]:
        """Give a last line that has no newline, if it is whole.

        A last line needs no newline: a whole JSON object cannot be the start of a longer record.
        """
        if len(self._partial) == self._tail_tried:
            return
        self._tail_tried = len(self._partial)
        if is_json_object(line := bytes(self._partial)):
            self._partial, self._tail_tried = bytearray(), 0
            self._number += 1
            yield line, (self._keep(line), len(line))
            self._number -= 1  # Its newline, if one comes, counts it again.

    def _keep(self, block: bytes) -> int:
        offset = self._offset
        if self._spooling:
            with self._lock:
                self._spool.seek(offset)
                self._spool.write(block)
                self._spool.flush()
        self._offset += len(block)
        return offset

    def _pass_over(self, length: int) -> None:
        if not self._spooling:
            self._offset += length
