"""One call can appear as a request, an event and an output. They merge by id."""

import re
from typing import Any

from msgspec import UNSET

from toolview.agents.codex import output as codex_output
from toolview.agents.codex.items import EVENT_TOOLS, ITEM, Item
from toolview.core import names
from toolview.core.model import Content, Result, State, Text
from toolview.core.names import NameRule
from toolview.logs import mcp
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.records import (
    DamagedRecord,
    decode,
    epoch_ms,
    exact_members,
    integer,
    items,
    members,
    source_of,
    string,
    value_of,
)
from toolview.logs.source import Place

_WRAPPERS = ("session_meta", "response_item", "event_msg", "turn_context")
_REQUESTS = {
    "function_call": None,
    "custom_tool_call": None,
    "local_shell_call": "local_shell",
    "tool_search_call": "tool_search",
}
_OUTPUTS = ("function_call_output", "custom_tool_call_output", "tool_search_output")
_TURN_BOUNDARIES = ("task_started", "task_complete", "turn_aborted")
_INJECTED = re.compile(r"\s*(?:</?[a-z]+(?:_[a-z]+)+>|</?image\b|# AGENTS\.md instructions)")
_CWD = re.compile(r"<environment_context>\s*<cwd>(.*)</cwd>")
_DENIED = ("exec command rejected by user", "patch rejected by user", "user rejected MCP tool call")
_FAILED = ("Script failed", "failed to parse function arguments", "apply_patch verification failed")
_OWN_TOOLS = ("spawn_agent", "wait_agent", "close_agent", "send_input", "update_plan", "exec", "exec_command")
_SHELLS = ("shell", "local_shell", "shell_command", "exec_command", "write_stdin", "apply_patch")


class CodexReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._copying_parent = False

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        if "type" not in record:
            return "record_type" in record or {"id", "timestamp", "instructions"} <= record.keys()
        is_bare_call = record["type"] == "function_call" and "call_id" in record
        return is_bare_call or (record["type"] in _WRAPPERS and "payload" in record)

    def read(self, line: bytes, place: Place) -> None:
        try:
            record = decode(ITEM, line)
        except DamagedRecord:
            if self.type_of(line) in ("session_meta", "response_item", "function_call", *_OUTPUTS):
                raise
            return
        item, time = record.unwrapped(), epoch_ms(record.timestamp)
        if item.type in _REQUESTS:
            self._request(item, time, place)
        elif item.type in _OUTPUTS:
            self._output(item, time, place)
        elif item.type in EVENT_TOOLS:
            self._event(item, time, place)
        elif item.type == "web_search_call":
            self._web_search(item, place)
        elif item.type == "message":
            self._message(item, place)
        elif item.type in _TURN_BOUNDARIES:
            self._turn_boundary(item)
        elif record.type in ("session_meta", "") and item.id and self.index.info.id is None:
            self._describe(item)

    def load_arguments(self, call: CallRef) -> str:
        request = self._item(call.request or call.event)
        return request.arguments_text() if request else ""

    def load_result(self, call: CallRef) -> Result | None:
        output, event = self._item(call.response), self._item(call.event)
        if event and event.mcp_label():
            return mcp.call_tool_result(event.mcp_result()[0])
        if output and (call.label.server or (call.name or "").startswith(names.MCP_PREFIX)):
            return Result(_mcp_content(_content(output)))
        if event is None:
            return Result(_content(output)) if output else None
        facts: dict[str, Any] = {"exit_code": integer(event.exit_code), "output": event.printed()}
        facts |= {"changes": value_of(event.changes), "results": value_of(event.results)}
        content = _content(output) if output else mcp.content_of(facts["output"])
        return Result(content, {key: value for key, value in facts.items() if value not in (None, UNSET)})

    def load_message(self, message: MessageRef) -> str:
        item = self._item(message.place)
        return "\n\n".join(_own_words(item)) if item else ""

    def _item(self, place: Place | None) -> Item | None:
        return decode(ITEM, self.fetch(place)).unwrapped() if place else None

    def _describe(self, meta: Item) -> None:
        spawn = members(members(members(meta.source).get("subagent")).get("thread_spawn"))
        self.index.describe(id=meta.id, cwd=string(meta.cwd), parent=string(spawn.get("parent_thread_id")))
        self._copying_parent = meta.forked_from_id is not None

    def _turn_boundary(self, event: Item) -> None:
        """End the turn, and notice where a fork's copy of its parent ends.

        Ids are UUIDv7, which sort by time: a fork's own first turn is the first one newer than itself.
        """
        self.index.end_turn()
        turn, session = event.turn_id or "", self.index.info.id or ""
        if self._copying_parent and turn[14:15] == session[14:15] == "7" and turn > session:
            self._copying_parent = False
            self.index.mark_inherited()

    def _message(self, item: Item, place: Place) -> None:
        if self.index.info.cwd is None and (named := _CWD.search("".join(_texts(item)))):
            self.index.describe(cwd=named[1])
        if item.role == "assistant" and _own_words(item):
            self.index.add(MessageRef("assistant", place))
        elif item.role == "user" and _own_words(item):
            self.index.end_turn()
            self.index.add(MessageRef("user", place))

    def _call(self, item: Item, parent: str | None = None) -> CallRef:
        if (call_id := item.call_id or item.id) is None:
            raise DamagedRecord("a call has no id")
        return self.index.call(call_id, parent)

    def _request(self, item: Item, time: int | None, place: Place) -> None:
        call = self._call(item)
        if call.request is not None:
            return
        name, label = self._wire_name(item)
        call.name, call.started_ms, call.request = name, time, place
        call.label = call.label if call.label.server else label

    def _wire_name(self, request: Item) -> tuple[str | None, names.Label]:
        name, namespace = request.name or _REQUESTS[request.type], request.namespace or ""
        is_mcp = namespace.startswith(names.MCP_PREFIX) or (namespace and name not in _OWN_TOOLS)
        if name and is_mcp:
            prefix = namespace.removesuffix("__")
            return f"{prefix}__{name}", names.Label(prefix.removeprefix(names.MCP_PREFIX), name)
        # Old versions wrote `server__tool`, with no prefix.
        label = self.label(name and names.MCP_PREFIX + name.removeprefix(names.MCP_PREFIX))
        return name, label if label.server else names.Label(None, name)

    def _output(self, item: Item, time: int | None, place: Place) -> None:
        call = self._call(item)
        if call.response is not None:
            return
        call.response = place
        text = mcp.text_of(_content(item))
        if call.name == "spawn_agent":
            call.child_session = string(exact_members(text.encode()).get("agent_id"))
        if call.event is None:
            self.index.finish(call, _state_in_text(call, text), time)
        else:
            self.index.finish(call, call.state)

    def _event(self, event: Item, time: int | None, place: Place) -> None:
        """Finish the call of an event. With no request, it is a call that a script made."""
        scripts = [call.id for call in self.index.running.values() if call.name == "exec"]
        call, label = self._call(event, scripts[-1] if scripts else None), event.mcp_label()
        call.name = call.name or (
            f"{names.MCP_PREFIX}{label.server}__{label.tool}" if label else EVENT_TOOLS[event.type]
        )
        call.label = label or self.label(call.name)
        call.event = place
        self.index.finish(call, _state_of_event(event), time)
        if call.duration_ms is None:
            call.duration_ms = event.duration_ms()

    def _web_search(self, item: Item, place: Place) -> None:
        """Add a search.

        It has no output, and often no id. Its event, where there is one, comes just before it.
        """
        last = self.index.entries[-1] if self.index.entries else None
        if isinstance(last, CallRef) and last.name == "web_search" and last.request is None:
            last.request = last.event
        elif (call_id := item.id or f"web_search-{len(self.index.by_id) + 1}") not in self.index.by_id:
            call = CallRef(call_id, "web_search", names.Label(None, "web_search"), request=place, event=place)
            self.index.finish(self.index.start(call), _state_of_event(item))


