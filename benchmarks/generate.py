"""Seeded calls of Claude Code with distinct contents, at about 5 KB a call."""

import json
import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

SESSION = "00000000-0000-4000-8000-000000000001"
_NOUNS = "order cart price stock tax total item user token batch queue cache report ledger invoice supplier"
_VERBS = "load save check parse merge round count build send find update render"

Record = dict[str, Any]


class Made(NamedTuple):
    name: str
    arguments: Record
    content: Any
    facts: Any = None
    """What Claude Code records beside the content. It repeats the content where this is None."""
    failed: bool = False


class Calls:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self._nouns, self._verbs = _NOUNS.split(), _VERBS.split()

    def next(self) -> Made:
        makers = (self._read, self._grep, self._edit, self._bash, self._records, self._failure)
        return self.random.choices(makers, (30, 12, 10, 20, 25, 3))[0]()

    def _name(self) -> str:
        return f"{self.random.choice(self._verbs)}_{self.random.choice(self._nouns)}"

    def _path(self) -> str:
        return f"/srv/shop/{self.random.choice(self._nouns)}/{self._name()}_{self.random.randrange(999)}.py"

    def code(self, lines: int) -> list[str]:
        def line(at: int) -> str:
            noun = self.random.choice(self._nouns)
            body = f'    {noun} = {self._name()}({noun}, {self.random.randrange(9999)}, "{self._name()}")'
            return body if at % 6 else f"def {self._name()}({noun}):"

        return [line(at) for at in range(lines)]

    def _read(self) -> Made:
        path, lines = self._path(), self.code(self.random.randint(25, 75))
        file = {
            "filePath": path,
            "content": "\n".join(lines),
            "numLines": len(lines),
            "startLine": 1,
            "totalLines": len(lines),
        }
        numbered = "\n".join(f"{number:>6}→{text}" for number, text in enumerate(lines, 1))
        return Made(
            "Read",
            {"file_path": path},
            numbered,
            {"type": "text", "file": file},
        )

    def _grep(self) -> Made:
        path, hits = self._path(), list(enumerate(self.code(self.random.randint(10, 40)), 1))
        plain = "\n".join(f"{path}:{number}:{line}" for number, line in hits)
        arguments = {"pattern": self._name(), "output_mode": "content"}
        return Made("Grep", arguments, plain, {"mode": "content", "content": plain})

    def _edit(self) -> Made:
        path, old, new = self._path(), self.code(6), self.code(9)
        arguments = {"file_path": path, "old_string": "\n".join(old), "new_string": "\n".join(new)}
        lines = [f"-{line}" for line in old] + [f"+{line}" for line in new]
        patch = [{"oldStart": 9, "oldLines": 6, "newStart": 9, "newLines": 9, "lines": lines}]
        return Made(
            "Edit",
            arguments,
            f"The file {path} has been updated.",
            {"filePath": path, "structuredPatch": patch},
        )

    def _bash(self) -> Made:
        tests = range(self.random.randint(20, 70))
        text = "".join(
            f"tests/test_{self._name()}.py::test_{self._name()} PASSED {self.random.random():.3f}s\n"
            for _ in tests
        )
        arguments = {"command": f"pytest -v -k {self._name()}", "description": "Run the tests"}
        return Made(
            "Bash",
            arguments,
            text,
            {"stdout": text, "stderr": "", "interrupted": False},
        )

    def _records(self) -> Made:
        numbers = [self.random.randrange(10**6) for _ in range(self.random.randint(8, 30))]
        rows = [
            {
                "id": n,
                "title": " ".join(self._name() for _ in range(3)),
                "open": n % 3 > 0,
                "url": f"https://tracker.example/{n}",
            }
            for n in numbers
        ]
        server, text = self.random.choice(["github", "linear", "postgres"]), json.dumps(rows)
        return Made(
            f"mcp__{server}__list_{self.random.choice(self._nouns[:4])}",
            {"label": self._name()},
            text,
        )

    def _failure(self) -> Made:
        return Made(
            "mcp__github__merge",
            {"number": self.random.randrange(999)},
            "Error: 403 rate limited",
            failed=True,
        )


def claude_records(made: Made, n: int, time: int) -> Iterator[Record]:
    def record(at: int, role: str, content: Any, **more: Any) -> Record:
        stamp = datetime.fromtimestamp((time + at * (n % 97)) / 1000, UTC).isoformat(timespec="milliseconds")
        model = (
            {"id": f"msg_{n}", "type": "message", "model": "claude-sonnet-4-5"} if role == "assistant" else {}
        )
        before = n * 3 + at - (2 if at == 1 and n % 50 else 1)
        return {
            "parentUuid": str(uuid.UUID(int=before)) if before >= 0 else None,
            "uuid": str(uuid.UUID(int=n * 3 + at)),
            "isSidechain": False,
            "userType": "external",
            "cwd": "/srv/shop",
            "sessionId": SESSION,
            "version": "2.1.0",
            "type": role,
            "timestamp": stamp.replace("+00:00", "Z"),
            "message": {"role": role, "content": content, **model},
            **more,
        }

    if n % 50 == 0:
        yield record(0, "user", f"Work through the backlog, part {n}.")
    use = {
        "type": "tool_use",
        "id": f"toolu_{n}",
        "name": made.name,
        "input": made.arguments,
    }
    yield record(1, "assistant", [use])
    answer = {
        "type": "tool_result",
        "tool_use_id": f"toolu_{n}",
        "content": made.content,
        "is_error": made.failed,
    }
    yield record(2, "user", [answer], toolUseResult=made.facts or made.content)


def append_calls(path: Path, numbers: range) -> None:
    calls = Calls(numbers.start)
    with path.open("a", encoding="utf-8") as log:
        for n in numbers:
            made = claude_records(calls.next(), n, 1_790_000_000_000 + n * 1000)
            log.write("".join(json.dumps(r, ensure_ascii=False, separators=(",", ":")) + "\n" for r in made))
