"""Sends a host's messages to a remote server. It renews a session that has expired, and repeats no call."""

import secrets
from collections.abc import Awaitable, Callable
from typing import Any

import anyio
from anyio.abc import ObjectSendStream
from mcp.shared.exceptions import ConnectionClosedError
from mcp.shared.message import ClientMessageMetadata, SessionMessage
from mcp.types import (
    INTERNAL_ERROR,
    ErrorData,
    JSONRPCError,
    JSONRPCNotification,
    JSONRPCRequest,
    JSONRPCResponse,
)
from mcp_types import JSONRPCMessage

from toolview.logs.request_ids import pop_request
from toolview.wrap.remote.failures import describe_failure
from toolview.wrap.remote.http_client import HttpClient
from toolview.wrap.remote.request_headers import RequestHeaders

_OWN_REQUEST_SECONDS = 330
"""Enough for a login, which any request may set off."""
_MOST_PAGES = 100

Answer = JSONRPCResponse | JSONRPCError
ToHost = Callable[[JSONRPCMessage], Awaitable[None]]


class RemoteSession:
    def __init__(self, client: HttpClient, to_server: Any, to_host: ToHost) -> None:
        self._client, self._to_server, self._to_host = client, to_server, to_host
        self._headers = RequestHeaders()
        self._greeting: JSONRPCRequest | None = None
        self._may_have_restarted = False
        self._methods: dict[object, str] = {}
        """Those of the requests that have no answer yet."""
        self._own_requests: dict[object, ObjectSendStream[Answer]] = {}

    @property
    def owes_an_answer(self) -> bool:
        return any(method != "subscriptions/listen" for method in self._methods.values())

    async def send(self, message: JSONRPCMessage) -> None:
        if isinstance(message, JSONRPCRequest) and (refusal := await self._prepare_for(message)):
            await self._to_host(JSONRPCError(jsonrpc="2.0", id=message.id, error=refusal))
            return
        if isinstance(message, JSONRPCNotification) and message.method == "notifications/cancelled":
            pop_request(self._methods, (message.params or {}).get("requestId"))
        await self._post(message)

    async def receive(self, received: SessionMessage) -> None:
        message = received.message
        if not isinstance(message, Answer):
            await self._to_host(message)
            return
        # The SDK says beside an error of its own making that the connection failed, and why.
        if getattr(received.metadata, "error_type", None) is ConnectionClosedError:
            self._may_have_restarted = True
            message = self._failure(message.id, getattr(received.metadata, "cause", None))
        if isinstance(message, JSONRPCResponse):
            self._headers.learn(self._methods.get(message.id, ""), message.result)
        if own := self._own_requests.pop(message.id, None):
            await own.send(message)
        else:
            await self._to_host(message)
        pop_request(self._methods, message.id)

    async def _prepare_for(self, request: JSONRPCRequest) -> ErrorData | None:
        """Do what must come before a request. An error says why it cannot be sent."""
        params = request.params or {}
        if request.method == "initialize":
            self._greeting = request
            self._may_have_restarted = self._client.needs_a_new_session = False
        if self._headers.lacks_a_schema(request.method, params):
            await self._list_tools(params["_meta"])
        if self._greeting is None:
            return None
        # A server that was down has probably forgotten the session. A ping finds out, and spares the call.
        if self._may_have_restarted:
            self._may_have_restarted = False
            await self._ask("ping", {})
        if not self._client.needs_a_new_session:
            return None
        answer = await self._ask("initialize", self._greeting.params or {})
        if isinstance(answer, JSONRPCError):
            return answer.error
        self._client.needs_a_new_session = False
        await self._post(JSONRPCNotification(jsonrpc="2.0", method="notifications/initialized"))
        return None

    async def _list_tools(self, meta: Any) -> None:
        params = {"_meta": meta}
        for _ in range(_MOST_PAGES):
            page = await self._ask("tools/list", params)
            if isinstance(page, JSONRPCError) or page.result.get("nextCursor") is None:
                return
            params["cursor"] = page.result["nextCursor"]

    async def _ask(self, method: str, params: dict[str, Any]) -> Answer:
        """Make a request of the relay's own, of which the host hears nothing."""
        request_id = f"toolview-{secrets.token_hex(6)}"
        self._own_requests[request_id], answers = anyio.create_memory_object_stream[Answer](1)
        await self._post(JSONRPCRequest(jsonrpc="2.0", id=request_id, method=method, params=params))
        with anyio.move_on_after(_OWN_REQUEST_SECONDS):
            return await answers.receive()
        return self._failure(request_id, None)

    async def _post(self, message: JSONRPCMessage) -> None:
        if isinstance(message, JSONRPCRequest):
            self._methods[message.id] = message.method
        headers = self._headers.of(getattr(message, "method", None), getattr(message, "params", None) or {})
        await self._to_server.send(SessionMessage(message, ClientMessageMetadata(headers=headers)))

    def _failure(self, request_id: int | str | None, cause: BaseException | None) -> JSONRPCError:
        error = ErrorData(code=INTERNAL_ERROR, message=describe_failure(self._client.endpoint.host, cause))
        return JSONRPCError(jsonrpc="2.0", id=request_id, error=error)
