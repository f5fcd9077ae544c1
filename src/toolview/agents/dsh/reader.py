import re
from collections.abc import Callable
from typing import Any

from toolview.agents.dsh import results, shell_output
from toolview.agents.dsh.records import EVENT, SESSION_HEADER, Data, Event
from toolview.core.model import Content, Result, Role, State, Tokens
from toolview.core.wire_names import NameRule
from toolview.logs.definitions import Definition
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import DamagedRecord, arguments_text, count, decode, integer, value_of
from toolview.logs.unknown_records import holds_a_call

NEWEST_FORMAT = 4
# Under PTC the catalog is `run_code` alone, and the system prompt declares the MCP tools as TypeScript.
_DECLARED_TOOL = re.compile(rb'\\n  (?:\\")?(mcp__[A-Za-z0-9_-]{1,64})(?:\\")?: ')
_BLOCK_TYPES: dict[Role, str] = {"reasoning": "reasoning", "assistant": "text", "user": "text"}


class DshReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._seed_length = 0
        self._titled_by_parent = False
        self._requested: dict[str, tuple[str | None, Place]] = {}
        self._children: dict[str, CallRef] = {}
        self._handlers: dict[str, Callable[[Event, Place], None]] = {
            "session": self._header,
            "session/title": self._title,
            "session/end-seed": self._end_seed,
            "system/message": self._catalog,
            "request/header": self._catalog,
            "user/message": self._prompt,
            "assistant/message": self._answer,
            "tool/call": self._call,
            "tool/result": self._result,
            "tool/code-dispatch-start": self._call,
            "tool/ptc-dispatch-start": self._call,
            "tool/code-dispatch": self._result,
            "tool/ptc-dispatch": self._result,
            "subagent/descriptor": self._descriptor,
            "subagent/catalog": self._subagent,
            "working-directory/change": lambda event, place: index.change_directory(event.data.cwd),
            "turn/start": self._turn_boundary,
            "turn/end": self._turn_boundary,
        }

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        kind = record.get("type")
        if kind == "session":
            return "id" in record and "createdAt" in record
        return isinstance(kind, str) and "/" in kind and "data" in record

    def read(self, line: bytes, place: Place) -> None:
        try:
            event = decode(EVENT, line)
        except DamagedRecord:
            if (kind := self.type_of(line)) in self._handlers:
                raise
            self._count_if_a_call(kind, line)
            return
        if handler := self._handlers.get(event.type):
            handler(event, place)
            if self._seed_length and (seq := integer(event.seq)) is not None and seq < self._seed_length:
                self.index.mark_inherited()
        else:
            self._count_if_a_call(event.type, line)

    def load_arguments(self, call: CallRef) -> str:
        if call.request is None:
            return ""
        data = self._data(call.request)
        requested = (block for block in (data.message or data).content if block.id == call.id)
        return arguments_text(next(requested, data).arguments)

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        data = self._data(call.response)
        return Result(results.content_of(data.outcome().content), value_of(data.meta))

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...]:
        # A script's call answers the script.
        return result.content if call.parent is None else ()

    def load_message(self, message: MessageRef) -> str:
        data = self._data(message.place)
        return results.text_of((data.message or data).content, _BLOCK_TYPES[message.role])

    def load_report(self, place: Place) -> str:
        text = results.text_of(self._data(place).content)
        return text.partition("\nIts closing message:\n")[2] or text

    def _data(self, place: Place) -> Data:
        return decode(EVENT, self.fetch(place)).data

    def _count_if_a_call(self, kind: str, line: bytes) -> None:
        """Count an unknown event of a tool. Other events, such as an approval, only remark on a call."""
        if kind.startswith("tool") and holds_a_call(line):
            self.index.count_unread(f"unknown type {kind}")

    def _header(self, event: Event, place: Place) -> None:
        header = decode(SESSION_HEADER, self.fetch(place))
        self._seed_length = header.seed_length
        self.index.describe(id=header.id, parent=header.parent_session)
        self.index.change_directory(header.cwd)
        if (integer(header.version) or 0) > NEWEST_FORMAT:
            self.index.report(
                f"dsh format {header.version} is newer than {NEWEST_FORMAT}: it is read as far as possible"
            )

    def _title(self, event: Event, place: Place) -> None:
        """Take the title, unless it is a fallback.

        A fallback title is the prompt's first few words. The prompt itself says more.
        """
        is_fallback = event.data.source is not None and event.data.source.kind == "fallback"
        if not (is_fallback or self._titled_by_parent):
            self.index.describe(title=event.data.title)

    def _descriptor(self, event: Event, place: Place) -> None:
        self._titled_by_parent = bool(event.data.label)
        self.index.describe(title=event.data.label)

    def _end_seed(self, event: Event, place: Place) -> None:
        if event.data.inherited:
            self.index.mark_inherited()

    def _catalog(self, event: Event, place: Place) -> None:
        tools = event.data.header.tools if event.data.header else []
        for tool in tools:
            self.index.definitions[tool.name] = Definition(tool.description, tool.parameters)
        listed = [tool.name for tool in tools]
        declared = [name.decode() for name in _DECLARED_TOOL.findall(self.fetch(place))]
        self.index.offered.update((name, self.label(name)) for name in listed + declared)
        self.index.lists_all_tools = bool(self.index.offered)

    def _prompt(self, event: Event, place: Place) -> None:
        source = event.data.source
        if source and source.kind == "user" and not isinstance(event.surface_op, dict):
            self.index.add(MessageRef("user", place))
        elif source and (call := self._children.get(source.sender_session_id or "")):
            self._report(call, source.kind, place)

    def _report(self, call: CallRef, kind: str | None, place: Place) -> None:
        """Keep a subagent's report. The notice that it has settled counts only if it sent no other."""
        if call.state == "ok" and (call.report is None or kind != "subagent-settled"):
            self.index.attach_report(call, place)

    def _answer(self, event: Event, place: Place) -> None:
        written = set()
        for block in (event.data.message or event.data).content:
            if block.type == "tool-call" and block.id is not None:
                self._requested[block.id] = block.name, place
            elif len(block.text) > len('""'):
                written.add(block.type)
        if isinstance(event.surface_op, dict):
            return
        for role in ("reasoning", "assistant"):
            if _BLOCK_TYPES[role] in written:
                self.index.add(MessageRef(role, place))
        if usage := event.data.usage:
            read = count(usage, "inputTokens", "cacheReadTokens", "cacheWriteTokens")
            self.index.tokens += Tokens(read, count(usage, "cacheReadTokens"), count(usage, "outputTokens"))

    def _call(self, event: Event, place: Place) -> None:
        data = event.data
        call_id = data.sub_call_id or data.call_id
        if call_id is None:
            raise DamagedRecord("a call has no id")
        self._requested.pop(call_id, None)
        self._start(call_id, data.name, integer(event.time), place, data.parent_call_id)

    def _start(
        self, call_id: str, name: str | None, time: int | None, request: Place | None, parent: str | None
    ) -> CallRef:
        return self.index.start(CallRef(call_id, name, self.label(name), time, request, parent))

    def _result(self, event: Event, place: Place) -> None:
        data = event.data
        call = self._call_answered_by(event, place)
        if call is None:
            return
        call.response = place
        outcome, code = data.outcome(), data.error and data.error.code
        state: State = "ok"
        if outcome.is_error:
            state = results.error_state(code, results.text_of(outcome.content))
        elif call.name in shell_output.SHELLS:
            text = results.text_of(outcome.content)
            is_persistent = (
                shell_output.has_persistent_mark(text) and self.argument(call, "description") is None
            )
            call.exit_status = shell_output.from_text("", text, is_persistent=is_persistent).exit_status
        # A repair reuses the time of the last event before the kill.
        self.index.finish(call, state, None if code in results.REPAIR_CODES else integer(event.time))

    def _call_answered_by(self, event: Event, place: Place) -> CallRef | None:
        """Find or start the call that a result answers. None for the pruned repeat of a result."""
        data = event.data
        source = data.message and data.message.source
        call_id = data.sub_call_id or data.call_id or (source.call_id if source else None)
        if call_id is None:
            raise DamagedRecord("a result has no call id")
        call = self.index.by_id.get(call_id)
        if call is not None and call.response is None:
            return call
        if call is not None and (isinstance(event.surface_op, dict) or call_id not in self._requested):
            return None
        if data.sub_call_id is not None:
            return self._start(call_id, data.name, None, place, data.parent_call_id)
        name, request = self._requested.pop(call_id, (None, None))
        return self._start(call_id, name, None, request, None)

    def _subagent(self, event: Event, place: Place) -> None:
        """Link a subagent to its call.

        The event has no call id: it belongs to the running call whose description is its label.
        """
        for call in self.index.running.values():
            is_unlinked = call.child_session is None and (call.name or "").startswith("subagent")
            if is_unlinked and self.argument(call, "description") == event.data.label:
                call.child_session = event.data.child_id
                self._children[event.data.child_id or "?"] = call
                return

    def _turn_boundary(self, event: Event, place: Place) -> None:
        self.index.end_turn()
        for _ in self._requested.keys() - self.index.by_id.keys():
            self.index.count_unread("a call that was never started")
        self._requested.clear()
