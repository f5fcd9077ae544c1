"""A chat's calls. Most stand in a message's `toolCalls`, and some only among the parts of its content."""

import re
from typing import NamedTuple

from toolview.agents.gemini_cli import outcome
from toolview.agents.gemini_cli.history import Spot, Store
from toolview.agents.gemini_cli.records import Record, ToolCall
from toolview.core.wire_names import Label
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index
from toolview.logs.records import epoch_ms, value_of

# stock (shop MCP Server)
_MCP_TOOL = re.compile(r"(\S+) \((.+) MCP Server\)")
_ENDED = ("success", "error", "cancelled")


class _Copy(NamedTuple):
    """Where one copy of a call lies. Ids may be equal, so it is found by its index in the message."""

    spot: Spot
    number: int
    is_in_content: bool = False


class Calls:
    def __init__(self, index: Index, store: Store) -> None:
        self._index, self._store = index, store
        self._listed: dict[tuple[str | None, str], list[CallRef]] = {}
        self._only_in_content: dict[str, CallRef] = {}
        self._names: set[str | None] = set()
        self._requests: dict[int, _Copy] = {}
        self._responses: dict[int, _Copy] = {}

    def request_of(self, call: CallRef) -> ToolCall:
        return self._load(self._requests.get(call.position))

    def response_of(self, call: CallRef) -> ToolCall:
        return self._load(self._responses.get(call.position))

    def read_list(self, message: Record, spot: Spot, *, is_a_copy: bool = False) -> None:
        """Read a message's `toolCalls`. A copy in a history changes no call that has ended."""
        ids: list[str] = []
        for number, copy in enumerate(message.tool_calls):
            same_id = self._listed.setdefault((message.id, copy.id), [])
            earlier = ids.count(copy.id)
            ids.append(copy.id)
            if earlier == len(same_id):
                known = self._only_in_content.pop(copy.id, None)
                same_id.append(known or self._start(copy))
            elif is_a_copy and same_id[earlier].response is not None:
                continue
            call, where = same_id[earlier], _Copy(spot, number)
            call.request, self._requests[call.position] = spot.place, where
            # The copy of a cancelled call has only its wire name.
            if named := _MCP_TOOL.fullmatch(copy.display_name or ""):
                call.label = Label(named[2], named[1])
            if copy.status in _ENDED:
                # Calls that run together share both their times.
                ended_ms = epoch_ms(copy.timestamp) if len(message.tool_calls) == 1 else None
                self._finish(call, copy, where, ended_ms)
            elif not is_a_copy and len(copy.result) > len("null"):
                self._index.count_unread(f"unknown status {copy.status}")

    def read_content(self, message: Record, spot: Spot) -> None:
        """Read the calls and results among a message's parts. Nearly all repeat one that is listed."""
        for number, copy in enumerate(message.calls_in_content()):
            where = _Copy(spot, number, is_in_content=True)
            if not copy.id or copy.id.startswith("synth_"):
                # With no id of its own, it cannot be told from a listed call of its tool.
                if copy.name not in self._names:
                    self._index.count_unread("a call or a result with no id")
                continue
            call = self._index.by_id.get(copy.id) or self._index.by_id.get(f"{copy.name}__{copy.id}")
            if call is None:
                call = self._only_in_content[copy.id] = self._start(copy)
            if copy.status and call.response is None:
                self._finish(call, copy, where, None)
            elif not copy.status and call.request is None:
                call.request, self._requests[call.position] = spot.place, where

    def _load(self, where: _Copy | None) -> ToolCall:
        if where is None:
            return ToolCall()
        message = self._store.message_at(where.spot)
        copies = message.calls_in_content() if where.is_in_content else message.tool_calls
        return copies[where.number] if where.number < len(copies) else ToolCall()

    def _start(self, copy: ToolCall) -> CallRef:
        self._names.add(copy.name)
        started = None if copy.status in _ENDED else epoch_ms(copy.timestamp)
        call_id = copy.id or f"{copy.name}-{self._index.call_count + 1}"
        return self._index.start(CallRef(call_id, copy.name, Label(None, copy.name), started))

    def _finish(self, call: CallRef, copy: ToolCall, where: _Copy, ended_ms: int | None) -> None:
        text = mcp_content.text_of(outcome.content_of(copy))
        call.response, self._responses[call.position] = where.spot.place, where
        call.child_session = copy.agent_id
        call.exit_status = outcome.exit_status(call.name, text, value_of(copy.result_display))
        state = "error" if call.exit_status.failed else outcome.state_of(copy.status, text)
        self._index.finish(call, state, ended_ms)
