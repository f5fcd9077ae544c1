"""HTTP within hard bounds of time and size."""

import threading
import zlib
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import copy_context
from typing import NamedTuple, TypeVar

import httpx

from toolview.tools import cancelling
from toolview.tools.result import ToolError

T = TypeVar("T")

_HEADERS = {"user-agent": "toolview", "accept-encoding": "gzip"}
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


class Reply(NamedTuple):
    status: int
    headers: httpx.Headers
    body: bytes
    cut: bool


def with_client(seconds: int, what: str, work: Callable[[httpx.Client], T], *, proxies: bool) -> T:
    """Run some work with a client, under one deadline for all of it.

    httpx times each read alone, so a server that drips bytes could hold it for ever. This cannot.
    """
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work(client))
        except Exception as error:
            outcome.set_exception(error)

    # A connection is never reused: it was verified for one name, and the next may share its address.
    fresh = httpx.Limits(max_keepalive_connections=0)
    tls = httpx.create_ssl_context()
    with httpx.Client(
        headers=_HEADERS, timeout=seconds, trust_env=proxies, limits=fresh, verify=tls
    ) as client:
        threading.Thread(target=copy_context().run, args=(attempt,), daemon=True).start()
        try:
            cancelling.wait(lambda patience: wait([outcome], patience).done, seconds)
            return outcome.result(0)
        except (TimeoutError, httpx.TimeoutException):
            raise ToolError(f"{what} took more than {seconds} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error, UnicodeError) as error:
            raise ToolError(f"{what} failed: {error}") from None


def send(client: httpx.Client, request: httpx.Request, max_bytes: int) -> Reply:
    response = client.send(request, stream=True)
    try:
        body, whole = (b"", True) if response.has_redirect_location else _read(response, max_bytes + 1)
    finally:
        response.close()
    return Reply(response.status_code, response.headers, body[:max_bytes], len(body) > max_bytes or not whole)


def _read(response: httpx.Response, limit: int) -> tuple[bytes, bool]:
    """Read the body, and say whether it came to its end.

    httpx would put no bound on what a chunk expands to.
    """
    encoding = response.headers.get("content-encoding", "identity").lower()
    if encoding not in ("identity", "gzip", "deflate"):
        raise ToolError(f"the server used an encoding that was not asked for: {encoding}")
    inflater, body = zlib.decompressobj(_GZIP_OR_ZLIB), bytearray()
    for chunk in response.iter_raw():
        cancelling.check()
        while chunk and len(body) < limit:
            if inflater.eof:  # gzip allows one stream after another.
                inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
            body += chunk if encoding == "identity" else inflater.decompress(chunk, limit - len(body))
            chunk = inflater.unused_data
        if len(body) >= limit:
            break
    return bytes(body), encoding == "identity" or inflater.eof or not body
