"""The steps that were made of a session's spans, as a session."""

from typing import Any

from msgspec import UNSET

from toolview.agents.otel.steps import STEP, CallStep, Request, Start, Words
from toolview.core import exact_json
from toolview.core.model import Result, Tokens
from toolview.core.wire_names import Label, NameRule
from toolview.logs import mcp_content
from toolview.logs.definitions import Definition
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import decode, source_of


class StepReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._calls: dict[Place, CallRef] = {}
        self._children: dict[Place, list[CallRef]] = {}

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return record.get("otel") == "start"

    def read(self, record: bytes, place: Place) -> None:
        step = decode(STEP, record)
        if isinstance(step, Start):
            self.index.describe(id=step.id)
            self.index.change_directory(step.cwd)
        elif isinstance(step, Words):
            self.index.add(MessageRef(step.role, place))
        elif isinstance(step, Request):
            self._read_request(step, place)
        else:
            self._read_call(step, place)

    def load_arguments(self, call: CallRef) -> str:
        return self._step_of(call).arguments

    def load_result(self, call: CallRef) -> Result | None:
        step = self._step_of(call)
        if step.state not in ("ok", "error"):
            return None
        if not len(step.content):
            return Result(is_recorded=False)
        structured = exact_json.loads(source_of(step.structured)) if len(step.structured) else UNSET
        return Result(
            mcp_content.content_of(exact_json.loads(source_of(step.content))), structured=structured
        )

    def load_message(self, message: MessageRef) -> str:
        step = decode(STEP, self.fetch(message.place))
        assert isinstance(step, Words)
        return step.text

    def _step_of(self, call: CallRef) -> CallStep:
        step = decode(STEP, self.fetch(call.request))
        assert isinstance(step, CallStep)
        return step

    def _read_request(self, step: Request, place: Place) -> None:
        self.index.count_tokens(place, Tokens(*step.tokens))
        for tool in step.tools:
            self.index.offered[tool["name"]] = self.label(tool["name"])
            self.index.definitions[tool["name"]] = Definition(tool.get("description"), tool["parameters"])

    def _read_call(self, step: CallStep, place: Place) -> None:
        label = Label(step.server, step.tool or step.name) if step.server else self.label(step.name)
        if place not in self._calls:
            self._calls[place] = self.index.start(CallRef(step.id, step.name, label, request=place))
        call = self._calls[place]
        call.id, call.name, call.label, call.state = step.id, step.name, label, step.state
        call.started_ms, call.duration_ms = step.started_ms, step.duration_ms
        if step.server and step.name in self.index.offered:
            self.index.offered[step.name] = label
        if step.parent is not None:
            self._children.setdefault(step.parent, []).append(call)
        # In a growing file, a call may be known before the call that made it.
        self._adopt_children(step.parent)
        self._adopt_children(place)
        if step.state == "running":
            self.index.changes.append(call.position)
        else:
            self.index.finish(call, step.state)

    def _adopt_children(self, place: Place) -> None:
        if parent := self._calls.get(place):
            for child in self._children.pop(place, ()):
                child.parent, child.parent_position = parent.id, parent.position
                self.index.changes.append(child.position)
