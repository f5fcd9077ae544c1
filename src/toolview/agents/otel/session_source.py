"""A file of spans as a container of sessions, each of which gives its steps as records."""

import io
import os
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import msgspec

from toolview.agents.otel.conversation import Conversation
from toolview.agents.otel.steps import Start, Step
from toolview.agents.otel.trace_index import SpanRef, TraceIndex
from toolview.core.files import open_shared
from toolview.logs.json_document import OPENING_BYTES, Document, opening_of, text_of
from toolview.logs.line_source import LineSource
from toolview.logs.location import Stamp
from toolview.logs.memory_source import MemorySource
from toolview.logs.record_source import Place, RecordSource, Report
from toolview.logs.records import DamagedRecord

# The Collector may write other signals to the same file, and a file that was rotated may start within a line.
_OPENING = re.compile(r'(?:.*\n)?\s*\{\s*"resource(?:Spans|Logs|Metrics)"')
_INDENTED = re.compile(r"\s*\{\s*?\n")
# Between two indented documents, as `jq` prints the Collector's lines.
_BETWEEN_DOCUMENTS = re.compile(r"(?<=\n\})\s+(?=\{)")
_KEPT_FILES = 4
_KEPT_LISTS = 4096


class SessionSource(RecordSource):
    """With no `session`, it takes all the spans."""

    survives_a_fork = True

    def __init__(self, spans: TraceIndex, session: str | None) -> None:
        self._spans, self._session = spans, session
        self._conversation = Conversation(spans.load)
        self._records: dict[int, bytes] = {}
        self._spans_seen = self._problems_named = 0
        self.is_polled = spans.source.is_polled

    def advance(self, report: Report) -> Iterator[tuple[bytes, Place]]:
        self._spans.refresh()
        problems = self._spans.problems[self._problems_named :]
        self._problems_named += len(problems)
        for problem in problems:
            report(problem)
        arrived = range(self._spans_seen, len(self._spans.arrived))
        self.at_end = not arrived
        try:
            steps = self._steps_of(self._spans.spans_of(self._session, arrived))
        except DamagedRecord as cause:
            report(f"the file was rewritten while it was being read ({cause})")
            steps = []
        self._spans_seen += len(arrived)
        self.progress = self._spans_seen
        for place, step in steps:
            self._records[place] = msgspec.json.encode(step)
            yield self._records[place], place

    def _steps_of(self, spans: list[SpanRef]) -> list[tuple[int, Step]]:
        if not spans:
            return []
        start: list[tuple[int, Step]] = []
        if not self._records:
            cwd = self._spans.load(spans[0]).resource.text("process.working_directory")
            start.append((-1, Start(self._session or spans[0].session, cwd)))
        self._conversation.take(spans, is_growing=bool(self._records))
        return start + self._conversation.changes()

    def fetch(self, place: int) -> bytes:
        return self._records[place]

    @property
    def where(self) -> str:
        return self._spans.source.where

    @property
    def torn(self) -> str | None:
        return self._spans.source.torn

    @property
    def is_gone(self) -> bool:
        return self._spans.source.is_gone

    def was_replaced(self) -> bool:
        return self._spans.source.was_replaced()


class TraceFile(Document):
    file_names = ("*.json", "*.jsonl", "*.jsonl.zst", "*.ndjson")

    def __init__(self) -> None:
        super().__init__(_OPENING.pattern, lambda data: ())

    def members(self, path: Path) -> list[str] | None:
        return list(_sessions_in(path, _version_of(path))) if self.opens_with(opening_of(path)) else None

    def stamp(self, path: Path, member: str) -> Stamp:
        return _sessions_in(path, _version_of(path)).get(member) or Stamp.of_file(path)

    def open(self, path: Path, member: str) -> RecordSource:
        return SessionSource(_current_index(path), member)

    def source_of(self, data: bytes, name: str) -> RecordSource:
        return SessionSource(TraceIndex(_records_in(data)), None)


TRACE_FILE = TraceFile()


def _records_in(data: bytes) -> RecordSource:
    if not _INDENTED.match(text_of(data[:OPENING_BYTES])):
        return LineSource(io.BytesIO(data))
    return MemorySource(document.encode() for document in _BETWEEN_DOCUMENTS.split(text_of(data)))


def _version_of(path: Path) -> tuple[int, int, int]:
    stat = path.stat()
    return stat.st_ino, stat.st_mtime_ns, stat.st_size


def _current_index(path: Path) -> TraceIndex:
    """Give a file's index. That of a file of lines is kept, and goes on where the file has grown."""
    opening = opening_of(path)
    is_indented = _INDENTED.match(text_of(opening)) is not None
    # A file that is not plain UTF-8 is read through a copy, to which two forks must not both add.
    is_plain = path.suffix != ".zst" and b"\0" not in opening[:4]
    key = path.absolute(), 0 if is_plain else os.getpid(), _version_of(path) if is_indented else None
    if _index_of(*key).source.was_replaced():
        _index_of.cache_clear()
    return _index_of(*key)


@lru_cache(_KEPT_FILES)
def _index_of(path: Path, process: int, version_of_a_document: object) -> TraceIndex:
    if version_of_a_document:
        return TraceIndex(_records_in(path.read_bytes()))
    return TraceIndex(LineSource(open_shared(path), path))


@lru_cache(_KEPT_LISTS)
def _sessions_in(path: Path, version: object) -> dict[str, Stamp]:
    """Stamp each session by its last span's end and the number of its spans, the newest first."""
    index = _current_index(path)
    index.refresh()
    stamps: dict[str, Stamp] = {}
    for span in index.arrived:
        if span.role in ("model", "tool"):
            modified, size = stamps.get(session := span.session, Stamp(0, 0))
            stamps[session] = Stamp(max(modified, span.end_ns / 1e9), size + 1)
    # A file with nothing readable is opened all the same, so that its damage is named.
    if not stamps and (index.problems or index.source.torn):
        return {"": Stamp.of_file(path)}
    return dict(sorted(stamps.items(), key=lambda item: -item[1].modified))
