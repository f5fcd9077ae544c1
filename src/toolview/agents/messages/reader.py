"""The steps of a message list, as a session."""

from collections.abc import Iterator
from typing import Any

import msgspec

from toolview.agents.messages.message_lists import steps_of
from toolview.agents.messages.steps import Step
from toolview.core import exact_json
from toolview.core.exit_status import ExitStatus
from toolview.core.model import Result
from toolview.core.wire_names import Label, wire_name
from toolview.logs import mcp_content
from toolview.logs.definitions import Definition
from toolview.logs.index import CallRef, MessageRef
from toolview.logs.json_document import Document
from toolview.logs.reader import Reader
from toolview.logs.record_source import Place
from toolview.logs.records import DamagedRecord, decode, exact_members, repaired

_STEP = msgspec.json.Decoder(Step)
_OPENING = r"""(?sx)\s*(?:
    # A list, perhaps in an object such as a request's body, whose start has a key that messages have.
    (?:\{\s*(?:"model"\s*:\s*"[^"]*"\s*,\s*)?"(?:messages|history|input)"\s*:\s*)?
    \[\s*\{(?:\s*"(?:content|parts|lc)"|.*"(?:role|call_id|server_label|additional_kwargs|part_kind)"\s*:)
    # SWE-agent's trajectory, whose messages come further on.
    | \{\s*"environment"\s*:\s*"[^"]*"\s*,\s*"trajectory"
)"""


def _records(data: bytes) -> Iterator[bytes]:
    try:
        messages = exact_json.loads(repaired(data))
    except ValueError as error:
        raise DamagedRecord(str(error)) from None
    return map(msgspec.json.encode, steps_of(messages))


MESSAGE_LIST = Document(_OPENING, _records)
MESSAGE_LIST.file_names = ("*.json", "*.traj")


class MessagesReader(Reader):
    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return record == {"step": "start"}

    def read(self, record: bytes, place: Place) -> None:
        step = decode(_STEP, record)
        if step.step == "call":
            self._start(step).request = place
        elif step.step == "result":
            call = self._call_answered_by(step) or self._start(step)
            call.response, call.exit_status = place, ExitStatus(step.exit_code)
            self.index.finish(call, step.state)
        elif step.step == "offer":
            self._offer(step)
        elif step.step == "unread":
            self.index.count_unread("a form of message that is not read")
        elif step.step != "start" and step.content.strip():
            if step.step == "user":
                self.index.end_turn()
            self.index.add(MessageRef(step.step, place))

    def load_arguments(self, call: CallRef) -> str:
        return "" if call.request is None else self._step_at(call.request).content

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        step = self._step_at(call.response)
        if not step.content:
            return Result(is_recorded=False)
        structured = exact_json.loads(step.structured) if step.structured else msgspec.UNSET
        meta = msgspec.UNSET if step.exit_code is None else {"exitCode": step.exit_code}
        return Result(mcp_content.content_of(exact_json.loads(step.content)), meta, structured)

    def load_message(self, message: MessageRef) -> str:
        return self._step_at(message.place).content

    def _step_at(self, place: Place) -> Step:
        return decode(_STEP, self.fetch(place))

    def _named(self, step: Step) -> tuple[str | None, Label]:
        name = wire_name(step.server, step.name or "") or None
        return name, Label(step.server, step.name) if step.server else self.label(name)

    def _start(self, step: Step) -> CallRef:
        call_id = step.id or f"call-{self.index.call_count + 1}"
        return self.index.start(CallRef(call_id, *self._named(step), parent=step.parent))

    def _call_answered_by(self, result: Step) -> CallRef | None:
        # Some providers give parallel calls the same id, or none, and answer them in order.
        waiting = self.index.running.values()
        if not result.id:
            return next((call for call in waiting if result.name in (None, call.name)), None)
        call = next((call for call in waiting if call.id == result.id), self.index.by_id.get(result.id))
        # A second result must not take the place of the first.
        return call if call and call.response is None else None

    def _offer(self, step: Step) -> None:
        name, label = self._named(step)
        tool = exact_members(step.content.encode())
        self.index.offered[name or ""] = label
        schema = tool.get("input_schema", tool.get("parameters"))
        self.index.definitions[name or ""] = Definition(tool.get("description"), schema)
