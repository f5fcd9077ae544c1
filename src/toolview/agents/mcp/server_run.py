"""The calls of one run of a server. A call may take several requests: rounds of input, or polls of a task."""

from collections.abc import Callable

from toolview.agents.mcp.records import Message, Payload, Record
from toolview.core.model import Hints, Progress, State
from toolview.core.wire_names import Label, wire_name
from toolview.logs import mcp_content
from toolview.logs.definitions import Definition
from toolview.logs.index import CallRef, Index
from toolview.logs.record_source import Place
from toolview.logs.records import items, members, string, value_of
from toolview.logs.request_ids import pop_request

_ENDS_OF_A_TASK: dict[str, State] = {"failed": "error", "cancelled": "stopped"}


class ServerRun:
    def __init__(self, index: Index, header: Record, on_news: Callable[[], None]) -> None:
        """`on_news` is called when the server has told its name or its tools."""
        self.server = header.name or header.program
        self.own_name: str | None = None
        self.has_a_handshake = self.has_listed_all_tools = False
        self.calls: list[CallRef] = []
        self.tool_lists: list[Place] = []
        self._index, self._header, self._on_news = index, header, on_news
        self._hints: dict[str, Hints | None] = {}
        self._by_request: dict[object, CallRef] = {}
        self._by_progress_token: dict[str, CallRef] = {}
        self._by_task: dict[str, CallRef] = {}
        self._waiting_for_input: list[tuple[object, CallRef]] = []
        self._unconfirmed: set[int] = set()
        """The positions of tasks that seem to have ended, by a failed poll or a request to cancel them."""

    def take(self, record: Record, message: Message, place: Place) -> None:
        params = message.params
        if record.answers == "initialize":
            self.has_a_handshake = message.result is not None
        if message.result and self.own_name is None:
            self._learn_name(message.result)
        if record.answers == "tools/list" and message.result:
            self._catalog(message.result, place)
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

    def end(self, record: Record, place: Place) -> None:
        for call in self.calls:
            if call.state != "running":
                continue
            if record.was_stopped:
                self._index.finish(call, "stopped")
            else:
                self._finish(call, "error", record.at, place)

    def _learn_name(self, result: Payload) -> None:
        self.own_name = mcp_content.server_name_in({"serverInfo": result.server_info, "_meta": result.meta})
        if self.own_name is None or self._header.name:
            return
        self.server = self.own_name
        for call in self._by_request.values():
            call.name = wire_name(self.server, call.label.tool or "")
            call.label = Label(self.server, call.label.tool)
        self._on_news()

    def _catalog(self, listed: Payload, place: Place) -> None:
        for tool in map(members, items(listed.tools)):
            if name := string(tool.get("name")):
                self._index.offered[wire_name(self.server, name)] = Label(self.server, name)
                self._index.definitions[wire_name(self.server, name)] = Definition(
                    tool.get("description"), tool.get("inputSchema")
                )
                self._hints[name] = mcp_content.hints_of(tool)
        if self.has_listed_all_tools:
            self.tool_lists.clear()
        self.tool_lists.append(place)
        self.has_listed_all_tools = listed.next_cursor is None
        self._on_news()

    def _call(self, record: Record, message: Message, place: Place) -> None:
        params, tool = message.params, string(message.params.name) or ""
        call = self._resumed(params)
        if call is None:
            label = Label(self.server, tool)
            self._index.change_directory(self._header.cwd)
            call = self._index.start(
                CallRef(str(message.id), wire_name(self.server, tool), label, record.at, place)
            )
            call.id_scope = self._header.run
            self.calls.append(call)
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
        call = pop_request(self._by_request, request_id)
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
        call, result = pop_request(self._by_request, message.id), message.result
        if call is None:
            return
        if record.answers in ("tasks/get", "tasks/cancel"):
            self._answer_about_a_task(call, record, result, place)
        elif result and result.result_type == "input_required":
            self._waiting_for_input.append((result.request_state, call))
            self._show_progress(call, Progress(needs_input=True))
        elif result and record.answers == "tools/call" and result.task_handle:
            self._by_task[result.task_handle] = call
        elif call.state != "stopped" or (result and call.position in self._unconfirmed):
            has_failed = result is None or result.is_error is True
            self._finish(call, "error" if has_failed else "ok", record.at, place)

    def _answer_about_a_task(self, call: CallRef, record: Record, task: Payload | None, place: Place) -> None:
        if task:
            self._task_state(call, task, record.at, place)
        if call.state != "running":
            return
        # No poll need follow either of these, so each ends the call unless the task is heard of again.
        if task is None and record.answers == "tasks/get":
            self._finish(call, "error", record.at, place)
            self._unconfirmed.add(call.position)
        elif task and record.answers == "tasks/cancel":
            self._index.finish(call, "stopped", record.at)
            self._unconfirmed.add(call.position)

    def _task_state(self, call: CallRef, task: Payload, time: int | None, place: Place) -> None:
        if call.state != "running" and call.position not in self._unconfirmed:
            return
        if isinstance(result := value_of(task.result), dict):
            self._finish(call, "error" if result.get("isError") is True else "ok", time, place)
        elif state := _ENDS_OF_A_TASK.get(str(task.status)):
            self._finish(call, state, time, place)
        elif task.status_message or task.status == "input_required":
            needs_input = task.status == "input_required"
            self._show_progress(call, Progress(message=string(task.status_message), needs_input=needs_input))
        elif call.progress and call.progress.needs_input:
            self._show_progress(call, None)

    def _finish(self, call: CallRef, state: State, time: int | None, place: Place) -> None:
        if call.position in self._unconfirmed:
            self._unconfirmed.remove(call.position)
            call.duration_ms = None
        call.response = place
        self._index.finish(call, state, time)


def _number(value: object) -> float | None:
    return value if isinstance(value, int | float) and abs(value) < 1e18 else None
