"""Hands the relayed bytes to the recorder, in a thread of its own, so that a stalled disk stops no call."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Literal, NamedTuple

from toolview.wrap.pipes import Take

Side = Literal["host", "server"]

_MOST_WAITING_BYTES = 512 << 20
_ORDERING_SECONDS = 0.25
_BURST_SECONDS = 0.005
_CLOSING_SECONDS = 10
_MARK_OF_A_CALL = b"/call"


class Ending(NamedTuple):
    """`status` is None where it cannot be known. `was_signalled` says that the host ended the server."""

    status: int | None
    was_signalled: bool = False


class _Chunk(NamedTuple):
    """`unwritten`, where there is one, is released once the chunk is recorded."""

    side: Side
    seconds: float
    data: bytes
    unwritten: "threading.Lock | None"


class RecordingQueue:
    def __init__(self, name: str | None, program: str, file: Path | None) -> None:
        """Record to `file`, or to that of the host's run. `program` names a server that has no other name."""
        self._settings = name, program, file, os.getppid()
        self._waiting: deque[_Chunk | Ending] = deque()
        self._wake_ups: SimpleQueue[None] = SimpleQueue()
        self._looks_again_soon = False
        self._noted_bytes = self._recorded_bytes = 0
        self._unwritten_call: threading.Lock | None = None
        self._is_on = True
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self, to_host: Take, to_server: Take) -> tuple[Take, Take]:
        """Put a step before each stream that notes its chunks, so that no answer precedes its request."""

        def from_server(chunk: bytes) -> None:
            self._wait_for_the_call()
            self._note("server", chunk)
            # Waking a thread takes longer than relaying a message, so in a burst the next call does it.
            if not self._looks_again_soon:
                self._wake_ups.put(None)
            to_host(chunk)

        def from_host(chunk: bytes) -> None:
            self._note("host", chunk)
            self._wake_ups.put(None)
            to_server(chunk)

        self._thread.start()
        return from_server, from_host

    def close(self, ending: Ending) -> None:
        self._waiting.append(ending)
        self._wake_ups.put(None)
        self._thread.join(_CLOSING_SECONDS)
        self._is_on = False

    def _note(self, side: Side, data: bytes) -> None:
        if not self._is_on:
            return
        unwritten = None
        if side == "host" and _MARK_OF_A_CALL in data:
            unwritten = threading.Lock()
            unwritten.acquire()
            self._unwritten_call = unwritten
        self._waiting.append(_Chunk(side, time.time(), data, unwritten))
        self._noted_bytes += len(data)
        if self._noted_bytes - self._recorded_bytes > _MOST_WAITING_BYTES:
            self._give_up("the disk does not keep up")

    def _wait_for_the_call(self) -> None:
        """Let a call be written before its answer is passed on. The host's next may be to another server."""
        unwritten, self._unwritten_call = self._unwritten_call, None
        if unwritten and self._is_on:
            unwritten.acquire(timeout=_ORDERING_SECONDS)

    def _run(self) -> None:
        try:
            self._record()
        except Exception as error:
            self._give_up(str(error))

    def _record(self) -> None:
        # Imported in this thread, so that the server does not wait for it to start.
        from toolview.wrap.recording.recorder import Recorder

        recorder = Recorder(*self._settings)
        for noted in self._as_they_come():
            if isinstance(noted, Ending):
                recorder.end(time.time(), noted)
                return
            recorder.feed(noted.side, noted.seconds, noted.data)
            self._recorded_bytes += len(noted.data)
            if noted.unwritten:
                noted.unwritten.release()

    def _as_they_come(self) -> Iterator[_Chunk | Ending]:
        while self._is_on:
            waiting = self._waiting
            while waiting and self._is_on:
                yield waiting.popleft()
            try:
                self._wake_ups.get(timeout=_BURST_SECONDS if self._looks_again_soon else None)
                self._looks_again_soon = True
            except Empty:
                self._looks_again_soon = False

    def _give_up(self, cause: str) -> None:
        if not self._is_on:
            return
        self._is_on = False
        self._waiting = deque()
        with suppress(OSError):
            print(f"toolview: recording has stopped, and calls go on: {cause}", file=sys.stderr, flush=True)