def _state_of_event(event: Item) -> State:
    if event.status == "declined":
        return "denied"
    result, failed = event.mcp_result()
    if failed and str(result.get("content")).startswith(_DENIED):
        return "denied"
    return (
        "error"
        if failed or event.status == "failed" or event.success is False or integer(event.exit_code)
        else "ok"
    )


def _state_in_text(call: CallRef, text: str) -> State:
    """Tell a call's state from its output. Codex stores no error flag with an output."""
    ran = codex_output.from_text(text) if call.name in _SHELLS else None
    words = codex_output.without_wall_time(text)
    if words.startswith(_DENIED) or (ran and ran.output in _DENIED):
        return "denied"
    if words.startswith("aborted by user") or (not ran and text.endswith("\naborted by user")):
        return "stopped"
    return "error" if text.startswith(_FAILED) or (ran and ran.exit_code) else "ok"


def _content(output: Item) -> tuple[Content, ...]:
    return (Text(source_of(output.tools)),) if len(output.tools) else mcp.content_of(value_of(output.output))


def _mcp_content(content: tuple[Content, ...]) -> tuple[Content, ...]:
    """Remove Codex's heading, and unpack the blocks that older versions wrote as one JSON text."""
    if not content or not isinstance(content[0], Text):
        return content
    text = codex_output.without_wall_time(content[0].text)
    blocks = items(value_of(text.encode()))
    if blocks and all(mcp.is_block(block) for block in blocks):
        return mcp.content_of(blocks)
    return (Text(text), *content[1:]) if text else content[1:]


def _texts(message: Item) -> list[str]:
    return [block.text for block in mcp.content_of(value_of(message.content)) if isinstance(block, Text)]


def _own_words(message: Item) -> list[str]:
    return [
        text
        for text in _texts(message)
        if text.strip() and not (message.role == "user" and _INJECTED.match(text))
    ]
