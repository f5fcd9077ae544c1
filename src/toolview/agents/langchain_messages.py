"""LangChain's messages, which both message lists and traces hold, in each of their serialized forms."""

from typing import Any

from toolview.logs.records import items, members, string

_KINDS = {
    "human": "human",
    "HumanMessage": "human",
    "HumanMessageChunk": "human",
    "ai": "ai",
    "AIMessage": "ai",
    "AIMessageChunk": "ai",
    "tool": "tool",
    "ToolMessage": "tool",
    "ToolMessageChunk": "tool",
    "function": "tool",
    "FunctionMessage": "tool",
    "system": "system",
    "SystemMessage": "system",
    "remove": "system",
}


def langchain_message(value: Any) -> dict[str, Any] | None:
    """Give a message's fields, with a `type` of "human", "ai", "tool" or "system". None if it is none."""
    fields = members(value)
    if "lc" in fields:
        # From `dumpd`, where the last item of `id` names the class.
        kind, fields = string(next(reversed(items(fields.get("id"))), None)), members(fields.get("kwargs"))
    else:
        # From `message_to_dict`, or from `model_dump`.
        kind, fields = string(fields.get("type")), members(fields.get("data")) or fields
    if kind not in _KINDS or "content" not in fields or "role" in fields:
        return None
    return fields | {"type": _KINDS[kind]}


def structured_content_of(message: dict[str, Any]) -> Any:
    """Give the `structuredContent` that LangChain's MCP adapter keeps beside a tool's message, or None."""
    return members(message.get("artifact")).get("structured_content")
