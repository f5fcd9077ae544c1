"""Rows and sessions from what a program holds in memory."""

import logging
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from toolview.agents.langchain_messages import structured_content_of
from toolview.agents.messages.reader import MESSAGE_LIST
from toolview.api.session import Session
from toolview.cards.row import Row
from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.sessions.log import Log
from toolview.sessions.mcp_calls import mcp_call
from toolview.sessions.present import present


def from_mcp(
    tool: str, arguments: Mapping[str, Any] | str | None, result: Any, *, server: str | None = None
) -> Row:
    """Make the row of an MCP call. `result` is the SDK's `CallToolResult`, or the same as a dict."""
    fields = exact_json.loads(_as_json(result).decode())
    if not isinstance(fields, dict) or fields.keys().isdisjoint(
        ("content", "structuredContent", "structured_content")
    ):
        raise ToolviewError(f"a {type(result).__name__} with no `content` is not the result of an MCP tool")
    # A dict that was dumped from the SDK without aliases has Python's names.
    for python_name, name in _WIRE_NAMES.items():
        fields.setdefault(name, fields.get(python_name))
    text = arguments if isinstance(arguments, str) else _as_json(arguments or {}).decode()
    return present(mcp_call(tool, text, fields, server))


def from_messages(messages: Iterable[Any]) -> Session:
    """Make a session from the messages of OpenAI's or Anthropic's API, of LangChain, or of Pydantic AI."""
    listed = messages if isinstance(messages, str | Mapping) else list(messages)
    log = Log(MESSAGE_LIST.source_of(_as_json(listed), "the list of messages"))
    for problem in log.read_whole().problems:
        logging.getLogger("toolview").warning(problem)
    return Session(log)


_WIRE_NAMES = {"structured_content": "structuredContent", "is_error": "isError", "meta": "_meta"}


def _as_json(value: object) -> bytes:
    try:
        return msgspec.json.encode(value, enc_hook=_dumped)
    except (TypeError, UnicodeEncodeError) as error:
        raise ToolviewError(str(error)) from None


def _dumped(value: Any) -> object:
    if hasattr(value, "model_dump"):
        # LangChain lets a tool keep any object beside its result. The model never sees that.
        is_foreign = (
            hasattr(value, "artifact") and structured_content_of({"artifact": value.artifact}) is None
        )
        return value.model_dump(
            mode="json", by_alias=True, exclude_none=True, exclude={"artifact"} if is_foreign else None
        )
    if isinstance(value, exact_json.Number):
        return msgspec.Raw(exact_json.dumps(value))
    raise TypeError(f"a {type(value).__name__} is not a JSON value or an object of an SDK")
