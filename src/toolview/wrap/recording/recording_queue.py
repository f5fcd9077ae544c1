"""Hands the relayed bytes to the recorder, in a thread of its own, so that no call waits for a disk."""

import sys
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from toolview.wrap.pipes import CHUNK_BYTES, Take

if TYPE_CHECKING:
    from toolview.wrap.recording.recorder import Side

_MAX_WAITING_CHUNKS = (512 << 20) // CHUNK_BYTES
_GATHER_SECONDS = 0.02
_CLOSING_SECONDS = 10


class RecordingQueue:
    def __init__(self, name: str | None, program: str, file: Path | None) -> None:
        """Record to `file`, or to a new one. `program` names a server that has no other name."""
        self._settings = name, program, file
        self._waiting: deque[tuple[Side, float, bytes]] = deque()
        self._has_work = threading.Event()
        self._is_closing = threading.Event()
        self._is_on = True
        self._status = 0
        self._thread = threading.Thread(target=self._run, daemon=True)

    def before(self, side: "Side", take: Take) -> Take:
        """Make a step that notes a chunk before passing it on, so that no answer precedes its request."""

        def noting(chunk: bytes) -> None:
            if self._is_on:
                self._note(side, chunk)
            take(chunk)

        if self._thread.ident is None:
            self._thread.start()
        return noting

    def close(self, status: int) -> None:
        self._status = status
        self._is_closing.set()
        self._has_work.set()
        self._thread.join(_CLOSING_SECONDS)

    def _note(self, side: "Side", chunk: bytes) -> None:
        self._waiting.append((side, time.time(), chunk))
        if not self._has_work.is_set():
            self._has_work.set()
        elif len(self._waiting) > _MAX_WAITING_CHUNKS:
            self._give_up("the disk does not keep up")

    def _run(self) -> None:
        try:
            self._record()
        except Exception as error:
            self._give_up(str(error))

    def _record(self) -> None:
        # Imported in this thread, so that the server does not wait for it to start.
        from toolview.wrap.recording.recorder import Recorder

        recorder = Recorder(*self._settings)
        is_last = False
        while self._is_on and not is_last:
            self._has_work.wait()
            # Many chunks at a time cost the relay less than a wake-up for each.
            is_last = self._is_closing.wait(_GATHER_SECONDS)
            self._has_work.clear()
            if self._is_closing.is_set():
                self._has_work.set()
            for _ in range(len(self._waiting)):
                recorder.feed(*self._waiting.popleft())
            recorder.flush()
        if self._is_on:
            recorder.end(time.time(), self._status)

    def _give_up(self, cause: str) -> None:
        if self._is_on:
            self._is_on = False
            self._waiting.clear()
            with suppress(OSError):
                print(
                    f"toolview: recording has stopped, and calls go on: {cause}", file=sys.stderr, flush=True
                )
