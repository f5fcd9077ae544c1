"""How calls ended that have no result. Some hosts never tell a view of a protocol error or a cancellation."""

from collections import deque
from typing import Any, Literal

import msgspec
from msgspec import Raw

from toolview.logs.mcp_content import protocol_error_text
from toolview.logs.records import DamagedRecord, decode, members, value_of
from toolview.logs.request_ids import pop_request
from toolview.wrap import jsonrpc

_MOST_KEPT = 50

Outcome = dict[str, Any]


class _Question(msgspec.Struct):
    """A view knows no request id, so it names its call by the tool and the arguments, as JSON text."""

    want: Literal["outcome"]
    tool: str
    arguments: str


_QUESTION = msgspec.json.Decoder(_Question)


class CallOutcomes:
    def __init__(self) -> None:
        self._running: dict[object, jsonrpc.Params] = {}
        self._untold: deque[tuple[jsonrpc.Params, Outcome]] = deque(maxlen=_MOST_KEPT)

    @property
    def are_awaited(self) -> bool:
        return bool(self._running)

    def note_call(self, request_id: object, call: jsonrpc.Params) -> None:
        self._running[request_id] = call

    def note_cancellation(self, request_id: object) -> None:
        if call := pop_request(self._running, request_id):
            self._untold.append((call, {"state": "stopped"}))

    def note_answer(self, answer: jsonrpc.Message) -> None:
        call = pop_request(self._running, answer.id)
        if call and answer.error is not None:
            content = [{"type": "text", "text": protocol_error_text(members(answer.error))}]
            self._untold.append((call, {"state": "error", "result": {"content": content, "isError": True}}))

    def answer(self, request: Raw) -> Outcome | None:
        """Answer a view that asks how its call has ended. None if it asks something else."""
        try:
            question = decode(_QUESTION, request)
        except DamagedRecord:
            return None
        arguments = members(value_of(question.arguments.encode()))

        def is_meant(call: jsonrpc.Params) -> bool:
            return call.name == question.tool and members(value_of(call.arguments)) == arguments

        for call, outcome in list(self._untold):
            if is_meant(call):
                # Each is told once, so that the view of a second try does not get the failure of the first.
                self._untold.remove((call, outcome))
                return outcome
        is_running = any(map(is_meant, list(self._running.values())))
        return {"state": "running" if is_running else "unknown"}
