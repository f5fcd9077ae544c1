"""A seeded home with the logs of five agents, which has what makes real logs slow.

Its sessions are the project's recordings with new ids and times. A few are very long and most are short.
Those of Claude Code also have the corpus's MCP results, screenshots, colour codes, signed reasoning and
results that are stored beside the log. Those of dsh are compressed, and those of opencode are in a database.
"""

import base64
import json
import os
import random
import re
import sqlite3
import sys
import uuid
from collections.abc import Iterator
from contextlib import closing
from itertools import count
from pathlib import Path

import zstandard

from benchmarks.generate import Calls, Made, claude_records
from tests.kit.logs import FIXTURES, ROOT

_SHARES_OF_THE_LONG_SESSIONS = (0.25, 0.13, 0.08)
_SHORT_SESSIONS_A_MEGABYTE = {"claude-code": 1.4, "codex": 0.7, "dsh": 0.7, "gemini-cli": 0.2, "opencode": 1}
_NEWEST_SECONDS, _DAY_SECONDS = 1_798_000_000, 86_400
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}")
_PREFIXED_ID = re.compile(r"\b(?:toolu|call|msg|ses|prt)_\w++(?!\"?:)")
_MILLISECONDS = re.compile(r"\b17\d{11}\b")
_ONE_PIXEL = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJ")


def _recorded(pattern: str) -> list[str]:
    return [path.read_text("utf-8") for path in sorted(FIXTURES.glob(pattern))]


