"""Gemini CLI's chats. A message is written again whole as it changes, and its last copy wins."""

import re
from typing import Any

from toolview.agents.gemini_cli import outcome
from toolview.agents.gemini_cli.records import RECORD, Record, ToolCall
from toolview.agents.gemini_cli.truncation import find_cut
from toolview.core.model import Content, Result, Role, Text, Tokens
from toolview.core.wire_names import Label, NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import (
    count,
    decode,
    epoch_ms,
    items,
    members,
    source_of,
    string,
    value_of,
)

# stock (shop MCP Server)
_MCP_TOOL = re.compile(r"(\S+) \((.+) MCP Server\)")
_ENDED = ("success", "error", "cancelled")


class ChatReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._messages: dict[tuple[str | None, Role], MessageRef] = {}
        self._calls: dict[tuple[str | None, str], CallRef] = {}
        self._is_compacting = False

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return {"sessionId", "projectHash"} <= record.keys() or record.get("type") == "gemini"

    def read(self, line: bytes, place: Place) -> None:
        record = decode(RECORD, line)
        if record.is_rewritten_history or (record.type == "user" and self._is_compacting):
            # A compaction writes the last turns again under new ids, and then removes the old ones.
            self._is_compacting = True
        elif record.type in ("user", "gemini"):
            self._is_compacting = False
            self._message(record, place)
        elif record.changed is not None:
            # A subagent's summary is its answer.
            summary = None if self.index.info.parent else string(members(record.changed).get("summary"))
            self.index.describe(title=summary)
        else:
            self._is_compacting = False
            self.index.describe(id=record.session_id, cwd=self.index.info.cwd or _first(record.directories))

    def load_arguments(self, call: CallRef) -> str:
        return source_of(self._copy(call, call.request).args)

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        copy = self._copy(call, call.response)
        content, shown = outcome.content_of(value_of(copy.result)), value_of(copy.result_display)
        # What the user saw of an MCP result is not cut.
        if call.label.server and isinstance(shown, str) and shown and find_cut(mcp_content.text_of(content)):
            return Result((Text(shown), *(item for item in content if not isinstance(item, Text))))
        return Result(content, shown)

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...]:
        if call.label.server is None:
            return result.content
        return outcome.content_of(value_of(self._copy(call, call.response).result))

    def load_message(self, message: MessageRef) -> str:
        return decode(RECORD, self.fetch(message.place)).words(message.role)

    def _copy(self, call: CallRef, place: Place) -> ToolCall:
        copies = decode(RECORD, self.fetch(place)).tool_calls
        return next((copy for copy in copies if copy.id == call.id), ToolCall(call.id))

    def _message(self, record: Record, place: Place) -> None:
        roles: list[Role] = ["user"] if record.type == "user" else ["reasoning", "assistant"]
        for role in roles:
            if known := self._messages.get((record.id, role)):
                known.place = place
            elif record.words(role).strip():
                self._add_message(record, MessageRef(role, place))
        if usage := record.tokens:
            tokens = Tokens(
                count(usage, "input", "tool"), count(usage, "cached"), count(usage, "output", "thoughts")
            )
            self.index.count_tokens(record.id, tokens)
        for copy in record.tool_calls:
            self._call(record, copy, place)

    def _add_message(self, record: Record, message: MessageRef) -> None:
        if message.role == "user":
            self.index.end_turn()
        self._messages[record.id, message.role] = message
        self.index.add(message)

    def _call(self, record: Record, copy: ToolCall, place: Place) -> None:
        call = self._calls.get((record.id, copy.id))
        if call is None:
            started = None if copy.status in _ENDED else epoch_ms(copy.timestamp)
            call = self.index.start(CallRef(copy.id, copy.name, Label(None, copy.name), started))
            self._calls[record.id, copy.id] = call
        call.request = place
        # The copy of a cancelled call has only its wire name.
        if named := _MCP_TOOL.fullmatch(copy.display_name or ""):
            call.label = Label(named[2], named[1])
        if copy.status in _ENDED:
            # Calls that run together share both their times.
            self._finish(call, copy, place, epoch_ms(copy.timestamp) if len(record.tool_calls) == 1 else None)

    def _finish(self, call: CallRef, copy: ToolCall, place: Place, ended_ms: int | None) -> None:
        text = mcp_content.text_of(outcome.content_of(value_of(copy.result)))
        call.response, call.child_session = place, copy.agent_id
        call.exit_status = outcome.exit_status(call.name, text, value_of(copy.result_display))
        state = "error" if call.exit_status.failed else outcome.state_of(copy.status, text)
        self.index.finish(call, state, ended_ms)


def _first(values: object) -> str | None:
    return next(map(string, items(values)), None)
