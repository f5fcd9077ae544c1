"""Picks the messages that tell of tool calls, and appends them to a recording."""

import os
from collections import deque
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Raw

from toolview.core.errors import ToolviewError
from toolview.core.files import open_to_append
from toolview.core.text import encodable
from toolview.logs.request_ids import pop_request
from toolview.wrap import jsonrpc
from toolview.wrap.pipes import LineSplitter
from toolview.wrap.recording.host_run import host_run
from toolview.wrap.recording.recording_queue import Ending, Side

FORMAT, VERSION = "toolview/mcp-recording", 1

# The requests that are kept, and those of which only the answer is.
_CALLS = ("tools/call", "tasks/get", "tasks/result", "tasks/cancel")
_LISTS = ("initialize", "server/discover", "tools/list")
_NEWS = ("notifications/progress", "notifications/tasks/status", "notifications/tasks")
_MOST_LINES_BEFORE_TOOLS = 100
_ENCODER = msgspec.json.Encoder()


class Recorder:
    """Writes nothing until the server has listed its tools or is called."""

    def __init__(self, name: str | None, program: str, path: Path | None, parent_id: int) -> None:
        self._name, self._program = name, program
        self._run = os.urandom(6).hex()
        self._host_run = None if path else host_run(parent_id)
        self._path = path
        self._host_name: str | None = None
        self._lines = {"host": LineSplitter(), "server": LineSplitter()}
        self._asked: dict[object, str] = {}
        self._before_tools: deque[bytes] = deque(maxlen=_MOST_LINES_BEFORE_TOOLS)
        self._first_to_close: Side | None = None
        self._file: BinaryIO | None = None

    def feed(self, side: Side, seconds: float, chunk: bytes) -> None:
        take = self._from_host if side == "host" else self._from_server
        for line in self._lines[side].feed(chunk):
            for text in jsonrpc.messages_in(line):
                if message := jsonrpc.read(text):
                    take(message, seconds, text)
        if not chunk:
            self._first_to_close = self._first_to_close or side

    def end(self, seconds: float, ending: Ending) -> None:
        if self._file is None:
            return
        # A host ends a server by closing its input, and then by a signal.
        has_obeyed = self._first_to_close == "host" and not ending.status
        self._write(seconds, {"exit": ending.status, "stopped": has_obeyed or ending.was_signalled})
        self._file.close()

    def _from_host(self, message: jsonrpc.Message, seconds: float, text: Raw) -> None:
        params = message.params or jsonrpc.Params()
        if self._file is None:
            self._host_name = self._host_name or params.host_name
        if message.method == "notifications/cancelled":
            if pop_request(self._asked, params.request_id) in _CALLS:
                self._write(seconds, {"from": "host", "message": text})
        elif message.method in _LISTS:
            self._asked[message.id] = message.method
        elif message.method in _CALLS and params.name != jsonrpc.DRAW_TOOL:
            self._asked[message.id] = message.method
            self._open(seconds)
            self._write(seconds, {"from": "host", "message": text})

    def _from_server(self, message: jsonrpc.Message, seconds: float, text: Raw) -> None:
        # A server numbers its own requests too, so only a message with no method is an answer.
        if message.method is None and (method := pop_request(self._asked, message.id)):
            if method == "tools/list":
                self._open(seconds)
            self._write(seconds, {"from": "server", "answers": method, "message": text})
        elif message.method in _NEWS:
            self._write(seconds, {"from": "server", "message": text})

    def _write(self, seconds: float, fields: dict[str, object]) -> None:
        line = self._line(seconds, fields)
        if self._file is None:
            self._before_tools.append(line)
            return
        # In one write, since the relays of other servers append to the same file.
        if self._file.write(line) < len(line):
            raise OSError("the disk is full")

    def _line(self, seconds: float, fields: dict[str, object]) -> bytes:
        return _ENCODER.encode_lines([{**fields, "run": self._run, "at": round(seconds * 1000)}])

    def _open(self, seconds: float) -> None:
        if self._file:
            return
        header: dict[str, object] = {
            "format": FORMAT,
            "version": VERSION,
            "name": self._name,
            "program": self._program,
            "cwd": encodable(os.getcwd()),
            "host": self._host_name,
        }
        if self._host_run:
            header["session"] = self._host_run.id
            self._path = self._host_run.recording
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        assert self._path
        self._file = open_recording(self._path)
        # Another relay may have been killed in the middle of a line.
        line_end = b"\n" if _ends_within_a_line(self._path) else b""
        self._file.write(b"".join([line_end, self._line(seconds, header), *self._before_tools]))
        self._before_tools.clear()


def _ends_within_a_line(path: Path) -> bool:
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        file.seek(-1, os.SEEK_END)
        return file.read(1) != b"\n"


def open_recording(path: Path) -> BinaryIO:
    """Open a recording to append to it. Any other file is refused."""
    if path.is_file():
        with path.open("rb") as file:
            start = file.read(100)
        if start and FORMAT.encode() not in start:
            raise ToolviewError(f"{path} holds something other than a recording")
        path.chmod(0o600)
    return open_to_append(path)
