"""Stopping a tool whose caller no longer waits. The tools look now and then whether that has happened."""

import threading
import time
from collections.abc import Callable
from contextvars import ContextVar

from toolview.tools.result import ToolError

_LOOK_SECONDS = 0.05

CANCELLED: ContextVar[threading.Event | None] = ContextVar("cancelled", default=None)
"""The server gives each call an event here, and sets it to stop the call."""


def check() -> None:
    cancelled = CANCELLED.get()
    if cancelled and cancelled.is_set():
        raise ToolError("the call was cancelled")


def wait(is_done: Callable[[float], object], seconds: float) -> bool:
    """Wait for some work, and say whether it ended in time. `is_done` blocks for the seconds it is given."""
    deadline = time.monotonic() + seconds
    while not is_done(_LOOK_SECONDS):
        check()
        if time.monotonic() >= deadline:
            return False
    return True
