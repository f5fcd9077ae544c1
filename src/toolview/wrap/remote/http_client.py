"""The HTTP client under the SDK's transport. It logs in, and keeps the cause of a refusal."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx2
from mcp.client.oauth import BrowserAuth, FileOAuthStore
from mcp.client.streamable_http import MCP_SESSION_ID, streamable_http_client
from mcp.types import INTERNAL_ERROR, INVALID_PARAMS, METHOD_NOT_FOUND

from toolview.core.user_folders import logins_folder
from toolview.logs.records import members, value_of
from toolview.wrap.remote.endpoint import Endpoint
from toolview.wrap.remote.lone_surrogates import with_mended_body

# The host decides how long a call may take, so reading has no limit.
_TIMEOUTS = httpx2.Timeout(30, read=None)


class HttpClient(httpx2.AsyncClient):
    def __init__(self, endpoint: Endpoint) -> None:
        login = None
        if not endpoint.has_its_own_login:
            login = BrowserAuth("toolview", store=FileOAuthStore(logins_folder(), encryption_key=None))
        limits = httpx2.Limits(max_connections=None)
        super().__init__(headers=endpoint.headers, auth=login, timeout=_TIMEOUTS, limits=limits)
        self.endpoint = endpoint
        self.needs_a_new_session = False
        self._expired_sessions: set[str] = set()

    @asynccontextmanager
    async def transport(self) -> AsyncIterator[Any]:
        """Give the SDK's two streams of messages. No failure closes them, and no message is too large."""
        connection = streamable_http_client(
            self.endpoint.url, http_client=self, max_sse_event_size=None, keep_open_on_network_error=True
        )
        async with self, connection as streams:
            yield streams

    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        # The transport would name the old session even as it asks for a new one.
        if request.headers.get(MCP_SESSION_ID) in self._expired_sessions:
            del request.headers[MCP_SESSION_ID]
        response = await super().send(request, **options)
        if response.is_success and options.get("stream"):
            return with_mended_body(response)
        if request.method != "POST" or not (response.is_error or _leads_elsewhere(response)):
            return response
        await response.aread()
        error = self._error_in(response, request.headers.get(MCP_SESSION_ID))
        # The transport passes on a JSON-RPC error, and would lose the status of any other.
        answer = {"jsonrpc": "2.0", "id": None, "error": error}
        return httpx2.Response(max(response.status_code, 400), json=answer, request=request)

    def _error_in(self, response: httpx2.Response, session: str | None) -> dict[str, Any]:
        host, status = self.endpoint.host, response.status_code
        if response.next_request:
            # The transport would name the whole address, whose path may hold a key.
            target = response.next_request.url
            message = f"{host} redirects to {target.scheme}://{target.netloc.decode()}. Use that address."
            return {"code": INTERNAL_ERROR, "message": message}
        body = members(value_of(response.content))
        error = members(body.get("error")) if "jsonrpc" in body else {}
        if session and _says_the_session_is_unknown(response, error):
            self._expired_sessions.add(session)
            self.needs_a_new_session = True
            return {"code": INTERNAL_ERROR, "message": f"The session with {host} has expired. Try again."}
        if "code" in error and status not in (401, 403):
            return error
        # The body is left out, since a refusal may repeat the key that it refuses.
        message = f"{host} answered {status} {httpx2.codes.get_reason_phrase(status)}"
        return {"code": METHOD_NOT_FOUND if status == 404 else INTERNAL_ERROR, "message": message}


def _leads_elsewhere(response: httpx2.Response) -> bool:
    """Say whether an answer is a redirect that the transport does not follow."""
    if response.next_request is None:
        return False
    old, new = response.request.url, response.next_request.url
    return (old.host, old.port) != (new.host, new.port) or (old.scheme, new.scheme) == ("https", "http")


def _says_the_session_is_unknown(response: httpx2.Response, error: dict[str, Any]) -> bool:
    # A server that has read the request's method and arguments has found its session.
    if error.get("code") in (METHOD_NOT_FOUND, INVALID_PARAMS):
        return False
    # The protocol asks for 404. Many servers answer 400, as in "No valid session ID provided".
    status = response.status_code
    return status == 404 or (status == 400 and "session" in response.text.lower())
