"""Work that is shared between the cores, with its results in order.

Each worker has a pipe of its own. The standard library's pools share one, and wait for ever if a worker is
killed while it writes to it.
"""

import gc
import logging
import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar, cast

from toolview.core.errors import ToolviewError
from toolview.sessions.log import Log

T = TypeVar("T")
R = TypeVar("R")

# Elsewhere there is no fork, or the system's own libraries do not survive one.
_CAN_FORK = sys.platform == "linux"
_MOST_PROCESSES = 8
_BATCHES_IN_HAND = 2
"""A worker has its next batch already, and so does not wait for the parent."""
_MOST_BATCHES_AHEAD = 32
"""Results wait in memory for those before them, so the workers may lead by only this much."""
_ENDING_SIGNALS = [number for number in signal.Signals if number.name in ("SIGINT", "SIGTERM", "SIGHUP")]

_LOGS_WORTH_WORKERS, _BYTES_WORTH_WORKERS = 64, 8 << 20
_LOGS_IN_A_BATCH, _BYTES_IN_A_BATCH = 8, 1 << 20

_ENTRIES_WORTH_WORKERS = 500
_ENTRIES_IN_A_BATCH = 50

logger = logging.getLogger("toolview")


def map_logs(
    work: Callable[[T], R], logs: Sequence[T], *, all_cores: bool, size: Callable[[T], int] = lambda log: 0
) -> Iterator[R]:
    """Give the result for each of many logs. A program with threads of its own uses one core."""
    sizes = [size(log) for log in logs] if all_cores else []
    if len(sizes) < _LOGS_WORTH_WORKERS and sum(sizes) < _BYTES_WORTH_WORKERS:
        yield from map(work, logs)
        return
    batches = _batches_by_size(sizes)
    with _each_warning_once():
        # The first results are wanted at once, and a worker takes a while to start.
        if sum(sizes[: batches[0].stop]) < _BYTES_IN_A_BATCH:
            yield from (work(logs[at]) for at in batches.pop(0))
        yield from chain.from_iterable(_map_batches(partial(_work_on_each, work, logs), batches))


def _batches_by_size(sizes: list[int]) -> list[range]:
    batches, start = [], 0
    for stop in range(1, len(sizes) + 1):
        is_full = stop - start == _LOGS_IN_A_BATCH or sum(sizes[start : stop + 1]) > _BYTES_IN_A_BATCH
        if is_full or stop == len(sizes):
            batches.append(range(start, stop))
            start = stop
    return batches


@contextmanager
def _each_warning_once() -> Iterator[None]:
    """Each worker that loads a faulty view or recipe warns of it."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        was_said = record.getMessage() in said
        said.add(record.getMessage())
        return not was_said

    logger.addFilter(is_new)
    try:
        yield
    finally:
        logger.removeFilter(is_new)


def map_entries(work: Callable[[range], R], count: int, log: Log, *, all_cores: bool) -> Iterator[R]:
    """Give the result for each batch of a log's `count` entries. Only a fork has the log's index."""
    starts = range(0, count, _ENTRIES_IN_A_BATCH)
    batches = [range(start, min(start + _ENTRIES_IN_A_BATCH, count)) for start in starts]
    if all_cores and _CAN_FORK and log.survives_a_fork and count >= _ENTRIES_WORTH_WORKERS:
        with _each_warning_once():
            # The first batch loads the code that the others need, so that the workers start with it.
            yield work(batches[0])
            yield from _map_batches(work, batches[1:])
    else:
        yield from map(work, batches)


def _work_on_each(work: Callable[[T], R], items: Sequence[T], batch: range) -> list[R]:
    return [work(items[at]) for at in batch]


def _cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _map_batches(work: Callable[[range], R], batches: Sequence[range]) -> Iterator[R]:
    cores = min(_cores(), _MOST_PROCESSES)
    if cores == 1:
        yield from map(work, batches)
        return
    context: Any = multiprocessing.get_context("fork" if _CAN_FORK else "spawn")
    pipes: list[Connection] = []
    inherited_pipes = pipes if _CAN_FORK else []
    workers = []
    # What is loaded by now stays, so the collector need not visit it again in each process.
    gc.freeze()
    try:
        with _signals_held_back():
            for _ in range(cores):
                ours, theirs = context.Pipe()
                pipes.append(ours)
                worker = context.Process(target=_serve, args=(work, theirs, inherited_pipes), daemon=True)
                worker.start()
                workers.append(worker)
                theirs.close()
        yield from _hand_out(batches, pipes)
    finally:
        for worker in workers:
            worker.kill()
            worker.join()


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """Delay Ctrl-C. A new worker inherits the delay, which protects it until it ignores the signal."""
    if sys.platform == "win32":
        yield
        return
    if not _CAN_FORK:
        # The first spawn would start this helper, which ends the delay.
        resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _ENDING_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _hand_out(batches: Sequence[range], pipes: list[Connection]) -> Iterator[Any]:
    """Give the next batch to whichever worker answers, so that a slow batch holds no other worker up."""
    waiting = deque(batches)
    free_hands = deque(pipes * _BATCHES_IN_HAND)
    results: dict[range, Any] = {}
    for number, batch in enumerate(batches):
        while batch not in results:
            while free_hands and waiting and len(batches) - len(waiting) < number + _MOST_BATCHES_AHEAD:
                _ask(free_hands.popleft(), waiting.popleft())
            for pipe in cast(list[Connection], wait(pipes)):
                done, result, warnings = _answer(pipe)
                for warning in warnings:
                    logger.warning(warning)
                results[done] = result
                free_hands.append(pipe)
        result = results.pop(batch)
        if isinstance(result, Exception):
            raise result
        yield result


def _ask(pipe: Connection, batch: range) -> None:
    # A worker that has died is noticed when its answer is read.
    with suppress(ConnectionError):
        pipe.send(batch)


def _answer(pipe: Connection) -> Any:
    try:
        return pipe.recv()
    except (EOFError, OSError):
        raise ToolviewError("a worker process ended before its work was done") from None


def _leave_signals_to_the_parent() -> None:
    """Ignore what a terminal sends to the whole group. SIGTERM must work: Python sends it as it exits."""
    for number in _ENDING_SIGNALS:
        signal.signal(number, signal.SIG_DFL if number == signal.SIGTERM else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDING_SIGNALS)


def _serve(work: Callable[[range], R], pipe: Connection, pipes_of_the_parent: list[Connection]) -> None:
    """Answer each batch with its result, until the parent has gone."""
    _leave_signals_to_the_parent()
    for other in pipes_of_the_parent:
        other.close()
    warnings: list[str] = []

    def keep_for_the_parent(record: logging.LogRecord) -> bool:
        warnings.append(record.getMessage())
        return False

    logger.filters = [keep_for_the_parent]
    with suppress(EOFError, ConnectionError):
        while True:
            batch = pipe.recv()
            try:
                result: R | Exception = work(batch)
            except (ToolviewError, OSError) as error:
                result = error
            pipe.send((batch, result, warnings))
            warnings.clear()
