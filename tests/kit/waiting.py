"""Waiting for a condition, where a fixed pause would be too long on one machine and too short on another."""

import time
from contextlib import suppress

import psutil

PATIENCE_SECONDS = 60


def wait_until(condition):
    """Give the first true value of the condition."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"the condition was not met in {PATIENCE_SECONDS} s")
        time.sleep(0.05)
    return value


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
