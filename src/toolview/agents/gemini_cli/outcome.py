"""A finished call's state and content, from what the model was told."""

import re
from typing import Any

from toolview.agents.gemini_cli import shell_output
from toolview.agents.gemini_cli.records import ToolCall
from toolview.agents.gemini_cli.truncation import unwrapped
from toolview.core import exact_json
from toolview.core.exit_status import NO_STATUS, ExitStatus
from toolview.core.model import Content, Media, State, Text
from toolview.logs import mcp_content
from toolview.logs.records import items, members, string, value_of

SUBAGENT_ENDING = re.compile(r".{1,200} finished\.\nTermination Reason: (\w+)\nResult:\n")

_DENIED = re.compile(
    r"Tool execution (?:for .{0,200})?(?:denied|requires user confirmation)"
    r"|\[Operation Cancelled\].{0,30}User (?:(?:denied|requires user confirmation)"
    r"|did not allow)"
)
_MCP_ERROR = re.compile(r"MCP tool '.{1,200}' reported tool error for function call: ")
_RESPONSE = '} with response: [{"functionResponse"'


def content_of(call: ToolCall) -> tuple[Content, ...]:
    content: list[Content] = []
    for part in _own_parts(call):
        if text := string(part.get("text")):
            content.append(Text(text))
        answer = members(part.get("functionResponse"))
        response = members(answer.get("response"))
        if (error := string(response.get("error"))) is not None:
            content += cause_of(error)
        elif output := response.get("output"):
            content += unwrapped(output if isinstance(output, str) else exact_json.dumps(output))
        for holder in [part, *items(answer.get("parts"))]:
            data = members(members(holder).get("inlineData"))
            if media_type := string(data.get("mimeType")):
                content.append(Media(media_type, string(data.get("data"))))
    return tuple(content)


def _own_parts(call: ToolCall) -> list[dict[str, Any]]:
    """Give the parts of a call's result. A history has those of all calls that ran together in each."""
    result = value_of(call.result)
    given = result if isinstance(result, list) else [result]
    parts = [{"text": part} if isinstance(part, str) else members(part) for part in given]
    own: list[dict[str, Any]] = []
    owner = None
    for part in parts:
        owner = members(part.get("functionResponse")).get("id", owner)
        if owner == call.id:
            own.append(part)
    return own or parts


def cause_of(error: str) -> tuple[Content, ...]:
    """Take an MCP server's own words out of the report of its failure."""
    start = error.rfind(_RESPONSE) if _MCP_ERROR.match(error) else -1
    parts = items(value_of(error[error.index("[", start) :].encode())) if start >= 0 else []
    response = members(members(members(parts[0]).get("functionResponse")).get("response")) if parts else {}
    result = members(response.get("error", response))
    return mcp_content.content_of(result.get("content") or result.get("message")) or (Text(error),)


def state_of(status: object, text: str) -> State:
    if status == "success" and (early := shell_output.ENDED_EARLY.match(text)):
        return "stopped" if "by user" in early["cause"] else "error"
    if status == "success":
        ending = SUBAGENT_ENDING.match(text)
        return "ok" if ending is None or ending[1] == "GOAL" else "error"
    if _DENIED.match(text):
        return "denied"
    return "stopped" if status == "cancelled" or text.startswith("[Operation Cancelled]") else "error"


def exit_status(name: str | None, text: str, shown: object) -> ExitStatus:
    if name != "run_shell_command":
        return NO_STATUS
    card = shell_output.from_text("", text.removesuffix("\n</untrusted_context>"), string(shown))
    return card.exit_status if card else NO_STATUS
