"""Going on with the other sessions when one store or log cannot be read."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from toolview.core.errors import ToolviewError
from toolview.core.text import encodable
from toolview.sessions.log import NotALog

Warn = Callable[[str], None]


def ignore(warning: str) -> None:
    """Take a warning that nobody needs."""


def each_once(warn: Warn) -> Warn:
    """Pass on each warning once. All the sessions of a damaged database fail with the same words."""
    return cache(warn)


@contextmanager
def skipping_unreadable(store: object, warn: Warn) -> Iterator[None]:
    """Turn whatever goes wrong with one store into a warning. What is absent or no log needs none."""
    try:
        yield
    except FileNotFoundError:
        pass
    except NotALog as error:
        if error.damage:
            warn(encodable(error.damage))
    except Exception as error:
        warn(encodable(describe_failure(store, error)))


def describe_failure(store: object, error: Exception) -> str:
    if isinstance(error, ToolviewError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"cannot read {_blocking_part(Path(error.filename))}: {error.strerror}"
    if isinstance(error, OSError):
        return f"cannot read {store}: {error.strerror or error}"
    return f"cannot read {store}: {type(error).__name__}: {error}"


def _blocking_part(path: Path) -> Path:
    """Give the folder that blocks the way to a path, so that all the paths in it make one warning."""
    return next((part for part in (path, *path.parents) if os.path.lexists(part)), path)
