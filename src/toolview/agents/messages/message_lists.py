"""A list of messages, in whichever form each of them has."""

from collections.abc import Iterator
from typing import Any

from toolview.agents.langchain_messages import langchain_message
from toolview.agents.messages import chat_messages, frameworks, responses_items
from toolview.agents.messages.steps import Step
from toolview.logs.records import DamagedRecord, members

# Programs save their messages alone, or in an object such as a request's body.
_KEYS_OF_THE_LIST = ("messages", "history", "input")


def steps_of(saved: Any) -> Iterator[Step]:
    """Raises DamagedRecord for anything but a list of messages."""
    messages = next((saved[key] for key in _KEYS_OF_THE_LIST if key in members(saved)), saved)
    if not isinstance(messages, list):
        raise DamagedRecord("it is not a list")
    yield Step("start")
    approved = {
        members(message).get("approval_request_id") for message in messages if _is_an_mcp_call(message)
    }
    for number, message in enumerate(map(_as_a_message, messages), 1):
        if of_langchain := langchain_message(message):
            yield from frameworks.of_langchain(of_langchain)
        elif message.get("kind") in ("request", "response") and "parts" in message:
            yield from frameworks.of_pydantic_ai(message)
        elif "role" in message and message.get("type") != "additional_tools":
            yield from chat_messages.of_message(message)
        elif isinstance(message.get("type"), str):
            yield from responses_items.of_item(message, approved)
        # An item of the Responses API may only point to one that the service has kept.
        elif message.keys() - {"type"} != {"id"}:
            raise DamagedRecord(f"item {number} has no role, and is no item of the Responses API")


def _as_a_message(item: Any) -> dict[str, Any]:
    """LangChain also takes a pair of a role and its words."""
    is_a_pair = isinstance(item, list) and len(item) == 2 and isinstance(item[0], str)
    return {"role": item[0], "content": item[1]} if is_a_pair else members(item)


def _is_an_mcp_call(message: Any) -> bool:
    fields = members(message)
    return fields.get("type") == "mcp_call" and isinstance(fields.get("approval_request_id"), str)
