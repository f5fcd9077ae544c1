"""Work that is shared between the cores."""

import math
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from tests.kit.logs import INTERRUPTIBLE, answered, started, write_log
from toolview.core.errors import ToolviewError
from toolview.sessions import workers
from toolview.sessions.workers import map_entries, map_logs

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks"),
    # The test runner has threads, which the work here does not touch.
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


@pytest.fixture(autouse=True)
def two_cores(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1})
    monkeypatch.setattr("gc.freeze", lambda: None)


def results_of(work, count=1000):
    return map_entries(work, count, SimpleNamespace(survives_a_fork=True), all_cores=True)


def test_a_slow_batch_holds_no_other_up_and_keeps_its_place(tmp_path):
    last_is_done = tmp_path / "done"

    def work(batch):
        deadline = time.monotonic() + 60
        while batch.start == 50 and not last_is_done.exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        if batch.stop == 1000:
            last_is_done.touch()
        return list(batch)

    assert [place for places in results_of(work) for place in places] == list(range(1000))


def test_results_do_not_pile_up_behind_a_slow_batch(tmp_path):
    def work(batch):
        time.sleep(1 if batch.start == 50 else 0)
        (tmp_path / str(batch.start)).touch()
        return len(list(tmp_path.iterdir()))

    _, done_by_then, *others = results_of(work, 20_000)
    assert (done_by_then <= 33, len(others)) == (True, 398)


def test_an_error_comes_after_the_results_before_it():
    def work(batch):
        if 120 in batch:
            raise ToolviewError("the log was rewritten")
        return batch.start

    results = results_of(work)
    assert (next(results), next(results)) == (0, 50)
    with pytest.raises(ToolviewError, match="the log was rewritten"):
        next(results)


def test_a_worker_that_dies_is_an_error_and_no_shorter_output():
    with pytest.raises(ToolviewError, match="a worker process ended"):
        list(results_of(lambda batch: os._exit(0) if 700 in batch else batch))


@pytest.mark.parametrize("can_fork", [True, False])
def test_many_logs_keep_their_order_on_any_system(monkeypatch, can_fork):
    monkeypatch.setattr(workers, "_CAN_FORK", can_fork)
    assert list(map_logs(math.sqrt, [n * n for n in range(101)], all_cores=True)) == list(range(101))


def test_a_worker_that_dies_among_many_logs_is_an_error():
    with pytest.raises(ToolviewError, match="a worker process ended"):
        list(map_logs(lambda log: os._exit(0) if log == 70 else log, range(100), all_cores=True))


def test_a_worker_that_is_killed_in_the_middle_of_its_answer_is_an_error():
    results = results_of(lambda batch: bytes(5_000_000))
    next(results), next(results)
    # Nobody reads meanwhile, so each worker fills its pipe with the start of an answer.
    time.sleep(0.3)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(ToolviewError, match="a worker process ended"):
        list(results)


# Each worker sends Ctrl-C to its whole group at the first moment of its life, as a terminal might.
INTERRUPTED_AT_ONCE = """
import os, signal, sys
from toolview.cli import main

os.sched_getaffinity = lambda _: {0, 1}
os.register_at_fork(after_in_child=lambda: os.killpg(0, signal.SIGINT))
main()
"""


@pytest.mark.parametrize("words", [["list"], ["find", "tea"], ["tools", "--all"]])
def test_ctrl_c_while_the_workers_start_ends_quietly(tmp_path, words):
    for n in range(100):
        write_log(tmp_path / f"{n}.jsonl", started("a"), answered("a"))
    command = [sys.executable, "-c", INTERRUPTED_AT_ONCE, *words, "--in", tmp_path]
    done = subprocess.run(command, capture_output=True, start_new_session=True, timeout=60, **INTERRUPTIBLE)
    assert (done.returncode, done.stderr) == (128 + signal.SIGINT, b"")


CRASHES_BETWEEN_RESULTS = """
import os
from toolview.sessions.workers import map_logs

os.sched_getaffinity = lambda _: {0, 1}
results = map_logs(str, range(1000), all_cores=True)
for result in results:
    assert result != "50"
"""


def test_a_parent_that_crashes_does_not_wait_for_its_workers():
    done = subprocess.run([sys.executable, "-c", CRASHES_BETWEEN_RESULTS], capture_output=True, timeout=60)
    assert (done.returncode, b"AssertionError" in done.stderr) == (1, True)
