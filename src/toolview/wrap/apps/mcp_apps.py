"""MCP Apps: gives each tool toolview's view, in a host that declares support. Results are never changed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from toolview.core import exact_json
from toolview.logs.mcp_content import server_name_in
from toolview.logs.records import items, members
from toolview.logs.request_ids import pop_request
from toolview.wrap import jsonrpc
from toolview.wrap.apps import app_view
from toolview.wrap.apps.call_outcomes import CallOutcomes
from toolview.wrap.apps.drawing import Drawer
from toolview.wrap.pipes import Take

_EXTENSION = "io.modelcontextprotocol/ui"
_RESOURCE_LISTS = {"resources/list": "resources", "resources/templates/list": "resourceTemplates"}
_AMENDED = ("initialize", "server/discover", "tools/list", *_RESOURCE_LISTS)
_METHOD_NOT_FOUND = -32601
# From 2026-07-28, a result that could be cached says for how long and for whom.
_CACHING = {"ttlMs": 0, "cacheScope": "private"}

Json = dict[str, Any]


class Apps:
    """Stands in both streams, and takes them line by line."""

    def __init__(self, name: str | None, to_host: Take, to_server: Take) -> None:
        self._name, self._to_host, self._to_server = name, to_host, to_server
        self._declared_at_start = False
        self._to_amend: dict[object, jsonrpc.Message] = {}
        self._outcomes = CallOutcomes()
        self._drawer = Drawer()
        # Apart, so that a view's page does not wait behind the cards.
        self._cards, self._quick_answers = ThreadPoolExecutor(1), ThreadPoolExecutor(1)

    def from_host(self, line: bytes) -> None:
        message = jsonrpc.read(line)
        if message is None or not self._takes(message):
            self._to_server(line)

    def from_server(self, line: bytes) -> None:
        if not line:
            self._quick_answers.shutdown()
            self._cards.shutdown()
        answer = jsonrpc.read(line) if self._to_amend or self._outcomes.are_awaited else None
        if answer and answer.method is None:
            self._outcomes.note_answer(answer)
            if request := pop_request(self._to_amend, answer.id):
                line = self._amended(request, line)
        self._to_host(line)

    def _takes(self, message: jsonrpc.Message) -> bool:
        """Take a request that is for the view, and note one whose answer matters."""
        params = message.params or jsonrpc.Params()
        if message.method == "notifications/cancelled":
            self._outcomes.note_cancellation(params.request_id)
        if message.id is None or not self._has_apps(message.method, params):
            return False
        if message.method == "resources/read" and app_view.is_own(params.uri):
            self._reply(self._quick_answers, message, lambda: app_view.resource(params.uri))
            return True
        if message.method == "tools/call" and params.name == jsonrpc.DRAW_TOOL:
            self._answer_a_view(message, params)
            return True
        if message.method == "tools/call":
            self._outcomes.note_call(message.id, params)
        elif message.method in _AMENDED:
            self._to_amend[message.id] = message
        return False

    def _has_apps(self, method: str | None, params: jsonrpc.Params) -> bool:
        """Say whether a host shows views. It declares so at the start, or since 2026-07-28 each time."""
        if method == "initialize":
            self._declared_at_start = _declares_apps(params.capabilities)
        return self._declared_at_start or _declares_apps(params.own_capabilities)

    def _answer_a_view(self, request: jsonrpc.Message, params: jsonrpc.Params) -> None:
        if outcome := self._outcomes.answer(params.arguments):
            self._reply(self._quick_answers, request, lambda: _tool_result(exact_json.dumps(outcome)))
        else:
            self._reply(self._cards, request, lambda: _tool_result(self._drawer.draw(params.arguments)))

    def _reply(
        self, worker: ThreadPoolExecutor, request: jsonrpc.Message, result: Callable[[], Json]
    ) -> None:
        def reply() -> None:
            with suppress(OSError):
                self._to_host(_answer_to(request, result()))

        # The worker refuses once the server has ended, after which the host is sent nothing more.
        with suppress(RuntimeError):
            worker.submit(reply)

    def _amended(self, request: jsonrpc.Message, line: bytes) -> bytes:
        try:
            answer = exact_json.loads(line.decode())
        except ValueError:
            return line
        result = answer.get("result")
        if key := _RESOURCE_LISTS.get(request.method or ""):
            # The host asks because the relay declared resources, which the server may not have.
            is_unknown = members(answer.get("error")).get("code") == _METHOD_NOT_FOUND
            return _answer_to(request, {key: []}) if is_unknown else line
        if not isinstance(result, dict):
            return line
        self._name = self._name or server_name_in(result)
        if request.method == "tools/list":
            is_last = result.get("nextCursor") is None
            result["tools"] = app_view.offered_with(items(result.get("tools")), self._name, is_last=is_last)
        else:
            result["capabilities"] = _with_apps(members(result.get("capabilities")))
        if "cacheScope" in result:
            result["cacheScope"] = "private"
        return exact_json.dumps_bytes(answer) + b"\n"


def _declares_apps(capabilities: object) -> bool:
    settings = members(members(capabilities).get("extensions")).get(_EXTENSION)
    return app_view.MEDIA_TYPE in items(members(settings).get("mimeTypes"))


def _with_apps(capabilities: Json) -> Json:
    extensions: Json = {_EXTENSION: {}} | members(capabilities.get("extensions"))
    return {"resources": {}} | capabilities | {"extensions": extensions}


def _tool_result(text: str | None) -> Json:
    if text is None:
        return {"content": [{"type": "text", "text": "The card could not be drawn."}], "isError": True}
    return {"content": [{"type": "text", "text": text}]}


def _answer_to(request: jsonrpc.Message, result: Json) -> bytes:
    if request.params and request.params.own_capabilities is not None:
        result = result | {"resultType": "complete"}
        if request.method != "tools/call":
            result |= _CACHING
    return exact_json.dumps_bytes({"jsonrpc": "2.0", "id": request.id, "result": result}) + b"\n"
