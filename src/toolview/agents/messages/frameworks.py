"""The messages of LangChain and of Pydantic AI."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from toolview.agents.langchain_messages import structured_content_of
from toolview.agents.messages.chat_messages import of_content
from toolview.agents.messages.responses_items import of_item
from toolview.agents.messages.steps import Step, as_text, call_step, result_step
from toolview.core import exact_json
from toolview.core.model import State
from toolview.logs.records import items, members, string

_STATE_BY_OUTCOME: dict[object, State] = {
    "failed": "error",
    "retried": "error",
    "denied": "denied",
    "interrupted": "stopped",
    "skipped": "stopped",
}
# URL-safe base64, which Pydantic writes, as plain base64.
_PLAIN_BASE64 = str.maketrans("-_", "+/")


def of_langchain(message: dict[str, Any]) -> Iterator[Step]:
    if message["type"] == "tool":
        structured = structured_content_of(message)
        yield result_step(
            message.get("tool_call_id"),
            message["content"],
            has_failed=message.get("status") == "error",
            name=string(message.get("name")),
            structured="" if structured is None else exact_json.dumps(structured),
        )
    elif message["type"] == "human":
        yield from of_content(message["content"], "user")
    elif message["type"] == "ai":
        calls = [
            members(call) for key in ("tool_calls", "invalid_tool_calls") for call in items(message.get(key))
        ]
        if older_call := members(members(message.get("additional_kwargs")).get("function_call")):
            calls = calls or [{"name": older_call.get("name"), "args": older_call.get("arguments")}]
        # A provider's own blocks may repeat the calls.
        ids = {str(call.get("id")) for call in calls}
        blocks = message["content"] if isinstance(message["content"], list) else [message["content"]]
        said = chain.from_iterable(map(_of_langchain_block, blocks))
        yield from (step for step in said if step.step != "call" or step.id not in ids)
        yield from (call_step(call.get("id"), string(call.get("name")), call.get("args")) for call in calls)


def _of_langchain_block(block: Any) -> Iterator[Step]:
    """A block is in LangChain's own form, or as OpenAI's or Anthropic's API gave it."""
    fields = members(block)
    kind = str(fields.get("type"))
    if kind in ("tool_call", "server_tool_call"):
        yield call_step(fields.get("id"), string(fields.get("name")), fields.get("args"))
    elif kind == "server_tool_result":
        has_failed = fields.get("status") == "error"
        yield result_step(fields.get("tool_call_id"), _blocks_of(fields.get("output")), has_failed=has_failed)
    elif kind.endswith(("_call", "_output")) or kind.startswith(("mcp_list", "mcp_approval")):
        yield from of_item(fields, approved=())
    else:
        yield from of_content([block], "assistant")


def of_pydantic_ai(message: dict[str, Any]) -> Iterator[Step]:
    for part in map(members, items(message["parts"])):
        kind, content = str(part.get("part_kind")), part.get("content")
        call_id, name = part.get("tool_call_id"), string(part.get("tool_name"))
        if kind == "user-prompt":
            pieces = content if isinstance(content, list) else [content]
            words = [string(piece) or string(members(piece).get("content")) for piece in pieces]
            yield Step("user", "\n".join(filter(None, words)))
        elif kind in ("text", "thinking"):
            yield Step("assistant" if kind == "text" else "reasoning", string(content) or "")
        elif kind.endswith("tool-call"):
            yield call_step(call_id, name, part.get("args"))
        elif kind.endswith("tool-return"):
            state = _STATE_BY_OUTCOME.get(string(part.get("outcome")), "ok")
            yield result_step(call_id, _blocks_of(content), name=name, state=state)
        elif kind == "retry-prompt" and name:
            yield result_step(call_id, as_text(content), has_failed=True, name=name)


def _blocks_of(returned: Any) -> Any:
    """A tool may return any value, and files among its items."""
    pieces = returned if isinstance(returned, list) else [returned]
    if not any(map(_is_a_file, pieces)):
        return None if returned is None else as_text(returned)
    return [_file_block(piece) if _is_a_file(piece) else as_text(piece) for piece in pieces]


def _is_a_file(value: Any) -> bool:
    fields = members(value)
    return fields.get("kind") == "binary" and isinstance(fields.get("data"), str)


def _file_block(file: dict[str, Any]) -> dict[str, Any]:
    return {"mimeType": file.get("media_type"), "data": file["data"].translate(_PLAIN_BASE64)}
