"""Claude Code's logs, and its headless stream, which has the same messages."""

from typing import Any

from msgspec import structs

from toolview.agents.claude_code import offered_tools, outcome, prompts, result_content
from toolview.agents.claude_code.records import RECORD, Block, Record, only_result_in
from toolview.core.model import Content, Result, Role, State, Tokens
from toolview.core.wire_names import Label, NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import (
    DamagedRecord,
    count,
    decode,
    epoch_ms,
    exact_members,
    members,
    source_of,
    string,
    value_of,
)
from toolview.logs.unknown_records import holds_a_call

_OWN_TYPES = (
    "summary",
    "file-history-snapshot",
    "queue-operation",
    "permission-mode",
    "ai-title",
    "custom-title",
    "api-request-route",
)
_ENDS_OF_A_TASK: dict[str, State] = {
    "completed": "ok",
    "failed": "error",
    "killed": "stopped",
    "stopped": "stopped",
}
# These repeat the calls of the conversation, or of a subagent's own log, or only remark on them.
_REMARKS = frozenset(
    (
        *(
            "attachment",
            "system",
            "progress",
            "call-started",
            "tools-used",
            "api-request",
            "api-request-blob",
        ),
        *("result", "stream_event", "tool_progress", "control_request", "control_response"),
    )
)
_SUBAGENT_TOOLS = ("Task", "Agent")


class ClaudeCodeReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._is_subagent: bool | None = None
        self._named_by_user = False
        self._records_seen: set[int] = set()
        self._tasks: dict[object, CallRef] = {}

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        kind = record.get("type")
        if kind in ("user", "assistant"):
            return isinstance(record.get("message"), dict)
        if kind == "attachment":
            return "sessionId" in record
        return kind in _OWN_TYPES or (kind == "system" and {"subtype", "session_id"} <= record.keys())

    def read(self, line: bytes, place: Place) -> None:
        try:
            record = decode(RECORD, line)
        except DamagedRecord:
            if (kind := self.type_of(line)) in ("user", "assistant"):
                raise
            self._count_if_a_call(kind, line)
            return
        if record.type in ("user", "assistant"):
            self._conversation(record, place)
        elif record.attachment and record.attachment.type == "queued_command":
            self._queued(record, place)
        elif record.attachment:
            offered_tools.read_attachment(self, record.attachment)
        elif record.type == "queue-operation":
            self._report(prompts.notified_call(record.text()), place)
        elif record.subtype == "turn_duration":
            self.index.end_turn()
        elif record.streamed_session:
            self._stream_event(record, place)
            self._count_if_a_call(record.type, line)
        elif record.custom_title or (record.ai_title and not self._named_by_user):
            self._named_by_user = bool(record.custom_title)
            self.index.describe(title=record.custom_title or record.ai_title)
        else:
            self._count_if_a_call(record.type, line)

    def load_arguments(self, call: CallRef) -> str:
        blocks = [] if call.request is None else self._record(call.request).message.blocks()
        return next((source_of(block.input) for block in blocks if block.id == call.id), "")

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        record = self._record(call.response)
        answers = {block.tool_use_id: block for block in record.message.blocks() if block.is_result}
        given = outcome.content_of(answers.get(call.id) or Block())
        # The extras sit on the record, so with several results in it their owner is unknown.
        if len(answers) != 1:
            return Result(given)
        extras = mcp_content.call_tool_result(exact_members(record.mcp_meta))
        return structs.replace(extras, content=given, meta=value_of(record.tool_use_result))

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...]:
        if call.name != "ToolSearch" or call.response is None:
            return result.content
        blocks = self._record(call.response).message.blocks()
        answer = next((block for block in blocks if block.tool_use_id == call.id), Block())
        return (*result.content, *offered_tools.loaded_definitions(self, answer))

    def load_plain_result(self, call: CallRef) -> str | None:
        text = None if call.response is None else only_result_in(self.fetch(call.response))
        return text if text is not None and result_content.is_bare_text(text) else None

    def load_message(self, message: MessageRef) -> str:
        record = self._record(message.place)
        if message.role == "reasoning":
            return record.message.reasoning()
        return (message.role == "user" and prompts.typed_text(record.text())) or record.text()

    def load_report(self, place: Place) -> str | None:
        record = self._record(place)
        text = record.text()
        return (
            string(record.summary)
            or prompts.text_in_tag(text, "result")
            or prompts.text_in_tag(text, "summary")
        )

    def load_subject(self, origin: CallRef) -> str | None:
        return string(self.argument(origin, "subject"))

    def _record(self, place: Place) -> Record:
        return decode(RECORD, self.fetch(place))

    def _count_if_a_call(self, kind: str, line: bytes) -> None:
        if kind not in _REMARKS and kind not in _OWN_TYPES and holds_a_call(line):
            self.index.count_unread(f"unknown type {kind}")

    def _is_new(self, record: Record) -> bool:
        """Notice a record. A resume or a compaction can write old ones again."""
        known = len(self._records_seen)
        self._records_seen.add(hash((record.uuid, record.type, record.timestamp)))
        return record.uuid is None or len(self._records_seen) > known

    def _conversation(self, record: Record, place: Place) -> None:
        if self._is_subagent is None:
            self._is_subagent = record.is_sidechain
            parent = record.session_id if record.is_sidechain and record.agent_id else None
            self.index.describe(id=record.agent_id if parent else record.session_id, parent=parent)
        is_new = self._is_new(record)
        self.index.change_directory(record.cwd)
        offered_tools.read_attribution(self, record)
        # The stream's counts are not final until its result.
        if record.message.usage and not record.streamed_session:
            self.index.count_tokens(record.message.id or place, _tokens(record.message.usage))
        # The stream, and the logs of early versions, have a subagent's talk among its parent's.
        is_own = record.is_sidechain == self._is_subagent and record.parent_call is None
        if is_new and is_own and record.message.has_words():
            self._talk(record, place)
        for block in record.message.blocks():
            if block.is_call:
                self._call(record, block, place, is_new)
            elif block.is_result:
                self._result(record, block, place, is_new)

    def _talk(self, record: Record, place: Place) -> None:
        if record.is_meta or record.is_compact_summary or record.is_synthetic:
            return
        text = record.text()
        if record.type == "assistant":
            words: dict[Role, str] = {"reasoning": record.message.reasoning(), "assistant": text}
            for role in (role for role in words if words[role].strip()):
                self.index.add(MessageRef(role, place))
        elif text.lstrip().startswith(outcome.INTERRUPTED):
            self.index.end_turn()
        elif prompts.typed_text(text):
            self.index.end_turn()
            self.index.add(MessageRef("user", place))
        else:
            self._report(prompts.notified_call(text), place)

    def _queued(self, record: Record, place: Place) -> None:
        """Read what arrived while a call ran. It does not end the turn."""
        if not self._is_new(record):
            return
        if prompts.typed_text(record.text()):
            self.index.add(MessageRef("user", place))
        else:
            self._report(prompts.notified_call(record.text()), place)

    def _report(self, call_id: str | None, place: Place) -> None:
        call = self.index.by_id.get(call_id or "")
        if call and call.name in _SUBAGENT_TOOLS:
            record = self._record(place)
            status = string(record.status) or prompts.text_in_tag(
                record.text().partition("<result>")[0], "status"
            )
            call.state = _ENDS_OF_A_TASK.get(status or "", call.state)
            self.index.attach_report(call, place)

    def _stream_event(self, record: Record, place: Place) -> None:
        if record.subtype == "init":
            self.index.describe(id=record.session_id)
            self.index.change_directory(record.cwd)
            offered_tools.read_stream_start(self, record)
        elif record.subtype == "task_notification":
            self._report(record.about_call, place)
        elif record.type == "result":
            self.index.tokens += _tokens(record.usage)
            self.index.report_failure(record.has_failed and (record.answer or record.subtype))
            # A background subagent's calls outlive the turn.
            for call in [call for call in self.index.running.values() if call.parent is None]:
                self.index.finish(call, "stopped")

    def _call(self, record: Record, block: Block, place: Place, is_new: bool) -> None:
        if block.id is None:
            raise DamagedRecord("a call has no id")
        label = Label(block.server_name, block.name) if block.server_name else self.label(block.name)
        known = self.index.by_id.get(block.id)
        if known and known.request is None:
            known.name, known.label, known.request = block.name, label, place
            self.index.finish(known, known.state)
        elif known is None or (is_new and self._reuses_the_id(known, record, block)):
            call = CallRef(block.id, block.name, label, epoch_ms(record.timestamp), place, record.parent_call)
            call.origin = self._tasks.get(_task_id(block))
            self.index.start(call)
        elif known.state == "running" and self.load_arguments(known) != source_of(block.input):
            self.index.count_unread("the id of a call that still runs")

    def _reuses_the_id(self, known: CallRef, record: Record, block: Block) -> bool:
        """Tell a new call from a copy of the finished one of its id. Some providers reuse ids."""
        is_a_copy = (known.name, self.load_arguments(known)) == (block.name, source_of(block.input))
        return known.state != "running" and not (is_a_copy and known.started_ms == epoch_ms(record.timestamp))

    def _repeats_the_result(self, call: CallRef, block: Block) -> bool:
        first = self._record(call.response).message.blocks()
        return any(each.tool_use_id == call.id and each.content == block.content for each in first)

    def _result(self, record: Record, block: Block, place: Place, is_new: bool) -> None:
        if (call_id := block.tool_use_id) is None:
            raise DamagedRecord("a result has no call id")
        call = self.index.call(call_id)
        if call.response is not None:
            if is_new and not self._repeats_the_result(call, block):
                self.index.count_unread("a second result of one call")
            return
        if not is_new:
            return
        call.response = place
        call.duration_ms = outcome.recorded_duration(call.name, record)
        if call.name in _SUBAGENT_TOOLS:
            call.child_session = outcome.subagent_id(record, block)
        elif call.name == "ToolSearch":
            offered_tools.read_tool_search(self, record)
        elif call.name == "TaskCreate":
            task = members(members(value_of(record.tool_use_result)).get("task"))
            self._tasks[str(task.get("id"))] = call
        self.index.finish(call, outcome.state_of(record, block), epoch_ms(record.timestamp))


def _task_id(block: Block) -> str | None:
    return string(members(value_of(block.input)).get("taskId")) if block.name == "TaskUpdate" else None


def _tokens(usage: Any) -> Tokens:
    read = count(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")
    return Tokens(read, count(usage, "cache_read_input_tokens"), count(usage, "output_tokens"))
