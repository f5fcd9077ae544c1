"""MCP Apps: gives each tool toolview's view, in a host that declares support. Results are never changed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from toolview.core import exact_json
from toolview.logs.mcp_content import server_name_in
from toolview.logs.records import items, members
from toolview.wrap import jsonrpc
from toolview.wrap.apps import app_view
from toolview.wrap.pipes import LineSplitter, Take

_CAPABILITIES_KEY = "io.modelcontextprotocol/clientCapabilities"
_EXTENSION = "io.modelcontextprotocol/ui"
_RESOURCE_LISTS = {"resources/list": "resources", "resources/templates/list": "resourceTemplates"}
_AMENDED = ("initialize", "server/discover", "tools/list", *_RESOURCE_LISTS)
_METHOD_NOT_FOUND = -32601
# From 2026-07-28, a result that could be cached says for how long and for whom.
_CACHING = {"ttlMs": 0, "cacheScope": "private"}

Json = dict[str, Any]


class Apps:
    def __init__(self, name: str | None, to_host: Take, to_server: Take) -> None:
        self._name, self._to_host, self._to_server = name, to_host, to_server
        self._host_lines, self._server_lines = LineSplitter(), LineSplitter()
        self._declared_at_start = self._is_needed = False
        self._asked: dict[object, jsonrpc.Message] = {}
        self._drawing = ThreadPoolExecutor(2)

    def from_host(self, chunk: bytes) -> None:
        for line in self._host_lines.feed(chunk):
            request = jsonrpc.read(line)
            if not (request and self._has_apps(request) and self._answers(request)):
                self._to_server(line)
        if not chunk:
            self._to_server(chunk)

    def from_server(self, chunk: bytes) -> None:
        if not self._is_needed:
            self._to_host(chunk)
            return
        for line in self._server_lines.feed(chunk):
            answer = jsonrpc.read(line) if self._asked else None
            request = self._asked.pop(answer.id, None) if answer and answer.method is None else None
            self._to_host(self._amended(request, line) if request else line)
        if not chunk:
            self._to_host(chunk)

    def _has_apps(self, request: jsonrpc.Message) -> bool:
        """Say whether a host shows views. It declares so at the start, or since 2026-07-28 each time."""
        params = request.params or jsonrpc.Params()
        if request.method == "initialize":
            self._declared_at_start = _declares_apps(params.capabilities)
        is_a_request = request.id is not None and request.method is not None
        return is_a_request and (self._declared_at_start or _declares_apps(_own_capabilities(request)))

    def _answers(self, request: jsonrpc.Message) -> bool:
        """Take a request that is for the view, and note one whose answer needs amending."""
        self._is_needed = True
        params = request.params or jsonrpc.Params()
        if request.method == "tools/call" and params.name == jsonrpc.DRAW_TOOL:
            self._drawing.submit(self._reply, request, lambda: app_view.draw(bytes(params.arguments)))
            return True
        if request.method == "resources/read" and app_view.is_own(params.uri):
            self._drawing.submit(self._reply, request, lambda: app_view.resource(params.uri))
            return True
        if request.method in _AMENDED:
            self._asked[request.id] = request
        return False

    def _reply(self, request: jsonrpc.Message, result_of: Callable[[], Json]) -> None:
        with suppress(OSError):
            self._to_host(_answer_to(request, result_of()))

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
            result["tools"] = app_view.offered_with(
                items(result.get("tools")), self._name, is_last=not result.get("nextCursor")
            )
        else:
            result["capabilities"] = {"resources": {}} | members(result.get("capabilities"))
        if "cacheScope" in result:
            result["cacheScope"] = "private"
        return exact_json.dumps(answer).encode() + b"\n"


def _own_capabilities(request: jsonrpc.Message) -> object:
    return members(request.params and request.params.meta).get(_CAPABILITIES_KEY)


def _declares_apps(capabilities: object) -> bool:
    settings = members(members(capabilities).get("extensions")).get(_EXTENSION)
    return app_view.MEDIA_TYPE in items(members(settings).get("mimeTypes"))


def _answer_to(request: jsonrpc.Message, result: Json) -> bytes:
    if _own_capabilities(request) is not None:
        result = result | {"resultType": "complete"} | ({} if request.method == "tools/call" else _CACHING)
    return exact_json.dumps({"jsonrpc": "2.0", "id": request.id, "result": result}).encode() + b"\n"
