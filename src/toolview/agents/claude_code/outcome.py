"""How a call ended, by its result's record."""

import re

from toolview.agents.claude_code.records import Block, Record
from toolview.agents.claude_code.result_content import unwrapped
from toolview.core.model import Content, State
from toolview.logs import mcp_content
from toolview.logs.records import exact_members, integer, members, string, value_of

INTERRUPTED = "[Request interrupted by user"

_DENIED = re.compile(
    r"The user doesn't want to (?:proceed with this tool use|take this action)"
    r"|Claude requested permissions to "
    r"|This command requires approval|Permission to use (?:[A-Z]\w+|mcp__\S+) (?:with .* )?has been denied"
)
_STOPPED = (
    INTERRUPTED,
    "Permission prompt was aborted",
    "Interrupted by user",
    "Sibling tool call errored",
    "Cancelled: parallel tool call",
)
_AGENT_ID = re.compile(r"^agentId: (\w+)", re.MULTILINE)
_TIMED_TOOLS = ("Agent", "Task", "Glob", "WebFetch")


def content_of(block: Block) -> tuple[Content, ...]:
    return tuple(map(unwrapped, mcp_content.content_of(value_of(block.content))))


def state_of(record: Record, block: Block) -> State:
    if block.is_error:
        return _state_of_failure(record, mcp_content.text_of(content_of(block)))
    if block.type != "tool_result":
        # The API's own tools fail with content of a type such as `web_search_tool_result_error`.
        return "error" if str(members(value_of(block.content)).get("type")).endswith("_error") else "ok"
    # Bash's `interrupted` is among its last fields, after the bulk of the output.
    ending = memoryview(record.tool_use_result)[-200:].tobytes().replace(b" ", b"")
    return "stopped" if b',"interrupted":true' in ending else "ok"


def _state_of_failure(record: Record, text: str) -> State:
    # An interruption has the words and the denial kind of a rejection.
    if str(record.tool_call_ended).startswith("stopped"):
        return "stopped"
    was_rejected = value_of(record.tool_use_result) == "User rejected tool use"
    if record.tool_denial_kind or was_rejected or _DENIED.match(text):
        return "denied"
    return "stopped" if text.startswith(_STOPPED) or f"\n{INTERRUPTED}" in text[:200] else "error"


def recorded_duration(name: str | None, record: Record) -> int | None:
    facts = members(value_of(record.tool_use_result)) if name in _TIMED_TOOLS else {}
    return integer(facts.get("totalDurationMs", facts.get("durationMs")))


def subagent_id(record: Record, block: Block) -> str | None:
    named = _AGENT_ID.search(mcp_content.text_of(content_of(block)))
    return string(exact_members(record.tool_use_result).get("agentId")) or (named and named[1])
