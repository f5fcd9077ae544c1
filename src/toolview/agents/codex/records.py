"""The fields of Codex's records that toolview reads."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from toolview.core import exact_json
from toolview.core.model import Text, Tokens
from toolview.core.wire_names import Label
from toolview.logs import mcp_content
from toolview.logs.records import (
    NOTHING,
    arguments_text,
    count,
    exact_members,
    integer,
    items,
    members,
    source_of,
    string,
    value_of,
)

EVENT_TOOLS = {
    "exec_command_end": "exec_command",
    "CommandExecution": "exec_command",
    "patch_apply_end": "apply_patch",
    "FileChange": "apply_patch",
    "web_search_end": "web_search",
    "WebSearch": "web_search",
    "image_generation_end": "image_generation",
    "ImageGeneration": "image_generation",
    "ImageView": "view_image",
    "mcp_tool_call_end": None,
    "McpToolCall": None,
}
_KNOWN_CALLS = ("web_search_call", "image_generation_call", "mcp_tool_call")


class Item(Struct, gc=False):
    """A response item or an event. In the oldest files, the record is the item itself."""

    type: str = ""
    id: str | None = None
    call_id: str | None = None
    turn_id: str | None = None
    timestamp: str | None = None
    payload: "Item | None" = None
    item: "Item | None" = None
    role: str | None = None
    content: Raw = NOTHING
    name: str | None = None
    namespace: str | None = None
    arguments: Raw = NOTHING
    input: Raw = NOTHING
    action: Raw = NOTHING
    output: Raw = NOTHING
    tools: Raw = NOTHING
    status: Any = None
    success: Any = None
    exit_code: Any = None
    duration: Any = None
    command: Any = None
    aggregated_output: Raw = NOTHING
    stdout: Raw = NOTHING
    stderr: Raw = NOTHING
    changes: Raw = NOTHING
    query: Any = None
    results: Raw = NOTHING
    invocation: Raw = NOTHING
    server: Any = None
    tool: Any = None
    result: Raw = NOTHING
    error: Any = None
    cwd: Any = None
    source: Any = None
    forked_from_id: str | None = None
    parent_thread_id: str | None = None
    subagent_history_start_ordinal: int | None = None
    ordinal: int | None = None
    started_at_ms: Any = None
    completed_at_ms: Any = None
    metadata: Any = None
    summary: Any = None
    info: Any = None
    author: str | None = None
    agent_path: Any = None
    thread_id: str | None = None
    usage: Any = None
    text: Raw = NOTHING
    todos: Any = msgspec.field(default=None, name="items")
    prompt: Any = None
    agents_states: Any = None
    agent_thread_id: Any = None
    receiver_thread_ids: Any = None
    event_id: Any = None
    kind: Any = None
    path: Any = None
    revised_prompt: Any = None
    saved_path: Any = None
    extension_prompt: Any = msgspec.field(default=None, name="revisedPrompt")
    extension_path: Any = msgspec.field(default=None, name="savedPath")

    def unwrapped(self) -> "Item":
        payload = self.payload or self
        inner = payload.item if payload.type == "item_completed" and payload.item else payload
        # Newer versions report a search as one kind of extension.
        if inner.type == "Extension" and inner.query:
            return msgspec.structs.replace(inner, type="WebSearch")
        if inner.type == "Extension" and str(inner.kind).startswith("image_gen"):
            return msgspec.structs.replace(
                inner,
                type="ImageGeneration",
                revised_prompt=inner.extension_prompt,
                saved_path=inner.extension_path,
            )
        return inner

    @property
    def is_of_an_unknown_tool(self) -> bool:
        """Whether it is a call that the API ran itself, and of a kind that has no reading of its own."""
        return self.type.endswith("_call") and self.type not in _KNOWN_CALLS

    def mcp_label(self) -> Label | None:
        invoked = exact_members(self.invocation)
        server, tool = string(invoked.get("server", self.server)), string(invoked.get("tool", self.tool))
        return Label(server, tool) if server and tool else None

    def mcp_result(self) -> tuple[dict[str, Any], bool]:
        """Give the `CallToolResult`, and whether the call failed."""
        outcome = exact_members(self.result)
        if (error := outcome.get("Err", members(self.error).get("message"))) is not None:
            return {"content": error}, True
        result = members(outcome.get("Ok", outcome))
        # The stream spells it as Rust does.
        if "structured_content" in result:
            result["structuredContent"] = result["structured_content"]
        return result, result.get("isError") is True

    def printed(self) -> str | None:
        """Give what a command wrote. None if the event has none of it."""
        streams = (string(value_of(stream)) for stream in (self.stdout, self.stderr))
        return string(value_of(self.aggregated_output)) or "".join(filter(None, streams)) or None

    def duration_ms(self) -> int | None:
        seconds, nanos = (integer(members(self.duration).get(key)) for key in ("secs", "nanos"))
        if seconds is None or not 0 <= seconds < 10**9:
            return None
        return seconds * 1000 + (nanos or 0) % 10**9 // 10**6

    def texts(self) -> list[str]:
        return [
            block.text for block in mcp_content.content_of(value_of(self.content)) if isinstance(block, Text)
        ]

    def reasoning(self) -> str:
        summary = [string(members(part).get("text")) for part in items(self.summary)]
        return "\n\n".join(filter(None, summary)) or "\n\n".join(self.texts())

    def arguments_text(self) -> str:
        """Give the arguments as JSON text.

        Free text, such as a patch or a script, becomes the argument `input`.
        """
        if len(self.input):
            return f'{{"input":{source_of(self.input)}}}'
        if len(self.invocation):
            return exact_json.dumps(exact_members(self.invocation).get("arguments") or {})
        if isinstance(self.command, list | str):
            return exact_json.dumps({"command": self.command})
        if self.query and not members(value_of(self.action)).get("url"):
            return exact_json.dumps({"query": self.query})
        if self.revised_prompt:
            return exact_json.dumps({"revised_prompt": self.revised_prompt})
        if self.type == "ImageView":
            return exact_json.dumps({"path": self.path})
        return arguments_text(self.arguments) or source_of(self.action) or "{}"


def tokens_of(usage: Any) -> Tokens:
    return Tokens(*(count(usage, key) for key in ("input_tokens", "cached_input_tokens", "output_tokens")))


ITEM = msgspec.json.Decoder(Item)
