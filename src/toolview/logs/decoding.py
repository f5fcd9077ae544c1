"""A log's bytes as UTF-8, whether they are compressed, UTF-16 or plain."""

import codecs
from collections.abc import Iterator

from toolview.logs.zstd_frames import MAGIC, Damage, Frames

_SKIPPABLE_MAGIC = b"\x2a\x4d\x18"
_UTF16 = {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16", b"{\x00": "utf-16-le", b"\x00{": "utf-16-be"}


class Decoder:
    """Chooses by the first bytes, never by the file's name."""

    def __init__(self) -> None:
        self._start: bytes | None = b""
        self._frames: Frames | None = None
        self._utf16: codecs.IncrementalDecoder | None = None

    @property
    def changes_bytes(self) -> bool:
        return self._frames is not None or self._utf16 is not None

    @property
    def torn_at(self) -> int | None:
        return self._frames.torn_at if self._frames else None

    def feed(self, data: bytes) -> Iterator[bytes | Damage]:
        if self._start is not None:
            data = self._start = self._start + data
            if len(data) < len(MAGIC):
                return
            self._choose(data)
        if self._frames:
            yield from self._frames.feed(data)
        else:
            yield self._utf16.decode(data).encode() if self._utf16 else data

    def drain(self) -> Iterator[bytes | Damage]:
        if self._frames:
            yield from self._frames.drain()

    def _choose(self, start: bytes) -> None:
        self._start = None
        # The second magic finds a compressed log whose first frame is damaged. It is never valid UTF-8.
        if encoding := _UTF16.get(start[:2]):
            self._utf16 = codecs.getincrementaldecoder(encoding)("replace")
        elif start.startswith(_SKIPPABLE_MAGIC, 1) or MAGIC in start[:4096]:
            self._frames = Frames()
