"""opencode's parts. A tool's part changes in place, and does not say which server has the tool."""

import re
from typing import Any

from toolview.agents.opencode.records import RECORD, Part, Record
from toolview.core.model import Result, Role, State, Tokens
from toolview.core.wire_names import Label, NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import count, decode, integer, items, members, source_of, string, value_of
from toolview.logs.unknown_records import holds_a_call

_DENIED = (
    "The user rejected permission",
    "The user has specified a rule",
    "The user dismissed this question",
)
# The stream of opencode 2 leaves out an error's type, and has only this: "Permission denied: shell"
_DENIED_BY_A_RULE = re.compile(r"Permission denied: [\w-]+")
_STOPPED = ("Tool execution aborted", "[Tool execution was interrupted]", "Cancelled")
# How a background task reports, in the user's name.
_REPORT = re.compile(r'<(?:task id|subagent sessionID)="([^"]+)" state="')


class OpencodeReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._calls: dict[object, CallRef] = {}
        self._parts_seen: set[object] = set()
        self._created_ms = 0

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return "sessionID" in record and not record.keys().isdisjoint(("part", "session", "error"))

    def read(self, line: bytes, place: Place) -> None:
        record = decode(RECORD, line)
        self.index.describe(id=self.index.info.id or record.session_id)
        if error := members(record.error):
            self.index.report_failure(members(error.get("data")).get("message") or error.get("name"))
        elif session := record.session:
            directory = session.directory or string(members(session.location).get("directory"))
            self.index.describe(title=session.title, cwd=directory, parent=session.parent)
            self._created_ms = integer(members(session.time).get("created")) or 0
        elif part := record.part:
            self._read_part(record, part, line, place)
        elif holds_a_call(line):
            self.index.count_unread("no part")

    def load_arguments(self, call: CallRef) -> str:
        return source_of(self._part(call.request).state.input)

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        state = self._part(call.response).state
        facts, blocks = state.facts_and_blocks()
        text = string(state.error) or (None if blocks else string(value_of(state.output)))
        blocks += items(value_of(state.attachments))
        return Result(
            (*mcp_content.content_of(text or None), *mcp_content.content_of([*map(_block, blocks)])), facts
        )

    def load_message(self, message: MessageRef) -> str:
        return string(value_of(self._part(message.place).text)) or ""

    def load_report(self, place: Place) -> str | None:
        return string(value_of(self._part(place).text))

    def _part(self, place: Place) -> Part:
        return decode(RECORD, self.fetch(place)).part or Part()

    def _read_part(self, record: Record, part: Part, line: bytes, place: Place) -> None:
        if part.type == "tool" or (part.tool and part.call_id):
            key: object = record.part_id or (part.id or place, part.call_id, part.tool)
            self._call(key, part, place).inherited = self._is_inherited(record)
            return
        # The stream has a part only once it is whole.
        key = record.part_id or (part.id or place, hash(line))
        if part.type == "step-finish":
            if not self._is_inherited(record):
                self.index.count_tokens(key, _tokens(part.tokens))
        elif part.call_id and key not in self._parts_seen:
            self._parts_seen.add(key)
            self.index.count_unread(f"unknown type {part.type}")
        elif key not in self._parts_seen and self._take(record, part, place):
            self._parts_seen.add(key)

    def _is_inherited(self, record: Record) -> bool:
        """Say whether a message is older than its session. A fork's copies keep their times."""
        created_ms = integer(members(record.message.time).get("created"))
        return created_ms is not None and created_ms < self._created_ms

    def _take(self, record: Record, part: Part, place: Place) -> bool:
        """Read a part that counts once. False for a text that is not written yet."""
        if part.type == "step-start":
            # A prompt can be queued while a call runs, but the model goes on only when none does.
            self.index.end_turn()
            return True
        if part.synthetic and (report := _REPORT.match(string(value_of(part.text)) or "")):
            for call in (call for call in self._calls.values() if call.child_session == report[1]):
                self.index.attach_report(call, place)
            return True
        is_injected = part.synthetic or part.ignored or record.message.summary is True
        if (
            part.type not in ("text", "reasoning")
            or is_injected
            or not (string(value_of(part.text)) or "").strip()
        ):
            return False
        speaker: Role = "user" if record.message.role == "user" else "assistant"
        role: Role = "reasoning" if part.type == "reasoning" else speaker
        self.index.add(MessageRef(role, place, self._is_inherited(record)))
        return True

    def _call(self, key: object, part: Part, place: Place) -> CallRef:
        if key not in self._calls:
            self._calls[key] = self.index.start(
                CallRef(part.call_id or part.id or str(key), part.tool, Label(None, part.tool))
            )
        call, state = self._calls[key], part.state
        facts, times = members(state.facts_and_blocks()[0]), members(state.time)
        call.request, call.started_ms = place, integer(times.get("start"))
        if part.tool in ("task", "subagent"):
            call.child_session = string(facts.get("sessionId", facts.get("sessionID")))
        if state.status in ("completed", "error"):
            if call.response is None and part.tool == "execute" and facts.get("toolCalls"):
                self.index.count_unread("the calls inside a script")
            call.response = place
            self.index.finish(call, _state(part, facts), integer(times.get("end")))
        elif call.position in self.index.running:
            call.state = "preparing" if state.status == "pending" else "running"
            self.index.changes.append(call.position)
        if len(state.output) and call.response is None:
            self.index.count_unread(f"unknown status {state.status}")
        return call


def _state(part: Part, facts: dict[str, Any]) -> State:
    error = string(part.state.error) or ""
    if part.state.status == "completed" and part.tool in ("bash", "shell") and facts.get("exit", 0) != 0:
        # A command that was ended early has a null exit code.
        is_aborted = facts["exit"] is None and b"User aborted the command" in bytes(part.state.output)[-200:]
        return "stopped" if is_aborted else "error"
    if part.state.status == "completed":
        if part.tool == "shell" and facts.get("timeout") is True:
            return "error"
        # The tool `invalid` answers a call to a tool that does not exist, or with bad arguments.
        return "error" if part.tool == "invalid" else "ok"
    cause = part.state.error_type
    if error.startswith(_DENIED) or cause == "permission.rejected":
        return "denied"
    if cause is None and _DENIED_BY_A_RULE.fullmatch(error):
        return "denied"
    return "stopped" if error.startswith(_STOPPED) or cause == "aborted" else "error"


def _block(block: Any) -> Any:
    """Spell a file as MCP content does."""
    url = string(members(block).get("url", members(block).get("uri")))
    if url is None:
        return block
    return {"image_url": url} if url.startswith("data:") else {"uri": url}


def _tokens(usage: Any) -> Tokens:
    cache = members(usage).get("cache")
    read = count(usage, "input") + count(cache, "read", "write")
    return Tokens(read, count(cache, "read"), count(usage, "output", "reasoning"))
