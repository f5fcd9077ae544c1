"""Batches that are worked on in forks."""

import os
import sys
import time
from types import SimpleNamespace

import pytest

from toolview.core.errors import ToolviewError
from toolview.sessions.forking import in_batches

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
    return in_batches(work, count, SimpleNamespace(survives_a_fork=True), all_cores=True)


def test_a_slow_batch_holds_no_other_up_and_keeps_its_place(tmp_path):
    last_is_done = tmp_path / "done"

    def work(batch):
        deadline = time.monotonic() + 60
        while batch.start == 0 and not last_is_done.exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        if batch.stop == 1000:
            last_is_done.touch()
        return list(batch)

    assert [place for places in results_of(work) for place in places] == list(range(1000))


def test_results_do_not_pile_up_behind_a_slow_batch(tmp_path):
    def work(batch):
        time.sleep(1 if batch.start == 0 else 0)
        (tmp_path / str(batch.start)).touch()
        return len(list(tmp_path.iterdir()))

    done_by_then, *others = results_of(work, 20_000)
    assert (done_by_then <= 32, len(others)) == (True, 399)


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
