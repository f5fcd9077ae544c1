"""Concatenated zstd frames, decoded as they arrive. A damaged frame costs only itself."""

from collections.abc import Iterator
from typing import NamedTuple

import zstandard

MAGIC = b"\x28\xb5\x2f\xfd"
# zstd expands at most about 32,000 times, so one step yields at most 32 MiB however well it compresses.
_STEP = 1024
# A frame's text waits for its checksum, and its bytes are kept for recovery, up to this size.
_HELD_BYTES = 4 << 20


class Damage(NamedTuple):
    """Stands in the stream where a frame could not be read."""

    offset: int


class Frames:
    def __init__(self) -> None:
        self._context = zstandard.ZstdDecompressor()
        self._buffer = b""
        self._buffer_offset = 0
        self._next = 0
        self._searching = False
        self._begin_frame()

    @property
    def torn_at(self) -> int | None:
        """Where the unfinished last frame starts."""
        unfinished = not self._searching and self._frame_offset < self._buffer_offset + self._next
        return self._frame_offset if unfinished else None

    def feed(self, data: bytes) -> Iterator[bytes | Damage]:
        start = self._frame_offset - self._buffer_offset
        keep_from = start if not self._searching and 0 <= start > self._next - _HELD_BYTES else self._next
        self._buffer = self._buffer[keep_from:] + data
        self._buffer_offset += keep_from
        self._next -= keep_from
        while self._next < len(self._buffer) and (not self._searching or self._find_frame()):
            yield from self._step()

    def drain(self) -> Iterator[bytes | Damage]:
        """Give what an unfinished frame holds, at the end of the input so far."""
        while self.torn_at is not None and self._hides_a_whole_frame():
            yield self._abandon_frame()
            yield from self.feed(b"")
        if self._held:
            yield self._release()

    def _begin_frame(self) -> None:
        self._frame = self._context.decompressobj()
        self._frame_offset = self._buffer_offset + self._next
        self._held = bytearray()

    def _step(self) -> Iterator[bytes | Damage]:
        step = self._buffer[self._next : self._next + _STEP]
        try:
            self._held += self._frame.decompress(step)
        except zstandard.ZstdError:
            yield self._abandon_frame()
            return
        self._next += len(step) - len(self._frame.unused_data)
        if self._frame.eof or len(self._held) > _HELD_BYTES:
            yield self._release()
        if self._frame.eof:
            self._begin_frame()

    def _release(self) -> bytes:
        text, self._held = bytes(self._held), bytearray()
        return text

    def _abandon_frame(self) -> Damage:
        self._next = max(0, self._frame_offset - self._buffer_offset + 1)
        self._searching = True
        self._held = bytearray()
        return Damage(self._frame_offset)

    def _find_frame(self) -> bool:
        found = self._buffer.find(MAGIC, self._next)
        if found < 0:
            self._next = max(self._next, len(self._buffer) - len(MAGIC) + 1)
            return False
        self._next, self._searching = found, False
        self._begin_frame()
        return True

    def _hides_a_whole_frame(self) -> bool:
        """Say whether a whole frame lies inside the unfinished one.

        A damaged length makes a frame look torn, while it swallows the frames after it.
        """
        start = self._buffer.find(MAGIC, max(0, self._frame_offset - self._buffer_offset + 1))
        if start < 0:
            return False
        frame = zstandard.ZstdDecompressor().decompressobj()
        try:
            for at in range(start, len(self._buffer), _STEP):
                frame.decompress(self._buffer[at : at + _STEP])
                if frame.eof:
                    return True
        except zstandard.ZstdError:
            pass
        return False
