"""Logs inside a ZIP file."""

import zipfile
from pathlib import Path

from toolview.core.errors import ToolviewError
from toolview.logs.line_source import LineSource
from toolview.logs.location import LOG_SUFFIXES, Container
from toolview.logs.record_source import RecordSource


class _Zip(Container):
    def members(self, path: Path) -> list[str] | None:
        if not zipfile.is_zipfile(path):
            return None
        try:
            with zipfile.ZipFile(path) as archive:
                names = [name for name in archive.namelist() if name.endswith(LOG_SUFFIXES)]
        except zipfile.BadZipFile:
            return None
        if not names:
            raise ToolviewError(f"{path} is a ZIP file with no session log in it")
        return sorted(names, key=lambda name: (name.count("/"), name))

    def open(self, path: Path, member: str) -> RecordSource:
        try:
            with zipfile.ZipFile(path) as archive:
                return LineSource(archive.open(member))
        except (zipfile.BadZipFile, KeyError, RuntimeError) as error:
            raise ToolviewError(f"cannot read {path}:{member}: {error}") from None


ZIP = _Zip()
