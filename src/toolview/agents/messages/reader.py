"""The steps of a message list, as a session."""

from collections.abc import Iterator
from typing import Any

import msgspec

from toolview.agents.messages.api_formats import Step, steps_of
from toolview.core import exact_json
from toolview.core.model import Result
from toolview.core.wire_names import Label, wire_name
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, MessageRef
from toolview.logs.json_document import Document
from toolview.logs.reader import Reader
from toolview.logs.record_source import Place
from toolview.logs.records import DamagedRecord, decode

_STEP = msgspec.json.Decoder(Step)
# A list, perhaps under "messages", whose start has a key that messages have.
_OPENING = r'(?s)\s*(?:\{\s*"messages"\s*:\s*)?\[\s*\{(?:\s*"content"|.*"(?:role|call_id|server_label)"\s*:)'


def _records(data: bytes) -> Iterator[bytes]:
    try:
        messages = exact_json.loads(data.decode())
    except ValueError as error:
        raise DamagedRecord(str(error)) from None
    return map(msgspec.json.encode, steps_of(messages))


MESSAGE_LIST = Document(_OPENING, _records)


class MessagesReader(Reader):
    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return record == {"step": "start"}

    def read(self, record: bytes, place: Place) -> None:
        step = decode(_STEP, record)
        if step.step == "call":
            name = wire_name(step.server, step.name or "") or None
            label = Label(step.server, step.name) if step.server else self.label(name)
            self.index.start(CallRef(step.id, name, label, request=place))
        elif step.step == "result":
            # Some providers give parallel calls the same id, and answer them in order.
            waiting = (call for call in self.index.running.values() if call.id == step.id)
            call = next(waiting, None) or self.index.call(step.id)
            call.response = place
            self.index.finish(call, "error" if step.has_failed else "ok")
        elif step.step != "start" and step.content.strip():
            if step.step == "user":
                self.index.end_turn()
            self.index.add(MessageRef(step.step, place))

    def load_arguments(self, call: CallRef) -> str:
        return "" if call.request is None else self._content(call.request)

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        return Result(mcp_content.content_of(exact_json.loads(self._content(call.response))))

    def load_message(self, message: MessageRef) -> str:
        return self._content(message.place)

    def _content(self, place: Place) -> str:
        return decode(_STEP, self.fetch(place)).content
