"""Tells the copies of a call, which a resume writes into another log, from other calls."""

import zlib

from toolview.logs.index import CallRef


def call_identity(agent: str | None, call: CallRef) -> int | None:
    """Give a number that a call shares with its copies. Ids alone recur, so it needs a time."""
    if call.started_ms is None:
        return None
    return call.started_ms << 32 | zlib.crc32(f"{agent} {call.id} {call.name}".encode())
