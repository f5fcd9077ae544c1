"""A Codex call's state and result, from its event and its output. Either may be missing."""

import re
from typing import Any

from msgspec import UNSET, structs

from toolview.agents.codex import generated_images, truncated_json
from toolview.agents.codex import shell_output as codex_output
from toolview.agents.codex.records import EVENT_TOOLS, Item
from toolview.core.model import Content, Result, State, Text
from toolview.core.wire_names import MCP_PREFIX
from toolview.logs import mcp_content
from toolview.logs.index import CallRef
from toolview.logs.records import integer, source_of, value_of

SHELLS = ("shell", "local_shell", "shell_command", "exec_command", "write_stdin")

_DENIED = re.compile(
    r"(?:exec command|patch) rejected|user (?:rejected|cancelled) MCP tool call|MCP tool call cancelled"
    r"|\w+ failed.{0,200}\bRejected\(|approval policy is "
)
# What Codex says in the place of any tool's answer, an MCP tool's too.
_NEVER_RAN = re.compile(
    r"(?:err: )?tool call (?:error|failed)|unsupported (?:custom tool )?call|failed to parse \w+ arg"
)
# How its own tools fail: "Script failed", "write_stdin failed: …", "unable to locate image"
_FAILED = re.compile(r"(?:[\w/]+ ){1,3}failed(?::|\n| for )|(?:failed|unable) to |execution error|invalid ")


def is_mcp(call: CallRef) -> bool:
    return call.label.server is not None or (call.name or "").startswith(MCP_PREFIX)


def is_a_denial(text: str) -> bool:
    return _DENIED.match(codex_output.without_wall_time(text)) is not None


def state_of_event(event: Item) -> State:
    result, failed = event.mcp_result()
    if event.status == "declined" or (failed and is_a_denial(str(result.get("content")))):
        return "denied"
    if failed or event.status == "failed" or event.success is False or integer(event.exit_code):
        return "error"
    return "ok"


def state_in_text(call: CallRef, text: str) -> State:
    """Tell a call's state from its output. Codex stores no error flag with an output."""
    ran = codex_output.from_text(text) if call.name in (*SHELLS, "apply_patch") else None
    words = codex_output.without_wall_time(text)
    if is_a_denial(words) or (ran and ran.output.endswith("rejected by user") and is_a_denial(ran.output)):
        return "denied"
    if words.startswith(("aborted by user", "Script terminated")) or (
        not ran and text.endswith("\naborted by user")
    ):
        return "stopped"
    if _NEVER_RAN.match(words) or (ran and ran.exit_code) or (not is_mcp(call) and _FAILED.match(text)):
        return "error"
    return "ok"


def content_of(output: Item) -> tuple[Content, ...]:
    if len(output.tools):
        return (Text(source_of(output.tools)),)
    return mcp_content.content_of(value_of(output.output))


def result_of(call: CallRef, event: Item | None, output: Item | None) -> Result | None:
    if event and event.mcp_label():
        return _mcp_result(event)
    if output and is_mcp(call):
        return Result(_mcp_content(content_of(output)))
    if event is None:
        return Result(content_of(output)) if output else None
    tool = EVENT_TOOLS.get(event.type)
    if tool in ("image_generation", "view_image") and output:
        return Result(content_of(output))
    if tool == "image_generation" or event.type == "image_generation_call":
        return generated_images.result_of(event)
    if tool == "view_image" or event.is_of_an_unknown_tool:
        content = mcp_content.content_of(value_of(event.result if len(event.result) else event.output))
        return Result(content, is_recorded=bool(content))
    facts: dict[str, Any] = {
        "exit_code": integer(event.exit_code),
        "output": event.printed(),
        "changes": value_of(event.changes),
        "results": value_of(event.results),
    }
    content = content_of(output) if output else mcp_content.content_of(facts["output"])
    return Result(content, {key: value for key, value in facts.items() if value not in (None, UNSET)})


def _mcp_result(event: Item) -> Result:
    result = mcp_content.call_tool_result(event.mcp_result()[0])
    if len(result.content) == 1 and isinstance(only := result.content[0], Text) and "truncated…" in only.text:
        return structs.replace(result, content=(Text(truncated_json.text_in(only.text)),))
    return result


def _mcp_content(content: tuple[Content, ...]) -> tuple[Content, ...]:
    """Remove Codex's heading, and unpack the blocks that older versions wrote as one JSON text."""
    if not content or not isinstance(content[0], Text):
        return content
    text = codex_output.without_warning(codex_output.without_wall_time(content[0].text))
    return (*mcp_content.unpacked(text), *content[1:]) if text else content[1:]
