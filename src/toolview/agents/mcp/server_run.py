"""The calls of one run of a server. A call may take several requests: rounds of input, or polls of a task."""

from toolview.agents.mcp.records import Message, Payload, Record
from toolview.core.model import Hints, Progress, State
from toolview.core.wire_names import Label, wire_name
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index
from toolview.logs.record_source import Place
from toolview.logs.records import items, members, string

_ENDS_OF_A_TASK: dict[str, State] = {"failed": "error", "cancelled": "stopped"}


class Run:
    def __init__(self, index: Index, given_name: str | None, program: str | None) -> None:
        self._index, self._server, self._is_named = index, given_name or program, given_name is not None
        self._hints: dict[str, Hints | None] = {}
        self._by_request: dict[object, CallRef] = {}
        self._by_progress_token: dict[str, CallRef] = {}
        self._by_task: dict[str, CallRef] = {}
        self._waiting_for_input: list[tuple[object, CallRef]] = []
        index.describe(title=self._server)

    def take(self, record: Record, message: Message, place: Place) -> None:
        params = message.params
        if message.result:
            self._learn_name(message.result)
        if record.answers == "tools/list" and message.result:
            self._catalog(message.result)
        elif record.answers:
            self._answer(record, message, place)
        elif message.method == "tools/call":
            self._call(record, message, place)
        elif message.method == "notifications/cancelled":
            self._cancel(params.request_id, record.at)
        elif message.method == "notifications/progress":
            self._advance(params)
        elif call := self._by_task.get(str(params.task_id)):
            if message.id is None:
                self._task_state(call, params, record.at, place)
            else:
                self._by_request[message.id] = call

    def end(self) -> None:
        waiting = [call for _, call in self._waiting_for_input]
        for call in [*self._by_request.values(), *self._by_task.values(), *waiting]:
            if call.state == "running":
                self._index.finish(call, "stopped")

    def _learn_name(self, result: Payload) -> None:
        if self._is_named:
            return
        name = mcp_content.server_name_in({"serverInfo": result.server_info, "_meta": result.meta})
        if name is None:
            return
        self._server, self._is_named = name, True
        self._index.describe(title=name)
        for call in self._by_request.values():
            call.name, call.label = wire_name(name, call.label.tool or ""), Label(name, call.label.tool)

    def _catalog(self, listed: Payload) -> None:
        for tool in map(members, items(listed.tools)):
            if name := string(tool.get("name")):
                self._index.offered[wire_name(self._server, name)] = Label(self._server, name)
                self._index.schemas[wire_name(self._server, name)] = members(tool.get("inputSchema"))
                self._hints[name] = mcp_content.hints_of(tool)
        self._index.lists_all_tools = not listed.next_cursor

    def _call(self, record: Record, message: Message, place: Place) -> None:
        params, tool = message.params, string(message.params.name) or ""
        call = self._resumed(params) or self._index.start(
            CallRef(
                str(message.id), wire_name(self._server, tool), Label(self._server, tool), record.at, place
            )
        )
        call.hints = self._hints.get(tool)
        self._by_request[message.id] = call
        if (token := members(params.meta).get("progressToken")) is not None:
            self._by_progress_token[repr(token)] = call

    def _resumed(self, params: Payload) -> CallRef | None:
        """Find the call that a request sends again with the input that the server asked for."""
        if params.request_state is None and not len(params.input_responses):
            return None
        for at, (state, call) in enumerate(self._waiting_for_input):
            if (state, call.label.tool) == (params.request_state, params.name):
                del self._waiting_for_input[at]
                self._show_progress(call, None)
                return call
        return None

    def _cancel(self, request_id: object, time: int | None) -> None:
        call = self._by_request.pop(request_id, None) if isinstance(request_id, str | int) else None
        # To cancel a poll leaves its task running.
        if call and call not in self._by_task.values():
            self._index.finish(call, "stopped", time)

    def _advance(self, news: Payload) -> None:
        call = self._by_progress_token.get(repr(news.progress_token))
        if call and call.state == "running":
            self._show_progress(
                call, Progress(_number(news.progress), _number(news.total), string(news.message))
            )

    def _show_progress(self, call: CallRef, progress: Progress | None) -> None:
        if progress != call.progress:
            call.progress = progress
            self._index.changes.append(call.position)

    def _answer(self, record: Record, message: Message, place: Place) -> None:
        call, result = self._by_request.pop(message.id, None), message.result
        if call is None:
            return
        if record.answers in ("tasks/get", "tasks/cancel"):
            self._task_state(call, result or Payload(), record.at, place)
        elif result and result.result_type == "input_required":
            self._waiting_for_input.append((result.request_state, call))
            self._show_progress(call, Progress(needs_input=True))
        elif result and (task := members(result.task).get("taskId") or result.task_id):
            self._by_task[str(task)] = call
        elif call.state != "stopped":
            self._finish(
                call, "error" if result is None or result.is_error is True else "ok", record.at, place
            )

    def _task_state(self, call: CallRef, task: Payload, time: int | None, place: Place) -> None:
        if call.state != "running":
            return
        if task.result is not None:
            self._finish(call, "error" if task.result.is_error is True else "ok", time, place)
        elif state := _ENDS_OF_A_TASK.get(str(task.status)):
            self._finish(call, state, time, place)
        elif task.status_message or task.status == "input_required":
            self._show_progress(
                call,
                Progress(message=string(task.status_message), needs_input=task.status == "input_required"),
            )

    def _finish(self, call: CallRef, state: State, time: int | None, place: Place) -> None:
        call.response = place
        self._index.finish(call, state, time)


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and abs(value) < 1e18 else None
