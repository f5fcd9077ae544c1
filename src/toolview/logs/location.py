"""Where a log lies, and the attachments that belong to it."""

import io
import re
import zipfile
from pathlib import Path
from typing import IO, NamedTuple

from toolview.core.errors import ToolviewError

MAX_ATTACHMENT_BYTES = 32 << 20
_ATTACHMENT_ID = re.compile(r"sha256:([0-9a-f]{64})")


class Location(NamedTuple):
    """A file, or with `member` a file inside dsh's ZIP export."""

    path: Path
    member: str | None = None

    def __str__(self) -> str:
        return f"{self.path}:{self.member}" if self.member else str(self.path)

    def open(self) -> IO[bytes]:
        try:
            if self.member is None:
                return io.FileIO(self.path)
            with zipfile.ZipFile(self.path) as archive:
                return archive.open(self.member)
        except OSError as error:
            raise ToolviewError(f"cannot read {self}: {error.strerror or error}") from None
        except (zipfile.BadZipFile, KeyError, RuntimeError) as error:
            raise ToolviewError(f"cannot read {self}: {error}") from None

    def attachment(self, attachment_id: str) -> bytes | None:
        """Only a well-formed digest is looked up, and only inside this session's own store."""
        if (match := _ATTACHMENT_ID.fullmatch(attachment_id)) is None:
            return None
        try:
            return self._from_archive(match[1]) if self.member else self._from_store(match[1])
        except (OSError, zipfile.BadZipFile):
            return None

    def _from_store(self, digest: str) -> bytes | None:
        folders = self.path.resolve().parents
        if len(folders) < 4:
            return None
        store = (folders[3] / "attachments").resolve()
        file = (store / "v1" / "objects" / digest[:2] / digest).resolve()
        usable = file.is_relative_to(store) and file.is_file() and file.stat().st_size <= MAX_ATTACHMENT_BYTES
        return file.read_bytes() if usable else None

    def _from_archive(self, digest: str) -> bytes | None:
        with zipfile.ZipFile(self.path) as archive:
            for entry in archive.infolist():
                if digest in entry.filename and entry.file_size <= MAX_ATTACHMENT_BYTES:
                    return archive.read(entry)
        return None
