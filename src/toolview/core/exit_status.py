"""What it means for a call to have failed. References, cards and rows all ask here."""

from typing import NamedTuple

from toolview.core.model import State


class ExitStatus(NamedTuple):
    """How a command ended. With neither a code nor a signal, that is unknown."""

    code: int | None = None
    signal: str | None = None

    @property
    def failed(self) -> bool:
        return bool(self.code) or self.signal is not None


NO_STATUS = ExitStatus()


def has_failed(state: State, status: ExitStatus) -> bool:
    """Say whether a call is an error, or ran a command that ended badly."""
    return state == "error" or status.failed
