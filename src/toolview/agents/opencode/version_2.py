"""The messages of opencode 2, turned into the parts of opencode 1, so that one reader serves both."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.logs.records import decode, members


class _State(Struct, gc=False):
    status: str = ""
    input: Raw = Raw(b"{}")
    content: Raw = Raw(b"[]")
    metadata: Raw = Raw(b"{}")
    error: Any = None


class _Content(Struct, gc=False):
    type: str = ""
    id: str | None = None
    name: str | None = None
    text: Any = None
    state: _State | None = None
    time: Any = None


class _Message(Struct, gc=False):
    type: str = ""
    time: Any = None
    text: Any = None
    content: list[_Content] = field(default_factory=list)
    tokens: Any = None
    command: Any = None
    status: Any = None
    exit: Any = None
    output: Any = None
    shell_id: Any = field(default=None, name="shellID")


_MESSAGE = msgspec.json.Decoder(_Message)


def records_of(data: bytes | Raw, kind: str | None = None) -> list[dict[str, Any]]:
    """Give a record for each part of a message. The database has its `kind` in a column of its own."""
    message = decode(_MESSAGE, data)
    kind = kind or message.type
    info = {"role": "user" if kind == "user" else "assistant", "time": message.time}
    return [{"message": info, "part": part} for part in _parts(kind, message)]


def _parts(kind: str, message: _Message) -> Iterator[dict[str, Any]]:
    if kind in ("user", "synthetic"):
        yield {"type": "text", "text": message.text, "synthetic": kind == "synthetic"}
    elif kind == "shell":
        yield _users_command(message)
    elif kind == "idle":
        yield {"type": "step-start"}
    elif kind == "assistant" or message.content:
        # These two come first, so that a part keeps its index while its message grows.
        yield {"type": "step-start"}
        yield {"type": "step-finish", "tokens": message.tokens}
        for item in message.content:
            yield _tool(item, item.state) if item.state else {"type": item.type, "text": item.text}


def _tool(item: _Content, state: _State) -> dict[str, Any]:
    is_streaming, times = state.status == "streaming", members(item.time)
    converted = {
        "status": "pending" if is_streaming else state.status,
        "input": {} if is_streaming else state.input,
        "content": state.content,
        "metadata": state.metadata,
        "error": members(state.error).get("message"),
        "errorType": members(state.error).get("type"),
        "time": {"start": times.get("ran", times.get("created")), "end": times.get("completed")},
    }
    return {"type": "tool", "tool": item.name, "callID": item.id, "state": converted}


def _users_command(message: _Message) -> dict[str, Any]:
    """Give a command that the user typed as a call, which is how opencode 1 records it."""
    times, output = members(message.time), members(message.output)
    state: dict[str, Any] = {
        "status": "running",
        "input": {"command": message.command},
        "time": {"start": times.get("created"), "end": times.get("completed")},
    }
    if message.status != "running":
        facts = {"exit": message.exit, "truncated": output.get("truncated")}
        state |= {"status": "completed", "output": output.get("output"), "metadata": facts}
    return {"type": "tool", "tool": "shell", "callID": message.shell_id, "state": state}
