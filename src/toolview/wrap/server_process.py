"""The server's process. It gets the relay's signals, and the relay ends as it does."""

import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from typing import NoReturn

from toolview.core.errors import ToolviewError

_NAMES = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGUSR1", "SIGUSR2")
_PASSED_ON = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
_SET_PARENT_DEATH_SIGNAL = 1


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        its_input, self.input = os.pipe()
        self.output, its_output = os.pipe()
        try:
            # Windows finds `npx.cmd` only by its whole name.
            self._process = subprocess.Popen(
                [shutil.which(command[0]) or command[0], *command[1:]],
                stdin=its_input,
                stdout=its_output,
                preexec_fn=_die_with_parent if sys.platform == "linux" else None,
            )
        except OSError as error:
            raise ToolviewError(f"cannot start {command[0]}: {error.strerror}") from None
        os.close(its_input)
        os.close(its_output)
        for number in _PASSED_ON:
            signal.signal(number, lambda number, frame: self._process.send_signal(number))

    def wait(self) -> int:
        status = self._process.wait()
        # With no server left to pass them to, signals are the relay's own again.
        for number in _PASSED_ON:
            signal.signal(number, signal.SIG_DFL)
        return status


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
