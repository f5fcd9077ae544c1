"""Work on many logs, on all cores, with its results in order."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

_DONE_HERE = 4
"""The first results are wanted at once."""
_WORTH_A_POOL = 64
_AT_A_TIME = 8
_MOST_PROCESSES = 8


def in_order(work: Callable[[T], R], items: Sequence[T], *, all_cores: bool) -> Iterator[R]:
    """Give the result for each item. A program with threads of its own, such as a server, uses one core."""
    cores = min(os.cpu_count() or 1, _MOST_PROCESSES) if all_cores else 1
    if cores == 1 or len(items) < _WORTH_A_POOL:
        yield from map(work, items)
        return
    yield from map(work, items[:_DONE_HERE])
    # What is loaded by now stays, so the collector need not visit it again in each process.
    gc.freeze()
    with multiprocessing.Pool(cores, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(work, items[_DONE_HERE:], _AT_A_TIME)
