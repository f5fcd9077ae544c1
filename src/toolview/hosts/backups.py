"""Copies of a settings file from before each change. They lie in toolview's folder, since they hold keys."""

import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

from toolview.core.user_folders import backups_folder


class Backups:
    def __init__(self, settings: Path) -> None:
        whole_path = os.path.realpath(settings)
        self._folder = backups_folder() / f"{settings.stem.lstrip('.')}-{_digest(os.fsencode(whole_path))}"

    def keep(self, data: bytes, *, wrapped_as: bytes | None) -> Path:
        """Store a file's bytes. Before a `wrap`, the copy's name says what they are changed to."""
        backups_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(mode=0o700, exist_ok=True)
        change = "unwrap" if wrapped_as is None else f"wrap-{_digest(wrapped_as)}"
        path = self._folder / f"{datetime.now(UTC):%Y-%m-%dT%H-%M-%S.%f}-before-{change}.json"
        path.touch(mode=0o600, exist_ok=False)
        path.write_bytes(data)
        return path

    def before_wrapping(self) -> list[Path]:
        """List the copies from before each `wrap`, the newest first."""
        return sorted(self._folder.glob("*-before-wrap-*.json"), reverse=True)

    def original_of(self, data: bytes) -> bytes:
        """Undo each `wrap` that has led to exactly these bytes."""
        for backup in self.before_wrapping():
            if backup.stem.endswith(_digest(data)):
                data = backup.read_bytes()
        return data


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
