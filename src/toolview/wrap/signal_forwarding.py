"""Passes the relay's signals on to the server, so that it gets each exactly once."""

import signal
import subprocess
import sys
from subprocess import DEVNULL, PIPE

assert sys.platform != "win32"

_ASK_TO_END = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
_FORWARDED = (*_ASK_TO_END, signal.SIGUSR1, signal.SIGUSR2)
_SHELL_STATUS_OF_SIGNALS = 128
# The trap spares a core dump.
_WITNESS = ["/bin/sh", "-c", f"trap 'exit {_SHELL_STATUS_OF_SIGNALS + signal.SIGQUIT}' QUIT; read line"]
_WITNESS_SECONDS = 0.1


class SignalForwarder:
    """A signal to the whole process group, such as Ctrl-C, reaches the server by itself.

    A process is not told whether a signal was for it alone. An idle shell in the same group is the witness:
    only a signal to the group ends it.
    """

    def __init__(self, server: "subprocess.Popen[bytes]") -> None:
        self.has_asked_to_end = False
        self._server = server
        self._waiting: list[int] = []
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
        # A handler can interrupt another. The first takes the signals in turn, so each has a witness to ask.
        is_first = not self._waiting
        self._waiting.append(number)
        while is_first and self._waiting:
            self._pass_on(self._waiting[0])
            self._waiting.pop(0)

    def _pass_on(self, number: int) -> None:
        if self._has_ended_the_witness(number):
            self._witness = _start_witness()
        else:
            self._server.send_signal(number)

    def _has_ended_the_witness(self, number: int) -> bool:
        try:
            status = self._witness.wait(_WITNESS_SECONDS)
        except subprocess.TimeoutExpired:
            return False
        return status in (-number, _SHELL_STATUS_OF_SIGNALS + number)


def _start_witness() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(_WITNESS, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, env={})
