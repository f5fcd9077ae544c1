"""One run of a host. The relays of all its servers find the same one, and so share a recording."""

import hashlib
import time
from pathlib import Path
from typing import NamedTuple

import psutil

from toolview.core.user_folders import recordings_folder


class HostRun(NamedTuple):
    id: str
    started: float

    @property
    def recording(self) -> Path:
        # In UTC, since each server may be given another time zone.
        start = time.strftime("%Y-%m-%dT%H-%M-%SZ", time.gmtime(self.started))
        return recordings_folder() / f"{start}-{self.id}.jsonl"


def host_run(parent_id: int) -> HostRun:
    """Find the nearest process above the relay that is more than its launcher."""
    try:
        process = psutil.Process(parent_id)
        while _is_a_launcher(process) and (parent := process.parent()):
            process = parent
        process_id, started = process.pid, process.create_time()
    except psutil.Error:
        process_id, started = parent_id, time.time()
    return HostRun(hashlib.sha256(f"{process_id} {started}".encode()).hexdigest()[:12], started)


def _is_a_launcher(process: psutil.Process) -> bool:
    """Say whether a process has the relay's command among its own words, as `sh -c` and `uv run` do."""
    try:
        command = " ".join(process.cmdline())
    except psutil.AccessDenied:
        return False
    return " wrap " in command.partition("toolview")[2]
