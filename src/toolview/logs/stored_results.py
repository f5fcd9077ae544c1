"""Whole results that an agent keeps in files beside its log."""

from pathlib import Path, PureWindowsPath

MAX_BYTES = 16 << 20


def file_name(recorded_path: str) -> str:
    """Give the last part of a path from any system. A log's path is never trusted for more than that."""
    return PureWindowsPath(recorded_path).name


def read(base: Path, *names: str) -> str | None:
    """Read the file that these names lead to from `base`. None if it is absent, large or behind a link."""
    if any(name in ("", "..") or name != file_name(name) for name in names):
        return None
    try:
        file = base.resolve().joinpath(*names)
        if file.resolve() != file or not file.is_file():
            return None
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError, RuntimeError):
        return None
    return data.decode("utf-8", "replace") if len(data) <= MAX_BYTES else None
