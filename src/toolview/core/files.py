"""Files that others use too: replacing one safely, reading one, and appending to one."""

import io
import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from toolview.core.errors import ToolviewError

_SHARE_READ_WRITE_DELETE = 0x1 | 0x2 | 0x4
_APPEND_AND_STAT = 0x4 | 0x80 | 0x100000
_OPEN_OR_CREATE = 4


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a new file that takes the place of `path` when the block ends well. Links and modes survive."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".toolview-{os.urandom(6).hex()}.tmp"
    try:
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(path.stat().st_mode):
                raise ToolviewError(f"cannot write {path}: it is not a regular file")
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise ToolviewError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def open_shared(path: Path) -> io.FileIO:
    """Open a file to read, and leave its owner free to move or delete it. Windows must be told to."""
    if sys.platform != "win32":
        return io.FileIO(path)
    import _winapi
    import msvcrt

    handle = _winapi.CreateFile(
        os.fspath(path), _winapi.GENERIC_READ, _SHARE_READ_WRITE_DELETE, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    return io.FileIO(msvcrt.open_osfhandle(handle, os.O_RDONLY))


def open_to_append(path: Path) -> io.FileIO:
    """Open a private file, so that each write lands whole at its end whoever else appends to it."""
    if sys.platform != "win32":
        return io.FileIO(path, "a", opener=lambda name, flags: os.open(name, flags, 0o600))
    import _winapi
    import msvcrt

    # Python's own appending on Windows first seeks and then writes, and another process may come between.
    handle = _winapi.CreateFile(
        os.fspath(path), _APPEND_AND_STAT, _SHARE_READ_WRITE_DELETE, 0, _OPEN_OR_CREATE, 0, 0
    )
    return io.FileIO(msvcrt.open_osfhandle(handle, os.O_WRONLY), "w")
