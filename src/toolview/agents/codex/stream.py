"""The output of `codex exec --json`. It has no prompts, no times and no scripts."""

from typing import Any

from toolview.agents.codex import outcome
from toolview.agents.codex.records import ITEM, Item, tokens_of
from toolview.core import exact_json
from toolview.core.model import Result, Role, Text
from toolview.core.wire_names import Label, wire_name
from toolview.logs.index import CallRef, MessageRef
from toolview.logs.reader import Reader
from toolview.logs.record_source import Place
from toolview.logs.records import DamagedRecord, decode, items, members, string, value_of

_TOOLS = {
    "command_execution": "exec_command",
    "file_change": "apply_patch",
    "web_search": "web_search",
    "todo_list": "update_plan",
    "mcp_tool_call": None,
    "collab_tool_call": None,
}
_ROLES: dict[str, Role] = {"agent_message": "assistant", "reasoning": "reasoning"}
_TURN_BOUNDARIES = ("turn.started", "turn.completed", "turn.failed")


class StreamReader(Reader):
    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        kind = str(record.get("type"))
        return kind == "thread.started" or (kind.startswith("item.") and "item" in record)

    def read(self, line: bytes, place: Place) -> None:
        event = decode(ITEM, line)
        self.index.describe(id=event.thread_id)
        if event.type in _TURN_BOUNDARIES:
            self.index.end_turn()
            self.index.tokens += tokens_of(event.usage)
            self.index.report_failure(members(event.error).get("message"))
            # Each run numbers its items from 0.
            self.index.by_id.clear()
        elif event.item and event.item.type in _TOOLS:
            self._call(event.item, place, has_ended=event.type == "item.completed")
        elif event.item and event.item.type in _ROLES and event.type == "item.completed":
            self.index.add(MessageRef(_ROLES[event.item.type], place))
        elif event.item and event.item.type != "error" and event.type == "item.completed":
            self.index.count_unread(f"unknown type {event.item.type}")

    def load_arguments(self, call: CallRef) -> str:
        item = self._item(call.request)
        if item.type == "todo_list":
            return exact_json.dumps({"plan": [_step(members(todo)) for todo in items(item.todos)]})
        return exact_json.dumps({"message": item.prompt}) if item.prompt else item.arguments_text()

    def load_result(self, call: CallRef) -> Result | None:
        if call.event is None:
            return None
        item = self._item(call.event)
        if item.type != "collab_tool_call":
            return outcome.result_of(call, item, None)
        told: dict[str, object]
        if item.tool == "spawn_agent":
            told = {"agent_id": items(item.receiver_thread_ids)}
        else:
            told = {
                "status": {key: _state(members(state)) for key, state in members(item.agents_states).items()}
            }
        if not any(told.values()):
            return Result(is_recorded=False)
        return Result((Text(exact_json.dumps(told)),))

    def load_message(self, message: MessageRef) -> str:
        return string(value_of(self._item(message.place).text)) or ""

    def _item(self, place: Place) -> Item:
        return decode(ITEM, self.fetch(place)).item or Item()

    def _call(self, item: Item, place: Place, *, has_ended: bool) -> None:
        if item.id is None:
            raise DamagedRecord("a call has no id")
        call = self.index.call(item.id)
        call.name = _TOOLS[item.type] or string(item.tool)
        if (item.type, item.tool) == ("collab_tool_call", "wait"):
            call.name = "wait_agent"
        call.label, call.request = item.mcp_label() or Label(None, call.name), place
        if call.label.server and not (call.name or "").endswith(("mcp_resource", "mcp_resources")):
            call.name = wire_name(call.label.server, call.label.tool or "")
        # A plan stays open until the turn ends, and is complete at each change.
        if has_ended or item.type == "todo_list":
            call.event = place
            self.index.finish(call, outcome.state_of_event(item))


def _state(agent: dict[str, Any]) -> dict[str, Any]:
    """Write a subagent's state as the rollout does."""
    return {str(agent.get("status")): agent.get("message")}


def _step(todo: dict[str, Any]) -> dict[str, Any]:
    return {"step": todo.get("text"), "status": "completed" if todo.get("completed") else "pending"}
