"""Passes the relay's signals on to the server, so that it gets each exactly once."""

import signal
import subprocess
import sys
from subprocess import DEVNULL, PIPE

assert sys.platform != "win32"

_ASK_TO_END = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
_FORWARDED = (*_ASK_TO_END, signal.SIGUSR1, signal.SIGUSR2)
_WITNESS = ["/bin/sh", "-c", "trap exit QUIT; read line"]
_WITNESS_SECONDS = 0.1


class SignalForwarder:
    """A signal to the whole process group, such as Ctrl-C, reaches the server by itself.

    A process is not told whether a signal was for it alone. An idle shell in the same group is the witness:
    only a signal to the group ends it.
    """

    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        self.has_asked_to_end = False
        self._server = server
        for number in _FORWARDED:
            signal.signal(number, self._forward)
        self._witness = _start_witness()

    def stop(self) -> None:
        """With no server left to pass them to, signals are the relay's own again."""
        for number in _FORWARDED:
            signal.signal(number, signal.SIG_DFL)
        self._witness.communicate()

    def leave_to_the_parent(self) -> None:
        """Have a fork ignore signals, since a server may still write as it cleans up."""
        for number in _FORWARDED:
            signal.signal(number, signal.SIG_IGN)
        assert self._witness.stdin
        self._witness.stdin.close()

    def _forward(self, number: int, frame: object) -> None:
        self.has_asked_to_end = self.has_asked_to_end or number in _ASK_TO_END
        try:
            self._witness.wait(_WITNESS_SECONDS)
        except subprocess.TimeoutExpired:
            self._server.send_signal(number)
        else:
            self._witness = _start_witness()


def _start_witness() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(_WITNESS, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, env={})
