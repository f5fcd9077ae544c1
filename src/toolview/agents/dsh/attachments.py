"""dsh's store of images, in its home or in a ZIP export."""

import re
import zipfile
from pathlib import Path

from toolview.logs.location import Location

MAX_BYTES = 32 << 20
_ATTACHMENT_ID = re.compile(r"sha256:([0-9a-f]{64})")
# A log lies at HOME/sessions/PROJECT/SESSION/.
_LEVELS_TO_HOME = 3


def read(location: Location, attachment_id: str) -> bytes | None:
    """Look up an attachment. Only a well-formed digest is tried, and only in this session's own store."""
    match = _ATTACHMENT_ID.fullmatch(attachment_id)
    if match is None:
        return None
    look_up = _from_archive if location.member else _from_home
    try:
        return look_up(location.path, match[1])
    except (OSError, zipfile.BadZipFile):
        return None


def _from_home(log: Path, digest: str) -> bytes | None:
    folders = log.resolve().parents
    if len(folders) <= _LEVELS_TO_HOME:
        return None
    store = (folders[_LEVELS_TO_HOME] / "attachments").resolve()
    file = (store / "v1" / "objects" / digest[:2] / digest).resolve()
    usable = file.is_relative_to(store) and file.is_file() and file.stat().st_size <= MAX_BYTES
    return file.read_bytes() if usable else None


def _from_archive(path: Path, digest: str) -> bytes | None:
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            if digest in entry.filename and entry.file_size <= MAX_BYTES:
                return archive.read(entry)
    return None
