"""Picks the messages that tell of tool calls, and appends them to a recording."""

import os
import secrets
import stat
import time
from collections import deque
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec

from toolview.core.text import encodable
from toolview.core.user_folders import recordings_folder
from toolview.wrap import jsonrpc
from toolview.wrap.pipes import LineSplitter

Side = Literal["host", "server"]

FORMAT, VERSION = "toolview/mcp-recording", 1

# The requests that are kept, and those of which only the answer is.
_CALLS = ("tools/call", "tasks/get", "tasks/result", "tasks/cancel")
_LISTS = ("initialize", "server/discover", "tools/list")
_NEWS = ("notifications/progress", "notifications/tasks/status", "notifications/tasks")
_MOST_LINES_BEFORE_A_CALL = 100


class Recorder:
    def __init__(self, name: str | None, program: str, path: Path | None) -> None:
        self._name, self._program, self._path = name, program, path
        self._run = secrets.token_hex(6)
        self._lines = {"host": LineSplitter(), "server": LineSplitter()}
        self._asked: dict[object, str] = {}
        self._before_a_call: deque[bytes] = deque(maxlen=_MOST_LINES_BEFORE_A_CALL)
        self._file: BinaryIO | None = None

    def feed(self, side: Side, seconds: float, chunk: bytes) -> None:
        take = self._from_host if side == "host" else self._from_server
        for line in self._lines[side].feed(chunk):
            for text in jsonrpc.unbatched(line.strip()):
                if message := jsonrpc.read(text):
                    take(message, seconds, text)

    def flush(self) -> None:
        if self._file:
            self._file.flush()

    def end(self, seconds: float, status: int) -> None:
        if self._file:
            self._write(seconds, {"exit": status})
            self._file.close()

    def _from_host(self, message: jsonrpc.Message, seconds: float, text: bytes) -> None:
        params = message.params or jsonrpc.Params()
        if message.method == "notifications/cancelled":
            if (
                isinstance(params.request_id, str | int)
                and self._asked.pop(params.request_id, None) in _CALLS
            ):
                self._write(seconds, {"from": "host", "message": msgspec.Raw(text)})
        elif message.method in _LISTS:
            self._asked[message.id] = message.method
        elif message.method in _CALLS and params.name != jsonrpc.DRAW_TOOL:
            self._asked[message.id] = message.method
            if self._file is None and message.method == "tools/call":
                self._open(seconds)
            self._write(seconds, {"from": "host", "message": msgspec.Raw(text)})

    def _from_server(self, message: jsonrpc.Message, seconds: float, text: bytes) -> None:
        # A server numbers its own requests too, so only a message with no method is an answer.
        if message.method is None and (method := self._asked.pop(message.id, None)):
            self._write(seconds, {"from": "server", "answers": method, "message": msgspec.Raw(text)})
        elif message.method in _NEWS:
            self._write(seconds, {"from": "server", "message": msgspec.Raw(text)})

    def _write(self, seconds: float, fields: dict[str, object]) -> None:
        line = self._line(seconds, fields)
        if self._file:
            self._file.write(line)
        else:
            self._before_a_call.append(line)

    def _line(self, seconds: float, fields: dict[str, object]) -> bytes:
        return msgspec.json.encode({**fields, "run": self._run, "at": round(seconds * 1000)}) + b"\n"

    def _open(self, seconds: float) -> None:
        path = self._path or _new_path(seconds, self._run)
        self._file = open(path, "ab", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
        found = os.fstat(self._file.fileno())
        if stat.S_ISREG(found.st_mode):
            _check_is_a_recording(path)
            path.chmod(0o600)
        cwd = encodable(os.getcwd())
        header = {
            "format": FORMAT,
            "version": VERSION,
            "name": self._name,
            "program": self._program,
            "cwd": cwd,
        }
        # An earlier run may have been killed in the middle of a line.
        if found.st_size:
            self._file.write(b"\n")
        self._file.write(self._line(seconds, {**header}))
        self._file.writelines(self._before_a_call)
        self._before_a_call.clear()


def _new_path(seconds: float, run: str) -> Path:
    folder = recordings_folder()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder / f"{time.strftime('%Y-%m-%dT%H-%M-%S', time.localtime(seconds))}-{run}.jsonl"


def _check_is_a_recording(path: Path) -> None:
    with path.open("rb") as file:
        start = file.read(100)
    if start and FORMAT.encode() not in start:
        raise ValueError(f"{path} holds something other than a recording")
