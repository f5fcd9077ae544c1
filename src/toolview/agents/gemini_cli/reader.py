"""Gemini CLI's chats. A message is written again whole as it changes, and its last copy wins."""

from typing import Any

from toolview.agents.gemini_cli import outcome
from toolview.agents.gemini_cli.calls import Calls
from toolview.agents.gemini_cli.history import Spot, Store
from toolview.agents.gemini_cli.records import RECORD, Record
from toolview.agents.gemini_cli.truncation import find_cut
from toolview.core.model import Content, Result, Role, Text, Tokens
from toolview.core.wire_names import NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import count, decode, items, source_of, string, value_of
from toolview.logs.unknown_records import holds_a_call

# What a compaction makes the model answer to its summary.
_ACKNOWLEDGEMENT = "Got it. Thanks for the additional context!"


class ChatReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._store = Store(fetch)
        self._calls = Calls(index, self._store)
        self._messages: dict[tuple[str | None, Role], MessageRef] = {}
        self._spots: dict[int, Spot] = {}
        self._ids_seen: set[str | None] = set()
        self._is_compacting = False

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return {"sessionId", "projectHash"} <= record.keys() or record.get("type") == "gemini"

    def read(self, line: bytes, place: Place) -> None:
        record = decode(RECORD, line)
        if record.is_rewritten_history or (record.type == "user" and self._is_compacting):
            # A compaction writes the last turns again under new ids, and then removes the old ones.
            self._is_compacting = True
            self._ids_seen.add(record.id)
            self._calls.read_content(record, Spot(place))
        elif record.type in ("user", "gemini") or record.tool_calls:
            self._is_compacting = False
            self._message(record, Spot(place))
        elif record.changed is not None:
            self._take_title(record.changed.summary)
            if record.changed.messages:
                self._history(place)
        elif record.session_id is not None:
            self._is_compacting = False
            self.index.describe(id=record.session_id, cwd=self.index.info.cwd or _first(record.directories))
            self._take_title(record.summary)
            if record.messages:
                self._history(place)
        else:
            self._is_compacting = False
            if not len(record.patch) and holds_a_call(line):
                self.index.count_unread(f"unknown type {record.type}")

    def load_arguments(self, call: CallRef) -> str:
        return source_of(self._calls.request_of(call).args)

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        copy = self._calls.response_of(call)
        content, shown = outcome.content_of(copy), value_of(copy.result_display)
        # What the user saw of an MCP result is not cut.
        if call.label.server and isinstance(shown, str) and shown and find_cut(mcp_content.text_of(content)):
            return Result((Text(shown), *(item for item in content if not isinstance(item, Text))))
        return Result(content, shown)

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...]:
        if call.label.server is None:
            return result.content
        return outcome.content_of(self._calls.response_of(call))

    def load_message(self, message: MessageRef) -> str:
        return self._store.message_at(self._spots[message.position]).words(message.role)

    def _take_title(self, summary: object) -> None:
        # A subagent's summary is its answer.
        if not self.index.info.parent:
            self.index.describe(title=string(summary))

    def _history(self, place: Place) -> None:
        """Read a record that has all messages. Its copy of a known one may be masked, and is left."""
        messages = self._store.messages_at(place)
        said: set[str] = set()
        if any(message.id not in self._ids_seen for message in messages):
            said = {_without_spaces(self.load_message(known)) for known in self._messages.values()}
        for number, message in enumerate(messages):
            spot = Spot(place, number)
            if message.id in self._ids_seen:
                self._calls.read_list(message, spot, is_a_copy=True)
            elif message.type in ("user", "gemini"):
                self._message(message, spot, has_new_words=not _is_made_up(messages, number, said))

    def _message(self, record: Record, spot: Spot, *, has_new_words: bool = True) -> None:
        self._ids_seen.add(record.id)
        if has_new_words:
            self._words(record, spot)
        if usage := record.tokens:
            tokens = Tokens(
                count(usage, "input", "tool"), count(usage, "cached"), count(usage, "output", "thoughts")
            )
            self.index.count_tokens(record.id, tokens)
        if record.tool_calls:
            self._calls.read_list(record, spot)
        elif record.tokens is None:
            self._calls.read_content(record, spot)

    def _words(self, record: Record, spot: Spot) -> None:
        roles: list[Role] = ["user"] if record.type == "user" else ["reasoning", "assistant"]
        for role in roles:
            message = self._messages.get((record.id, role))
            if message is None:
                if not record.words(role).strip():
                    continue
                if role == "user":
                    self.index.end_turn()
                message = self._messages[record.id, role] = MessageRef(role, spot.place)
                self.index.add(message)
            message.place = spot.place
            self._spots[message.position] = spot


def _is_made_up(messages: list[Record], number: int, said: set[str]) -> bool:
    """Say whether a compaction wrote a message: its summary, the answer to that, or an old turn again."""
    if messages[number].tokens is not None:
        return False
    words = [message.words("assistant") for message in messages[number : number + 2]]
    return _ACKNOWLEDGEMENT in words or _without_spaces(words[0]) in said


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _first(values: object) -> str | None:
    return next(map(string, items(values)), None)
