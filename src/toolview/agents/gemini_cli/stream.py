"""The output of `gemini --output-format stream-json`. It has no servers, diffs or exit codes."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from toolview.agents.gemini_cli import outcome
from toolview.core.model import Result, Tokens
from toolview.core.wire_names import Label, NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import NOTHING, count, decode, epoch_ms, members, source_of, string

STREAMED = "streamed"
"""The meta of a result that is only what the user was shown."""


class _Event(Struct, gc=False):
    type: str = ""
    timestamp: str | None = None
    session_id: str | None = None
    role: str | None = None
    content: str = ""
    tool_name: str | None = None
    tool_id: str = ""
    parameters: Raw = NOTHING
    status: str | None = None
    output: str | None = None
    error: Any = None
    stats: Any = None

    def result(self) -> Result:
        failure = string(members(self.error).get("message"))
        if failure is None and self.output is None:
            return Result(meta=STREAMED, is_recorded=False)
        if failure is None:
            return Result(mcp_content.content_of(self.output or None), STREAMED)
        return Result(outcome.cause_of(failure), STREAMED)


_EVENT = msgspec.json.Decoder(_Event)


class StreamReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._pieces: list[Place] = []

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        kind = record.get("type")
        return (kind == "init" and "session_id" in record) or (kind == "tool_use" and "tool_id" in record)

    def read(self, line: bytes, place: Place) -> None:
        event = decode(_EVENT, line)
        # An answer comes in pieces, and is whole when something else comes.
        if event.role == "assistant":
            self._pieces.append(place)
        else:
            self.end()
            self._take(event, place)

    def end(self) -> None:
        if self._pieces:
            self.index.add(MessageRef("assistant", self._pieces))
            self._pieces = []

    def load_arguments(self, call: CallRef) -> str:
        return "" if call.request is None else source_of(self._event(call.request).parameters)

    def load_result(self, call: CallRef) -> Result | None:
        return None if call.response is None else self._event(call.response).result()

    def load_message(self, message: MessageRef) -> str:
        return "".join(self._event(place).content for place in message.place)

    def _event(self, place: Place) -> _Event:
        return decode(_EVENT, self.fetch(place))

    def _take(self, event: _Event, place: Place) -> None:
        time = epoch_ms(event.timestamp)
        self.index.describe(id=event.session_id)
        if event.role == "user":
            self.index.add(MessageRef("user", [place]))
        elif event.type == "tool_use":
            self.index.start(
                CallRef(event.tool_id, event.tool_name, Label(None, event.tool_name), time, place)
            )
        elif event.type == "tool_result":
            call = self.index.call(event.tool_id)
            call.response = place
            self.index.finish(
                call, outcome.state_of(event.status, mcp_content.text_of(event.result().content)), time
            )
        elif event.type == "result":
            self.index.end_turn()
            self.index.report_failure(members(event.error).get("message"))
            self.index.tokens += Tokens(
                *(count(event.stats, key) for key in ("input_tokens", "cached", "output_tokens"))
            )
        elif event.tool_id:
            self.index.count_unread(f"unknown type {event.type}")
