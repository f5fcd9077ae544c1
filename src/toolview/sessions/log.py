"""One session's log: its index, kept up with a growing file, and its calls loaded on demand."""

import base64
import os
import zipfile
import zlib
from typing import IO, Self

from msgspec import structs

from toolview.agents.homes import READERS
from toolview.core.errors import ToolviewError
from toolview.core.model import Call, Content, Media, Message, Result
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.lines import Lines, Place
from toolview.logs.location import Location
from toolview.logs.reader import Reader
from toolview.logs.records import DamagedRecord, is_json_object, members, value_of

MAX_UNRECOGNISED_LINES = 1000
_FINGERPRINT_BYTES = 256


class Log:
    def __init__(self, stream: IO[bytes], location: Location | None = None) -> None:
        self.location = location
        self.name = str(location or "standard input")
        self.index = Index()
        self.is_file = location is not None and location.member is None and stream.seekable()
        self._stream = stream
        self._lines = Lines(stream, self.index.report, seekable=self.is_file)
        self._reader: Reader | None = None
        self._unrecognised = 0
        self._fingerprint = b""

    @classmethod
    def open(cls, location: Location) -> Self:
        """Nothing is read until `advance` or `refresh`."""
        return cls(location.open(), location)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._lines.close()

    @property
    def bytes_read(self) -> int:
        return self._lines.bytes_read

    @property
    def problems(self) -> list[str]:
        """Each skipped record or frame, with its place."""
        unlisted = self.index.problem_count - len(self.index.problems)
        more = f"{unlisted:,} more damaged records were skipped" if unlisted else None
        return [*self.index.problems, *filter(None, [more, self._lines.torn])]

    def advance(self) -> bool:
        """Index the next chunk. False at the end of what has been written so far."""
        try:
            for line, place in self._lines.advance():
                self._read(line, place)
        except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise ToolviewError(f"cannot read {self.name}: {error}") from None
        if self.is_file:
            self._fingerprint = self._take_fingerprint()
        return not self._lines.at_end

    def refresh(self) -> None:
        """Index all new bytes."""
        while self.advance():
            pass

    def read_whole(self) -> Self:
        """Index everything, and refuse input that is no session log."""
        self.refresh()
        if self._reader is None:
            raise self._not_a_log() if self._lines.bytes_read else ToolviewError(f"{self.name} is empty")
        return self

    def was_replaced(self) -> bool:
        """Whether the path now holds something other than a longer copy of what was read."""
        if self.location is None or not self.is_file:
            return False
        try:
            same_file = os.path.samestat(self.location.path.stat(), os.fstat(self._stream.fileno()))
        except OSError:
            return False
        return not same_file or self._take_fingerprint() != self._fingerprint

    def load_call(self, ref: CallRef, *, images: bool = False) -> Call:
        """With `images`, attachments are read from the store."""
        assert self._reader is not None
        try:
            arguments, result = self._reader.load_arguments(ref), self._reader.load_result(ref)
        except DamagedRecord:
            raise self._changed() from None
        return Call(
            id=ref.id,
            name=ref.name,
            server=ref.label.server,
            tool=ref.label.tool,
            arguments=arguments,
            state=ref.state,
            result=self._with_images(result) if images and result else result,
            agent=self._reader.agent,
            cwd=self.index.info.cwd,
            parent=ref.parent,
            inherited=ref.inherited,
            duration_ms=ref.duration_ms,
        )

    def load_message(self, ref: MessageRef) -> Message:
        assert self._reader is not None
        try:
            return Message(ref.role, self._reader.load_message(ref), ref.inherited)
        except DamagedRecord:
            raise self._changed() from None

    def _read(self, line: bytes, place: Place) -> None:
        try:
            if reader := self._reader or self._detect(line):
                reader.read(line, place)
        except DamagedRecord as cause:
            if not line.removeprefix(b"\xef\xbb\xbf").strip():
                return
            self.index.report(f"line {self._lines.number:,}: skipped a damaged record ({cause})")

    def _detect(self, line: bytes) -> Reader | None:
        record = members(value_of(line))
        if reader_type := next((reader for reader in READERS if reader.recognises(record)), None):
            self._reader = reader_type(self.index, self._lines.fetch)
            self.index.describe(agent=reader_type.agent)
            return self._reader
        self._unrecognised += not line.isspace()
        if self._unrecognised > MAX_UNRECOGNISED_LINES:
            raise self._not_a_log()
        if not is_json_object(line):
            raise DamagedRecord("not a JSON object")
        return None

    def _take_fingerprint(self) -> bytes:
        end = self._lines.bytes_read
        length = min(end, _FINGERPRINT_BYTES)
        return self._lines.read_raw((0, length)) + self._lines.read_raw((end - length, length))

    def _with_images(self, result: Result) -> Result:
        return structs.replace(result, content=tuple(map(self._with_data, result.content)))

    def _with_data(self, item: Content) -> Content:
        if not isinstance(item, Media) or item.attachment is None or self.location is None:
            return item
        data = self.location.attachment(item.attachment)
        return structs.replace(item, data=base64.b64encode(data).decode()) if data else item

    def _not_a_log(self) -> ToolviewError:
        agents = ", ".join(reader.agent for reader in READERS)
        return ToolviewError(f"{self.name} is not a session log (toolview reads the JSON Lines of {agents})")

    def _changed(self) -> ToolviewError:
        return ToolviewError(f"{self.name} was rewritten while it was being read")
