"""Why a request to a remote server failed, in words that hold no secret."""

import os
import socket
import ssl

import httpx2
from mcp.client.oauth import OAuthError, OAuthUnavailableError


def describe_failure(host: str, cause: BaseException | None) -> str:
    """Word the error under a request that got no answer. With none, its stream ended too early."""
    if isinstance(cause, OAuthUnavailableError):
        return f"The login to {host} is unavailable for now: {cause}"
    if isinstance(cause, OAuthError):
        return f"{host} needs a login (401 Unauthorized), which failed: {cause}"
    if isinstance(
        cause, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError
    ) and not _is_a_resumption(cause):
        return f"Cannot connect to {host}: {_systems_words(cause)}"
    return f"The connection to {host} was lost before the answer came. The request may have been carried out."


def _is_a_resumption(error: httpx2.RequestError) -> bool:
    """Say whether the SDK was asking for the rest of a stream, whose call the server had already begun."""
    return "last-event-id" in error.request.headers


def _systems_words(error: BaseException) -> str:
    if isinstance(error, httpx2.ConnectTimeout):
        return "timed out"
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, ssl.SSLError | socket.gaierror):
            return str(inner.strerror)
        if isinstance(inner, OSError) and inner.errno:
            return os.strerror(inner.errno)
        if isinstance(inner, BaseExceptionGroup):
            inner = inner.exceptions[0]
        else:
            inner = inner.__cause__ or inner.__context__
    return type(error).__name__
