"""A growing stream cut into lines, each of which can be read again later by its place."""

import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import IO

from toolview.logs.decoding import Decoder
from toolview.logs.frames import Damage
from toolview.logs.records import is_json_object

MAX_RECORD_BYTES = 64 << 20
CHUNK_BYTES = 1 << 18
_SPOOL_IN_MEMORY = 4 << 20

Place = tuple[int, int]
"""A line's offset and length."""


class Lines:
    """Input that is compressed, transcoded or cannot seek is spooled; a plain file is its own store."""

    def __init__(self, stream: IO[bytes], report: Callable[[str], None], *, seekable: bool) -> None:
        self.number = 0
        self.bytes_read = 0
        self.at_end = False
        self._stream, self._report, self._seekable = stream, report, seekable
        self._decoder = Decoder()
        self._spool = tempfile.SpooledTemporaryFile(_SPOOL_IN_MEMORY)  # noqa: SIM115
        self._lock = threading.Lock()
        self._offset = 0
        self._partial = bytearray()
        self._dropping = False
        self._tail_tried = 0

    def close(self) -> None:
        self._spool.close()
        self._stream.close()

    def fetch(self, place: Place) -> bytes:
        return self._read_at(self._spool if self._spooling else self._stream, place)

    def read_raw(self, place: Place) -> bytes:
        """Bytes of a seekable stream, before any decoding."""
        return self._read_at(self._stream, place)

    def _read_at(self, store: IO[bytes], place: Place) -> bytes:
        with self._lock:
            store.seek(place[0])
            return store.read(place[1])

    @property
    def torn(self) -> str | None:
        """Names the incomplete record or frame at the end, which more bytes may yet complete."""
        if (offset := self._decoder.torn_at) is not None:
            return f"byte {offset:,}: the last frame is incomplete"
        return f"line {self.number + 1:,}: the last record is incomplete" if self._partial.strip() else None

    def advance(self) -> Iterator[tuple[bytes, Place]]:
        """The lines that the next chunk completes. `number` is that of the line last yielded."""
        data = self._read_chunk()
        self.at_end = not data
        if data:
            yield from self._split_all(self._decoder.feed(data))
        else:
            yield from self._split_all(self._decoder.drain())
            yield from self._take_whole_tail()

    @property
    def _spooling(self) -> bool:
        return not self._seekable or self._decoder.changes_bytes

    def _read_chunk(self) -> bytes:
        if self._seekable:
            data = self.read_raw((self.bytes_read, CHUNK_BYTES))
        else:
            data = getattr(self._stream, "read1", self._stream.read)(CHUNK_BYTES)
        self.bytes_read += len(data)
        return data

    def _split_all(self, pieces: Iterable[bytes | Damage]) -> Iterator[tuple[bytes, Place]]:
        for piece in pieces:
            if isinstance(piece, Damage):
                self._report(f"byte {piece.offset:,}: skipped a damaged frame")
                self._partial, self._dropping = bytearray(), False
            else:
                for start in range(0, len(piece), CHUNK_BYTES):
                    yield from self._split(piece[start : start + CHUNK_BYTES])

    def _split(self, data: bytes) -> Iterator[tuple[bytes, Place]]:
        first_end = data.find(b"\n")
        self._extend_partial(data if first_end < 0 else data[:first_end])
        if first_end < 0:
            return
        last_end = data.rfind(b"\n")
        block = bytes(self._partial) + data[first_end : last_end + 1]
        self._partial, self._dropping, self._tail_tried = bytearray(data[last_end + 1 :]), False, 0
        if block.isspace():
            self.number += block.count(b"\n")
            self._pass_over(len(block))
            return
        offset, start = self._keep(block), 0
        # find() uses memchr, which on long lines is several times faster than split().
        while (end := block.find(b"\n", start)) >= 0:
            self.number += 1
            if end > start:
                yield block[start:end], (offset + start, end - start)
            start = end + 1

    def _extend_partial(self, data: bytes) -> None:
        if self._dropping:
            self._pass_over(len(data))
            return
        self._partial += data
        if len(self._partial) > MAX_RECORD_BYTES:
            self._report(f"line {self.number + 1:,}: skipped a record over {MAX_RECORD_BYTES >> 20} MiB")
            self._pass_over(len(self._partial))
            self._partial, self._dropping = bytearray(), True

    def _take_whole_tail(self) -> Iterator[tuple[bytes, Place]]:
        """A last line needs no newline: a whole JSON object cannot be the start of a longer record."""
        if len(self._partial) == self._tail_tried:
            return
        self._tail_tried = len(self._partial)
        if is_json_object(line := bytes(self._partial)):
            self._partial, self._tail_tried = bytearray(), 0
            self.number += 1
            yield line, (self._keep(line), len(line))
            self.number -= 1  # Its newline, if one comes, counts it again.

    def _keep(self, block: bytes) -> int:
        offset = self._offset
        if self._spooling:
            with self._lock:
                self._spool.seek(offset)
                self._spool.write(block)
        self._offset += len(block)
        return offset

    def _pass_over(self, length: int) -> None:
        if not self._spooling:
            self._offset += length
