"""Codex's rollouts. One call can appear as a request, an event and an output, which merge by id."""

import re
from typing import Any

from msgspec import structs

from toolview.agents.codex import outcome, script_output
from toolview.agents.codex import shell_output as codex_output
from toolview.agents.codex.mcp_names import listed_tools, name_and_label
from toolview.agents.codex.records import EVENT_TOOLS, ITEM, Item, tokens_of
from toolview.agents.codex.scripts import SCRIPT_TOOLS, Scripts
from toolview.agents.codex.threads import Thread
from toolview.core.exit_status import ExitStatus
from toolview.core.model import Content, Result
from toolview.core.wire_names import Label, NameRule, wire_name
from toolview.logs import mcp_content
from toolview.logs.definitions import Definition
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import (
    DamagedRecord,
    decode,
    epoch_ms,
    exact_members,
    integer,
    items,
    members,
    string,
    value_of,
)
from toolview.logs.unknown_records import holds_a_call

_WRAPPERS = ("session_meta", "response_item", "event_msg", "turn_context")
_REQUESTS = {
    "function_call": None,
    "custom_tool_call": None,
    "local_shell_call": "local_shell",
    "tool_search_call": "tool_search",
}
_OUTPUTS = ("function_call_output", "custom_tool_call_output", "tool_search_output")
_TURN_BOUNDARIES = ("task_started", "task_complete", "turn_aborted")
# These announce, repeat or remark on a call that has a record of its own.
_REMARK = re.compile(
    r"user_message|agent_reasoning|UserMessage|AgentMessage|Reasoning|token_usage_record"
    r"|compacted|turn_context|world_state|raw_response_item|item_started|.*_(?:begin|delta|request)"
)
_ITEMS_OF_CALLS = re.compile(r"Extension|.*(?:Call|Execution)")
_INJECTED = re.compile(r"\s*(?:</?[a-z]+(?:_[a-z]+)+>|</?image\b|# AGENTS\.md instructions)")
_CWD = re.compile(r"<environment_context>\s*<cwd>(.*)</cwd>")
_FINAL_ANSWER = "Message Type: FINAL_ANSWER"


class CodexReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._thread = Thread(index)
        self._scripts = Scripts(self)
        self._commands: dict[str, CallRef] = {}
        self._subagents: dict[str, CallRef] = {}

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
            kind = self.type_of(line)
            if kind in ("session_meta", "response_item") or (
                not _REMARK.fullmatch(kind) and _has_a_tool(line)
            ):
                raise
            return
        item = record.unwrapped()
        if item.type in _REQUESTS:
            self._request(item, epoch_ms(record.timestamp), place)
        elif item.type in _OUTPUTS:
            self._output(item, epoch_ms(record.timestamp), place)
        elif item.type == "image_generation_call":
            self._whole_call(item, "image_generation", place)
        elif item.type in EVENT_TOOLS:
            self._event(item, record, place)
        elif item.type == "web_search_call":
            self._web_search(item, place)
        elif item.type in ("message", "reasoning", "agent_message"):
            self._talk(item, record, place)
        elif not self._about_the_session(item, record):
            self._unknown(item, record, line, place)
        self._thread.after_record(record.ordinal)

    def load_arguments(self, call: CallRef) -> str:
        request = self._item(call.event if call.request is None else call.request)
        return request.arguments_text() if request else ""

    def load_result(self, call: CallRef) -> Result | None:
        result = outcome.result_of(call, self._item(call.event), self._item(call.response))
        if result and self._scripts.has_command_events(call):
            return structs.replace(result, meta={"has_command_events": True})
        if result and call.name == "wait" and call.origin:
            return structs.replace(result, meta={"script": self._scripts.source_of(call)})
        return result

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...] | None:
        if call.event is None:
            return result.content
        # An event has the whole result, and the output what was left of it for the model.
        if output := self._item(call.response):
            return outcome.content_of(output)
        return None if call.parent is None else ()

    def load_message(self, message: MessageRef) -> str:
        item = self._item(message.place) or Item()
        return item.reasoning() if message.role == "reasoning" else "\n\n".join(_own_words(item))

    def load_report(self, place: Place) -> str:
        return "".join((self._item(place) or Item()).texts()).partition("\nPayload:\n")[2]

    def load_subject(self, origin: CallRef) -> str | None:
        return self._scripts.describe(origin) if origin.name == "exec" else self._scripts.command_of(origin)

    def _item(self, place: Place | None) -> Item | None:
        return None if place is None else decode(ITEM, self.fetch(place)).unwrapped()

    def _about_the_session(self, item: Item, record: Item) -> bool:
        """Read a record that is no call and no message. False if it is of an unknown kind."""
        if item.type in _TURN_BOUNDARIES:
            self.index.end_turn()
            self._scripts.end_turn()
            self._thread.at_turn(item.turn_id or "")
        elif item.type == "token_count":
            usage = members(item.info)
            # The count is written again when only the rate limits change.
            self.index.count_tokens(
                str(usage.get("total_token_usage")), tokens_of(usage.get("last_token_usage"))
            )
        elif item.type in ("SubAgentActivity", "sub_agent_activity", "CollabAgentToolCall"):
            self._link_subagent(item)
        elif "additional_tools" in (item.type, record.type):
            self._offer(item)
        elif record.type == "turn_context":
            self.index.change_directory(string(item.cwd))
        elif record.type in ("session_meta", "") and item.id:
            self._thread.describe(item)
        else:
            return False
        return True

    def _unknown(self, item: Item, record: Item, line: bytes, place: Place) -> None:
        """Give a plain row to a response item of a new kind of tool, and count any other record of a call."""
        is_a_response_item = record.type != "event_msg"
        if is_a_response_item and item.type.endswith("_output") and item.call_id:
            self._output(item, epoch_ms(record.timestamp), place)
        elif is_a_response_item and item.type.endswith("_call") and item.call_id:
            self._request(item, epoch_ms(record.timestamp), place)
        elif is_a_response_item and item.type.endswith("_call"):
            self._whole_call(item, item.name or item.type.removesuffix("_call"), place)
        elif (item.call_id or item.id) not in self.index.by_id and _is_of_a_call(item, line):
            self.index.count_unread(f"unknown type {item.type}")

    def _offer(self, listing: Item) -> None:
        for namespace, tool in listed_tools(value_of(listing.tools)):
            name, label = name_and_label(self, string(tool.get("name")), namespace)
            if name:
                self.index.offered[name] = self.index.true_labels.get(name, label)
                self.index.definitions[name] = Definition(tool.get("description"), tool.get("parameters"))

    def _link_subagent(self, event: Item) -> None:
        call = self.index.by_id.get(event.id or str(event.event_id))
        if call is None and event.type == "CollabAgentToolCall":
            self.index.count_unread("a script's call of a subagent")
        elif call and call.name == "spawn_agent":
            call.child_session = string(next(iter(items(event.receiver_thread_ids)), event.agent_thread_id))
            self._subagents[str(event.agent_path)] = call

    def _talk(self, item: Item, record: Item, place: Place) -> None:
        if self.index.info.cwd is None and (named := _CWD.search("".join(item.texts()))):
            self.index.change_directory(named[1])
        if item.type == "reasoning" and item.reasoning().strip():
            self.index.add(MessageRef("reasoning", place))
        elif (
            item.role == "assistant"
            and _own_words(item)
            and not members(record.metadata).get("compaction_output")
        ):
            self.index.add(MessageRef("assistant", place))
        elif item.role == "user" and _own_words(item):
            self._prompt(place)
        elif (call := self._subagents.get(item.author or "")) and "".join(item.texts()).startswith(
            _FINAL_ANSWER
        ):
            self.index.attach_report(call, place)

    def _prompt(self, place: Place) -> None:
        self.index.end_turn()
        self.index.add(MessageRef("user", place))

    def _request(self, item: Item, time: int | None, place: Place) -> None:
        call = self.index.call(_id_of(item))
        tool = item.name or _REQUESTS.get(item.type, item.type.removesuffix("_call"))
        name, label = name_and_label(self, tool, item.namespace)
        if call.request is not None:
            is_a_copy = (call.name, call.started_ms, self.load_arguments(call)) == (
                name,
                time,
                item.arguments_text(),
            )
            if is_a_copy:
                return
            if call.state == "running":
                if self.load_arguments(call) != item.arguments_text():
                    self.index.count_unread("the id of a call that still runs")
                return
            call = self.index.start(CallRef(call.id, name, label))
        call.name, call.started_ms, call.request = name, time, place
        call.label = call.label if call.label.server else label
        if name == "write_stdin":
            call.origin = self._commands.get(str(self.argument(call, "session_id")))
        elif name == "wait":
            call.origin = self._scripts.yielded.get(str(self.argument(call, "cell_id")))
        elif name == "exec" and self._commands and b"write_stdin" in bytes(item.input):
            use = self._scripts.script_of(call).only_shell_use
            call.origin = self._commands.get(use.arguments.get("session_id", "")) if use else None
        if name in SCRIPT_TOOLS:
            self._scripts.note_request(call)

    def _output(self, item: Item, time: int | None, place: Place) -> None:
        call = self.index.call(_id_of(item))
        if call.response is not None:
            if (self._item(call.response) or item).output != item.output:
                self.index.count_unread("a second result of one call")
            return
        call.response = place
        content = outcome.content_of(item)
        text = mcp_content.text_of(content)
        self._note_what_goes_on(call, text)
        if call.name in SCRIPT_TOOLS and script_output.UNFINISHED_OR_FAILED.search(text):
            self._note_printed_result(call, content)
        self._offer(item)
        if call.event is None:
            self.index.finish(call, outcome.state_in_text(call, text), time)
        else:
            # The event of a command that was refused says only that it failed.
            self.index.finish(
                call, "denied" if call.state == "error" and outcome.is_a_denial(text) else call.state
            )

    def _note_what_goes_on(self, call: CallRef, text: str) -> None:
        """Remember the subagent, script or command that a call left running."""
        if call.name == "spawn_agent":
            call.child_session = call.child_session or string(exact_members(text.encode()).get("agent_id"))
        elif call.name in SCRIPT_TOOLS:
            self._scripts.note_output(call, text)
        elif call.name == "exec_command" and (session := codex_output.running_session(text)):
            self._commands[session] = call

    def _note_printed_result(self, call: CallRef, content: tuple[Content, ...]) -> None:
        """Take the status of a script's one command, or the number by which later scripts poll it."""
        printed = script_output.printed_in(content)
        result = script_output.only_result(self._scripts.script_of(call), printed)
        script = call.origin if call.name == "wait" else call
        if result is None or script is None:
            return
        if result.session_id is not None and self._scripts.command_of(script):
            self._commands[str(result.session_id)] = script
        if len(printed.content) == 1 and not self._scripts.has_command_events(call):
            call.exit_status = ExitStatus(result.exit_code, None)

    def _event(self, event: Item, record: Item, place: Place) -> None:
        """Finish the call of an event. With no request, it is a call that a script made."""
        label, times = event.mcp_label(), record.payload or record
        name = wire_name(label.server, label.tool or "") if label else EVENT_TOOLS[event.type]
        started, ended = integer(times.started_at_ms), integer(times.completed_at_ms)
        script = self._scripts.maker_of(_id_of(event), name or "", started)
        call = self.index.call(_id_of(event), script.id if script else None)
        if call.request is None and name == "exec_command":
            self._scripts.note_command_event()
        call.name = call.name or name
        call.label = label or self.label(call.name)
        if label and call.name in self.index.offered:
            self.index.relabel(call.name or "", label)
        call.event, call.duration_ms = place, event.duration_ms()
        # Some versions time only the collecting of a command's output.
        if call.duration_ms == 0 and name == "exec_command":
            call.duration_ms = None
        if started and ended:
            call.started_ms = call.started_ms or started
            call.duration_ms = max(0, ended - started) if call.duration_ms is None else call.duration_ms
        self.index.finish(call, outcome.state_of_event(event), epoch_ms(record.timestamp))

    def _web_search(self, item: Item, place: Place) -> None:
        """Add a search.

        It has no output, and often no id. Its event, where there is one, comes just before it.
        """
        last = self.index.entries[-1] if self.index.entries else None
        if isinstance(last, CallRef) and last.name == "web_search" and last.request is None:
            last.request = last.event
        else:
            self._whole_call(item, "web_search", place)

    def _whole_call(self, item: Item, name: str, place: Place) -> None:
        """Add a call that the API ran itself, unless its event has. One record has all of it."""
        if (call_id := item.id or f"{name}-{len(self.index.by_id) + 1}") not in self.index.by_id:
            call = CallRef(call_id, name, Label(None, name), request=place, event=place)
            self.index.finish(self.index.start(call), outcome.state_of_event(item))


def _is_of_a_call(item: Item, line: bytes) -> bool:
    if _REMARK.fullmatch(item.type):
        return False
    return _ITEMS_OF_CALLS.fullmatch(item.type) is not None or holds_a_call(line)


def _has_a_tool(line: bytes) -> bool:
    return holds_a_call(line) or any(f'"{kind}"'.encode() in line for kind in EVENT_TOOLS)


def _id_of(item: Item) -> str:
    if (call_id := item.call_id or item.id) is None:
        raise DamagedRecord("a call has no id")
    return call_id


def _own_words(message: Item) -> list[str]:
    texts = [text for text in message.texts() if text.strip()]
    return [text for text in texts if not _INJECTED.match(text)] if message.role == "user" else texts
