"""A session that is one JSON document, and not a record a line."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path

from toolview.core.errors import ToolviewError
from toolview.logs.location import Container
from toolview.logs.memory_source import MemorySource
from toolview.logs.record_source import RecordSource
from toolview.logs.records import DamagedRecord

OPENING_BYTES = 4096


class Document(Container):
    file_names: tuple[str, ...] = ("*.json",)

    def __init__(self, opening: str, split: Callable[[bytes], Iterable[bytes]]) -> None:
        """Describe a kind of document by the pattern of its `opening`, and how to `split` it into records."""
        self._opening = re.compile(opening)
        self._split = split

    def opens_with(self, data: bytes) -> bool:
        return self._opening.match(text_of(data[:OPENING_BYTES])) is not None

    def members(self, path: Path) -> list[str] | None:
        with path.open("rb") as file:
            return [""] if self.opens_with(file.read(OPENING_BYTES)) else None

    def open(self, path: Path, member: str) -> RecordSource:
        return self.source_of(path.read_bytes(), str(path))

    def source_of(self, data: bytes, name: str) -> RecordSource:
        try:
            return MemorySource(self._split(text_of(data).encode()))
        except DamagedRecord as cause:
            raise ToolviewError(f"{name} cannot be read: {cause}") from None


def opening_of(path: Path) -> bytes:
    """Read the first bytes of a file, which may be compressed."""
    with path.open("rb") as file:
        if path.suffix != ".zst":
            return file.read(OPENING_BYTES)
        import zstandard

        try:
            return zstandard.ZstdDecompressor().stream_reader(file).read(OPENING_BYTES)
        except zstandard.ZstdError:
            return b""


def text_of(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), "replace")
