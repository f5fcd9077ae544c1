"""Tells the copies of a call, which a resume writes into another log, from other calls."""

from toolview.logs.index import CallRef

Identity = tuple[str | None, str, str | None, int]


def identity(agent: str | None, call: CallRef) -> Identity | None:
    """Give what a call shares with its copies. Ids alone recur, so a call with no time has no identity."""
    return None if call.started_ms is None else (agent, call.id, call.name, call.started_ms)


class Seen:
    """Keeps only hashes, since there may be millions of calls."""

    def __init__(self) -> None:
        self._hashes: set[int] = set()

    def has(self, call: Identity | None) -> bool:
        return call is not None and hash(call) in self._hashes

    def add(self, call: Identity | None) -> None:
        self._hashes.add(hash(call))
