"""Messages with a role, as OpenAI's Chat API and Anthropic's API have them."""

from collections.abc import Iterator
from typing import Any

from toolview.agents.messages.steps import Step, call_step, exit_code_in, result_step
from toolview.core import exact_json
from toolview.core.model import Role
from toolview.core.record_keys import normalize_key
from toolview.logs.records import items, members, string

_SPEAKERS: dict[str, Role] = {
    "user": "user",
    "human": "user",
    "assistant": "assistant",
    "model": "assistant",
    "ai": "assistant",
}
_NAMES_OF_CALLS = ("tooluse", "toolcall", "toolresult", "functioncall", "functionresponse")


def of_message(message: dict[str, Any]) -> Iterator[Step]:
    role = str(message["role"]).lower()
    if role in ("tool", "function", "ipython"):
        yield from _results(message, role)
        return
    if reasoning := string(message.get("reasoning_content")):
        yield Step("reasoning", reasoning)
    yield from of_content(message.get("content") or message.get("refusal"), _SPEAKERS.get(role))
    yield from (Step("unread") for part in items(message.get("parts")) if _is_a_foreign_call(members(part)))
    calls = list(items(message.get("tool_calls")))
    if older_call := members(message.get("function_call")):
        calls.append({"id": older_call.get("name"), "function": older_call})
    yield from (_call(members(asked)) for asked in calls)


def of_content(content: Any, speaker: Role | None) -> Iterator[Step]:
    """With no `speaker`, as for the system's instructions, only calls and results are taken."""
    for block in items(content) if isinstance(content, list) else [content]:
        fields = {"type": "text", "text": block} if isinstance(block, str) else members(block)
        kind = str(fields.get("type"))
        if kind in ("thinking", "reasoning"):
            yield Step("reasoning", string(fields.get("thinking", fields.get("reasoning"))) or "")
        elif kind.endswith("tool_use"):
            yield _tool_use(fields)
        elif kind.endswith("tool_result"):
            yield _tool_result(fields)
        elif kind == "mcp_tool_listing":
            yield from offers(fields.get("tools"), string(fields.get("mcp_server_name")))
        elif speaker and (text := string(fields.get("text", fields.get("refusal")))):
            yield Step(speaker, text)
        elif _is_a_foreign_call(fields):
            yield Step("unread")


def _is_a_foreign_call(block: dict[str, Any]) -> bool:
    """Say whether a block is a call or a result of an API that is not read, such as Bedrock's or Gemini's."""
    names = map(normalize_key, [*block, str(block.get("type"))])
    return any(name.startswith(_NAMES_OF_CALLS) for name in names)


def offers(tools: Any, server: str | None) -> Iterator[Step]:
    for tool in map(members, items(tools)):
        if name := string(tool.get("name")):
            yield Step("offer", exact_json.dumps(tool), name=name, server=server)


def _results(message: dict[str, Any], role: str) -> Iterator[Step]:
    name = string(message.get("name", message.get("tool_name")))
    call_id = message.get("tool_call_id", name if role == "function" else None)
    has_failed = message.get("status") == "error" or message.get("is_error") is True
    for each in items(message.get("tool_call_ids")) or [call_id]:
        yield result_step(each, message.get("content"), has_failed=has_failed, name=name)


def _call(asked: dict[str, Any]) -> Step:
    if custom := members(asked.get("custom")):
        return call_step(asked.get("id"), string(custom.get("name")), {"input": custom.get("input")})
    function = members(asked.get("function")) or asked
    return call_step(
        asked.get("id"), string(function.get("name")), function.get("arguments", function.get("args"))
    )


def _tool_use(block: dict[str, Any]) -> Step:
    given = block.get("input")
    return call_step(
        block.get("id"),
        string(block.get("name")),
        {"input": given} if isinstance(given, str) else given,
        server=string(block.get("server_name")),
        parent=string(members(block.get("caller")).get("tool_id")),
    )


def _tool_result(block: dict[str, Any]) -> Step:
    content = block.get("content")
    fields = members(content)
    is_an_error = str(fields.get("type")).endswith("_error")
    has_failed = block.get("is_error") is True or block.get("status") == "failed" or is_an_error
    exit_code = exit_code_in(fields.get("return_code"))
    if fields.get("type") == "web_fetch_result":
        content = [{"type": "resource_link", "uri": fields.get("url")}, fields.get("content")]
    return result_step(block.get("tool_use_id"), content, has_failed=has_failed, exit_code=exit_code)
