"""Work on one long log, on all cores, with its results in order.

The workers are forks, so each has the log's index without a copy being sent to it.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from toolview.core.errors import ToolviewError
from toolview.sessions.log import Log

R = TypeVar("R")

_BATCH = 50
_WORTH_FORKING = 500
_MOST_PROCESSES = 8


def in_batches(work: Callable[[range], R], count: int, log: Log, *, all_cores: bool) -> Iterator[R]:
    """Give the result for each batch of `count` places. A program with threads of its own uses one core."""
    batches = [range(start, min(start + _BATCH, count)) for start in range(0, count, _BATCH)]
    # Elsewhere there is no fork, or the system's own libraries do not survive one.
    may_fork = all_cores and sys.platform == "linux" and log.survives_a_fork and count >= _WORTH_FORKING
    cores = min(len(os.sched_getaffinity(0)), _MOST_PROCESSES) if may_fork else 1
    return map(work, batches) if cores == 1 else _forked(work, batches, cores)


def _forked(work: Callable[[range], R], batches: Sequence[range], cores: int) -> Iterator[R]:
    context = multiprocessing.get_context("fork")
    inboxes: list[Connection] = []
    workers = []
    # What is loaded by now stays, so the collector need not visit it again in each process.
    gc.freeze()
    try:
        for first in range(cores):
            inbox, outbox = context.Pipe(duplex=False)
            inboxes.append(inbox)
            worker = context.Process(
                target=_serve, args=(work, batches[first::cores], outbox, inboxes), daemon=True
            )
            worker.start()
            workers.append(worker)
            outbox.close()
        for turn in range(len(batches)):
            yield _received(inboxes[turn % cores])
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _serve(
    work: Callable[[range], R], batches: Sequence[range], outbox: Connection, inboxes: list[Connection]
) -> None:
    """Work until done. A full pipe holds a worker back, and a closed one ends it."""
    # The parent decides what a signal means, and ends its workers itself.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    for inbox in inboxes:
        inbox.close()
    with suppress(BrokenPipeError):
        for batch in batches:
            try:
                result: R | Exception = work(batch)
            except (ToolviewError, OSError) as error:
                result = error
            outbox.send(result)


def _received(inbox: Connection) -> Any:
    try:
        result = inbox.recv()
    except EOFError:
        raise ToolviewError("a worker process ended before its work was done") from None
    if isinstance(result, Exception):
        raise result
    return result
