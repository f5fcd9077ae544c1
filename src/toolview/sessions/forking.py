"""Work on one long log, on all cores, with its results in order.

The workers are forks, so each has the log's index without a copy being sent to it.
"""

import gc
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar, cast

from toolview.core.errors import ToolviewError
from toolview.sessions.log import Log

R = TypeVar("R")

_BATCH = 50
_BATCHES_IN_HAND = 2
"""A worker has its next batch already, and so does not wait for the parent."""
_MOST_AHEAD = 32 * _BATCH
"""Results wait in memory for those before them, so the workers may lead by only this many places."""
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
    lines: list[Connection] = []
    workers = []
    # What is loaded by now stays, so the collector need not visit it again in each process.
    gc.freeze()
    try:
        for _ in range(cores):
            ours, theirs = context.Pipe()
            lines.append(ours)
            worker = context.Process(target=_serve, args=(work, theirs, lines), daemon=True)
            worker.start()
            workers.append(worker)
            theirs.close()
        yield from _hand_out(batches, lines)
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


def _hand_out(batches: Sequence[range], lines: list[Connection]) -> Iterator[Any]:
    """Give the next batch to whichever worker answers, so that a slow batch holds no other worker up."""
    waiting = deque(batches)
    free_hands = deque(lines * _BATCHES_IN_HAND)
    results: dict[range, Any] = {}
    for batch in batches:
        while batch not in results:
            while free_hands and waiting and waiting[0].start < batch.start + _MOST_AHEAD:
                _ask(free_hands.popleft(), waiting.popleft())
            for line in cast(list[Connection], wait(lines)):
                done, result = _answer(line)
                results[done] = result
                free_hands.append(line)
        result = results.pop(batch)
        if isinstance(result, Exception):
            raise result
        yield result


def _ask(line: Connection, batch: range) -> None:
    # A worker that has died is noticed when its answer is read.
    with suppress(ConnectionError):
        line.send(batch)


def _answer(line: Connection) -> Any:
    try:
        return line.recv()
    except (EOFError, OSError):
        raise ToolviewError("a worker process ended before its work was done") from None


def _serve(work: Callable[[range], R], line: Connection, lines_of_the_parent: list[Connection]) -> None:
    """Answer each batch with its result, until the parent has gone."""
    # The parent decides what a signal means, and ends its workers itself.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    for other in lines_of_the_parent:
        other.close()
    with suppress(EOFError, ConnectionError):
        while True:
            batch = line.recv()
            try:
                result: R | Exception = work(batch)
            except (ToolviewError, OSError) as error:
                result = error
            line.send((batch, result))
