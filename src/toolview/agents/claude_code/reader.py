"""Claude Code's logs."""

import re
from typing import Any

import msgspec
from msgspec import Raw, Struct, field, structs

from toolview.core.model import Content, Result, State, Text
from toolview.core.names import NameRule
from toolview.logs import mcp
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.records import (
    NOTHING,
    DamagedRecord,
    decode,
    epoch_ms,
    exact_members,
    source_of,
    string,
    value_of,
)
from toolview.logs.source import Place

_OWN_TYPES = (
    "summary",
    "file-history-snapshot",
    "queue-operation",
    "permission-mode",
    "ai-title",
    "custom-title",
)
_DENIED = re.compile(
    r"The user doesn't want to (?:proceed with this tool use|take this action)"
    r"|Claude requested permissions to "
    r"|This command requires approval|Permission to use (?:[A-Z]\w+|mcp__\S+) (?:with .* )?has been denied"
)
_INTERRUPTED = "[Request interrupted by user"
_STOPPED = (_INTERRUPTED, "Permission prompt was aborted", "Interrupted by user")
_INJECTED = re.compile(r"<(?:(?:local-)?command|bash|task|system)-[a-z]+>|Caveat: The messages below")
_AGENT_ID = re.compile(r"^agentId: (\w+)", re.MULTILINE)
_REMINDER_START, _REMINDER_END = "<system-reminder>", "</system-reminder>"


class _Block(Struct, gc=False):
    type: str = ""
    text: Raw = NOTHING
    id: str | None = None
    name: str | None = None
    input: Raw = NOTHING
    tool_use_id: str | None = None
    content: Raw = NOTHING
    is_error: bool | None = None


class _Message(Struct, gc=False):
    content: str | list[_Block] = ""

    def blocks(self) -> list[_Block]:
        return [] if isinstance(self.content, str) else self.content

    def text(self) -> str:
        if isinstance(self.content, str):
            return without_reminders(self.content)
        texts = (string(value_of(block.text)) for block in self.content if block.type == "text")
        return "\n\n".join(filter(None, (without_reminders(text) for text in texts if text)))


class _Record(Struct, rename="camel", gc=False):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    timestamp: str | None = None
    cwd: str | None = None
    session_id: str | None = None
    agent_id: str | None = None
    is_sidechain: bool = False
    is_meta: bool | None = None
    is_compact_summary: bool = False
    message: _Message = field(default_factory=_Message)
    tool_use_result: Raw = NOTHING
    tool_denial_kind: Any = None
    mcp_meta: Raw = NOTHING
    ai_title: str | None = None
    custom_title: str | None = None


_RECORD = msgspec.json.Decoder(_Record)


class ClaudeCodeReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._is_subagent: bool | None = None
        self._named_by_user = False
        self._messages_seen: set[str] = set()

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        kind = record.get("type")
        return kind in _OWN_TYPES or (
            kind in ("user", "assistant") and isinstance(record.get("message"), dict)
        )

    def read(self, line: bytes, place: Place) -> None:
        try:
            record = decode(_RECORD, line)
        except DamagedRecord:
            if self.type_of(line) in ("user", "assistant"):
                raise
            return
        if record.type in ("user", "assistant"):
            self._conversation(record, place)
        elif record.subtype == "turn_duration":
            self.index.end_turn()
        elif record.custom_title or (record.ai_title and not self._named_by_user):
            self._named_by_user = bool(record.custom_title)
            self.index.describe(title=record.custom_title or record.ai_title)

    def load_arguments(self, call: CallRef) -> str:
        blocks = self._record(call.request).message.blocks() if call.request else []
        return next((source_of(block.input) for block in blocks if block.id == call.id), "")

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        record = self._record(call.response)
        answers = {
            block.tool_use_id: block for block in record.message.blocks() if block.type == "tool_result"
        }
        content = _content(answers.get(call.id) or _Block())
        # The extras sit on the record, so with several results in it their owner is unknown.
        if len(answers) != 1:
            return Result(content)
        extras = mcp.call_tool_result(exact_members(record.mcp_meta))
        return structs.replace(extras, content=content, meta=value_of(record.tool_use_result))

    def load_message(self, message: MessageRef) -> str:
        return self._record(message.place).message.text()

    def _record(self, place: Place) -> _Record:
        return decode(_RECORD, self.fetch(place))

    def _conversation(self, record: _Record, place: Place) -> None:
        if self._is_subagent is None:
            self._is_subagent = record.is_sidechain
            parent = record.session_id if record.is_sidechain and record.agent_id else None
            self.index.describe(
                id=record.agent_id if parent else record.session_id, parent=parent, cwd=record.cwd
            )
        has_text = isinstance(record.message.content, str)
        for block in record.message.blocks():
            if block.type == "tool_use":
                self._call(record, block, place)
            elif block.type == "tool_result":
                self._result(record, block, place)
            has_text |= block.type == "text"
        # Early versions wrote a subagent's talk into its parent's log.
        if has_text and record.is_sidechain == self._is_subagent:
            self._message(record, place)

    def _message(self, record: _Record, place: Place) -> None:
        if record.is_meta or record.is_compact_summary or record.uuid in self._messages_seen:
            return
        self._messages_seen.update(filter(None, [record.uuid]))
        text = record.message.text().lstrip()
        if record.type == "assistant" and text:
            self.index.add(MessageRef("assistant", place))
        elif text and not _INJECTED.match(text):
            self.index.end_turn()
            if not text.startswith(_INTERRUPTED):
                self.index.add(MessageRef("user", place))

    def _call(self, record: _Record, block: _Block, place: Place) -> None:
        if block.id is None:
            raise DamagedRecord("a call has no id")
        label = self.label(block.name)
        known = self.index.by_id.get(block.id)
        if known is None:
            self.index.start(CallRef(block.id, block.name, label, epoch_ms(record.timestamp), place))
        elif known.request is None:
            known.name, known.label, known.request = block.name, label, place
            self.index.finish(known, known.state)

    def _result(self, record: _Record, block: _Block, place: Place) -> None:
        if (call_id := block.tool_use_id) is None:
            raise DamagedRecord("a result has no call id")
        call = self.index.call(call_id)
        if call.response is not None:
            return
        call.response = place
        if call.name in ("Task", "Agent"):
            named = _AGENT_ID.search(_text(block))
            call.child_session = string(exact_members(record.tool_use_result).get("agentId")) or (
                named and named[1]
            )
        self.index.finish(call, _state(record, block), epoch_ms(record.timestamp))


def _state(record: _Record, block: _Block) -> State:
    if not block.is_error:
        # Bash's `interrupted` is among its last fields, after the bulk of the output.
        ending = memoryview(record.tool_use_result)[-200:].tobytes().replace(b" ", b"")
        return "stopped" if b',"interrupted":true' in ending else "ok"
    text = _text(block)
    if (
        record.tool_denial_kind
        or _DENIED.match(text)
        or value_of(record.tool_use_result) == "User rejected tool use"
    ):
        return "denied"
    return "stopped" if text.startswith(_STOPPED) or f"\n{_INTERRUPTED}" in text[:200] else "error"


def _text(block: _Block) -> str:
    return mcp.text_of(_content(block))


def _content(block: _Block) -> tuple[Content, ...]:
    content = mcp.content_of(value_of(block.content))
    return tuple(Text(_tool_output(item.text)) if isinstance(item, Text) else item for item in content)


def _tool_output(text: str) -> str:
    text = without_reminders(text)
    wrapped = text.startswith("<tool_use_error>") and text.endswith("</tool_use_error>")
    return text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>") if wrapped else text


def without_reminders(text: str) -> str:
    """Remove the notes that Claude Code appends for the model. One inside a line is the tool's own output."""
    end = len(text)
    while text[max(0, end - 100) : end].rstrip().endswith(_REMINDER_END):
        start = text.rfind(_REMINDER_START, 0, end)
        if start < 0 or (start > 0 and text[start - 1] != "\n"):
            break
        end = start
    return text if end == len(text) else text[:end].rstrip("\n")