class Home:
    def __init__(self, folder: Path) -> None:
        self._folder, self._random, self._calls = folder, random.Random(0), Calls(0)
        self._numbers = count()
        self._claude = _recorded("recorded/claude-code/home/projects/*/*.jsonl")[0]
        self._results = [
            (f"mcp__{file.parent.name}__{call['tool']}", call)
            for file in sorted(ROOT.glob("tests/corpus/*/calls.json"))
            for call in json.loads(file.read_text("utf-8"))["calls"]
            if call.get("result")
        ]

    def fill(self, megabytes: float) -> None:
        sessions = {agent: round(rate * megabytes) for agent, rate in _SHORT_SESSIONS_A_MEGABYTE.items()}
        size = self._add_opencode(sessions["opencode"]) + self._add_the_others(sessions)
        size += sum(self._add_claude(share * megabytes * 1e6) for share in _SHARES_OF_THE_LONG_SESSIONS)
        weights = [min(self._random.lognormvariate(0, 1.2), 10) for _ in range(sessions["claude-code"])]
        room, weight_left = megabytes * 1e6 - size, sum(weights)
        for weight in weights:
            room -= self._add_claude(room * weight / weight_left)
            weight_left -= weight

    def _id(self) -> str:
        return str(uuid.UUID(int=self._random.getrandbits(128)))

    def _as_new(self, recording: str) -> str:
        """Give a recording other ids, so that its calls are not taken for copies."""
        uuids = {old: self._id() for old in sorted(set(_UUID.findall(recording)))}
        number = next(self._numbers)
        text = _UUID.sub(lambda old: uuids[old[0]], recording)
        text = _PREFIXED_ID.sub(lambda old: f"{old[0]}x{number}", text)
        return _MILLISECONDS.sub(lambda old: str(int(old[0]) - number * 3_600_000), text)

    def _write(self, name: str, content: bytes) -> int:
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        modified = _NEWEST_SECONDS - self._random.randrange(90 * _DAY_SECONDS)
        os.utime(path, (modified, modified))
        return len(content)

    def _add_the_others(self, sessions: dict[str, int]) -> int:
        size = 0
        [codex] = _recorded("recorded/codex/home/**/*.jsonl")
        [gemini] = _recorded("recorded/gemini-cli/home/**/chats/*.jsonl")
        dsh = _recorded("dsh/sessions/*/*/session.v4.jsonl")
        for _ in range(sessions["codex"]):
            size += self._write(
                f".codex/sessions/2026/12/01/rollout-{self._id()}.jsonl", self._as_new(codex).encode()
            )
        for _ in range(sessions["gemini-cli"]):
            size += self._write(
                f".gemini/tmp/shop/chats/session-{self._id()}.jsonl", self._as_new(gemini).encode()
            )
        for _ in range(sessions["dsh"]):
            lines = self._as_new(self._random.choice(dsh)).encode().splitlines(keepends=True)
            # dsh writes a frame for each step.
            frames = (zstandard.compress(b"".join(lines[at : at + 4])) for at in range(0, len(lines), 4))
            size += self._write(
                f".dsh/sessions/--srv-shop--/{self._id()}/session.v4.jsonl.zstd", b"".join(frames)
            )
        return size

    def _add_opencode(self, sessions: int) -> int:
        [script] = _recorded("recorded/opencode/opencode.sql")
        rows = "".join(line for line in script.splitlines(keepends=True) if line.startswith("INSERT"))
        path = self._folder / ".local/share/opencode/opencode.db"
        path.parent.mkdir(parents=True)
        with closing(sqlite3.connect(path)) as database:
            database.executescript(script)
            database.executescript(f"BEGIN; {''.join(self._as_new(rows) for _ in range(sessions))} COMMIT;")
        return path.stat().st_size

    def _add_claude(self, wanted_bytes: float) -> int:
        session = self._id()
        name = f".claude/projects/-srv-shop-{self._random.randrange(12)}/{session}"
        lines: list[str] = []
        size = 0
        for line in self._claude_lines(session, name):
            lines.append(line)
            size += len(line)
            if size >= wanted_bytes and '"tool_result"' in line:
                break
        return self._write(f"{name}.jsonl", "".join(lines).encode())

    def _claude_lines(self, session: str, name: str) -> Iterator[str]:
        while True:
            recording = re.sub(r'(?<="sessionId":")[^"]+', session, self._as_new(self._claude))
            yield from recording.splitlines(keepends=True)
            for _ in range(40):
                number = next(self._numbers)
                for record in claude_records(
                    self._call(name), number, _NEWEST_SECONDS * 1000 + number * 1000
                ):
                    if record["type"] == "assistant" and number % 4 == 0:
                        record["message"]["content"].insert(0, self._reasoning())
                    yield json.dumps(record | {"sessionId": session}, separators=(",", ":")) + "\n"

    def _reasoning(self) -> dict[str, str]:
        signature = base64.b64encode(self._random.randbytes(1000)).decode()
        return {"type": "thinking", "thinking": "I will look at the tests first.", "signature": signature}

    def _call(self, session_name: str) -> Made:
        roll = self._random.random()
        if roll < 0.025:
            return self._screenshot()
        if roll < 0.03:
            return self._stored_result(session_name)
        if roll < 0.15:
            tests = range(self._random.randint(5, 300))
            output = "".join(f"tests/test_cart.py::test_{n} \x1b[32mPASSED\x1b[0m\n" for n in tests)
            return Made("Bash", {"command": "pytest -v --color=yes"}, output)
        if roll < 0.5:
            return self._calls.next()
        name, call = self._random.choice(self._results)
        result = call["result"]
        return Made(name, call["arguments"], result["content"], failed=bool(result.get("isError")))

    def _screenshot(self) -> Made:
        data = base64.b64encode(_ONE_PIXEL + self._random.randbytes(self._random.randint(50_000, 400_000)))
        image = [
            {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": data.decode()}}
        ]
        return Made("mcp__playwright__browser_take_screenshot", {}, image)

    def _stored_result(self, session_name: str) -> Made:
        name = f"{session_name}/tool-results/{self._id()}.txt"
        size = self._write(name, "\n".join(self._calls.code(1000)).encode())
        notice = f"Error: result ({size:,} characters) exceeds maximum. It was saved to /home/dev/{name}"
        return Made("mcp__files__read_file", {"path": "stock.py"}, notice)


if __name__ == "__main__":
    Home(Path(sys.argv[1])).fill(float(sys.argv[2]))
