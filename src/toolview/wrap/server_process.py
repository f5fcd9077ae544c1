"""The server's process: it starts as the host would have started it, and the relay ends as it does."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import NoReturn

from toolview.core.errors import ToolviewError
from toolview.wrap.pipes import Ends, connected_ends

_SET_PARENT_DEATH_SIGNAL = 1
_LOCALES_THAT_PYTHON_SETS = ("C.UTF-8", "C.utf8", "UTF-8")


def start_server(command: Sequence[str]) -> "tuple[subprocess.Popen[bytes], Ends]":
    ends, its_ends = connected_ends()
    try:
        # Windows finds `npx.cmd` only by its whole name.
        process = subprocess.Popen(
            [shutil.which(command[0]) or command[0], *command[1:]],
            stdin=its_ends.reading,
            stdout=its_ends.writing,
            env=given_environment(),
            close_fds=False,
            preexec_fn=_die_with_parent if sys.platform == "linux" else None,
        )
    except OSError as error:
        raise ToolviewError(f"cannot start {command[0]}: {error.strerror}") from None
    its_ends.close()
    return process, ends


def given_environment() -> dict[str, str]:
    """Give the environment with which this process was started. With no locale, Python sets LC_CTYPE."""
    environment = dict(os.environ)
    if environment.get("LC_CTYPE") in _LOCALES_THAT_PYTHON_SETS:
        del environment["LC_CTYPE"]
        if (given := _variable_at_the_start("LC_CTYPE")) is not None:
            environment["LC_CTYPE"] = given
    return environment


def _variable_at_the_start(name: str) -> str | None:
    if sys.platform != "linux":
        import psutil

        return psutil.Process().environ().get(name)
    # The server would wait for the import of psutil, which takes a sixth of the relay's start.
    with open("/proc/self/environ", "rb") as file:
        pairs = [os.fsdecode(pair).partition("=") for pair in file.read().split(b"\0")]
    return next((value for key, _, value in pairs if key == name), None)


def _die_with_parent() -> None:
    """Have Linux kill the server if the relay is killed, which no signal handler would see."""
    import ctypes

    ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


def end_with(status: int) -> NoReturn:
    """End this process with a child's status. Threads that wait for input cannot be joined, so none is."""
    sys.stderr.flush()
    if status < 0:
        if -status != signal.SIGKILL:
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    os._exit(status & 0xFF if os.name == "posix" else status)
