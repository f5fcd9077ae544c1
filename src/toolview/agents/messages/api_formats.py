"""The messages of three APIs as one kind of step: some words, a call, or a result."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec import Struct

from toolview.core import exact_json
from toolview.core.model import Role
from toolview.logs.records import DamagedRecord, items, members, string


class Step(Struct, omit_defaults=True):
    """`content` is JSON text: a call's arguments, or a result's content. For words it is the words."""

    step: Literal["start", "call", "result"] | Role
    content: str = ""
    id: str = ""
    name: str | None = None
    server: str | None = None
    has_failed: bool = False


def steps_of(messages: Any) -> Iterator[Step]:
    """Raises DamagedRecord for anything but a list of messages."""
    messages = messages.get("messages") if isinstance(messages, dict) else messages
    if not isinstance(messages, list):
        raise DamagedRecord("it is not a list")
    yield Step("start")
    for number, message in enumerate(map(members, messages), 1):
        if "role" in message:
            yield from _message(message)
        elif _is_an_item(message):
            yield from _block(message, "assistant")
        else:
            raise DamagedRecord(f"item {number} has no role, and is no item of the Responses API")


def _is_an_item(message: dict[str, Any]) -> bool:
    return isinstance(message.get("type"), str) and message["type"] not in ("human", "ai", "tool", "system")


def _message(message: dict[str, Any]) -> Iterator[Step]:
    content = message.get("content")
    if message["role"] in ("tool", "function"):
        call_id = str(message.get("tool_call_id", message.get("name")))
        yield Step("result", exact_json.dumps(content), call_id, has_failed=message.get("status") == "error")
        return
    if message["role"] not in ("user", "assistant"):
        return
    if reasoning := string(message.get("reasoning_content")):
        yield Step("reasoning", reasoning)
    for block in [{"type": "text", "text": content}] if isinstance(content, str) else items(content):
        yield from _block(members(block), message["role"])
    calls = list(items(message.get("tool_calls")))
    if older_call := members(message.get("function_call")):
        calls.append({"id": older_call.get("name"), "function": older_call})
    for asked in map(members, calls):
        yield _call(members(asked.get("function", asked.get("custom"))), str(asked.get("id")))


def _block(block: dict[str, Any], role: Role) -> Iterator[Step]:
    """Read a block of a message's content, or an item of the Responses API."""
    kind = str(block.get("type"))
    if kind in ("thinking", "reasoning"):
        summary = [string(members(part).get("text")) for part in items(block.get("summary"))]
        yield Step("reasoning", "\n\n".join(filter(None, [string(block.get("thinking")), *summary])))
    elif kind.endswith(("tool_result", "_output")):
        content = block.get("content", block.get("output"))
        call_id = str(block.get("tool_use_id", block.get("call_id")))
        is_an_error = str(members(content).get("type")).endswith("_error")
        has_failed = block.get("is_error") is True or block.get("status") == "failed" or is_an_error
        yield Step("result", exact_json.dumps(content), call_id, has_failed=has_failed)
    elif kind.endswith(("tool_use", "_call")):
        yield from _asked(block, kind)
    elif text := string(block.get("text", block.get("refusal"))):
        yield Step(role, text)


def _asked(block: dict[str, Any], kind: str) -> Iterator[Step]:
    call = _call({"name": kind.removesuffix("_call")} | block, str(block.get("call_id") or block.get("id")))
    yield call
    # A tool that the API runs itself has its result in the same item.
    if (
        kind.endswith("_call")
        and not block.get("call_id")
        and block.get("status") in (None, "completed", "failed")
    ):
        answer = next(filter(None, map(block.get, ("error", "output", "results", "outputs"))), None)
        has_failed = bool(block.get("error")) or block.get("status") == "failed"
        content = answer
        if not isinstance(answer, str | None):
            content = members(answer).get("content") or exact_json.dumps(answer)
        yield Step("result", exact_json.dumps(content), call.id, has_failed=has_failed)


def _call(asked: dict[str, Any], call_id: str) -> Step:
    named = {key: asked[key] for key in ("code", "queries") if key in asked}
    arguments = next(
        (asked[key] for key in ("arguments", "input", "action", "operation") if key in asked), named
    )
    if "arguments" not in asked and isinstance(arguments, str):
        arguments = {"input": arguments}
    text = arguments if isinstance(arguments, str) else exact_json.dumps(arguments)
    return Step(
        "call",
        text,
        call_id,
        string(asked.get("name")),
        string(asked.get("server_label", asked.get("server_name"))),
    )
