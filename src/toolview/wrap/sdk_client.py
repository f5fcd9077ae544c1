"""A connection to a server through the official SDK, for the commands that make calls of their own."""

import logging
import sys
import tempfile
from collections.abc import Awaitable, Callable
from typing import Any, TextIO, TypeVar

import anyio
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.oauth import OAuthError
from mcp.client.stdio import stdio_client
from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError

from toolview.cards.summaries.error import summarize_error
from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.logs.mcp_content import protocol_error_text
from toolview.wrap.recording.recorded_transport import recorded
from toolview.wrap.recording.recorder import Recorder
from toolview.wrap.remote.endpoint import Endpoint
from toolview.wrap.remote.failures import describe_failure
from toolview.wrap.remote.http_client import HttpClient
from toolview.wrap.server_process import given_environment

T = TypeVar("T")
Json = dict[str, Any]
Server = Endpoint | list[str]
"""A remote server, or the command of a local one."""


def with_client(
    server: Server, work: Callable[[Client], Awaitable[T]], recorder: Recorder | None = None, **settings: Any
) -> T:
    """Connect with the SDK's `settings`, and do some work. A failure is a ToolviewError of one line."""
    # The SDK logs a traceback for what becomes one line here.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)

    async def connected(transport: Any) -> T:
        async with Client(transport, validate_tool_results=False, **settings) as client:
            return await work(client)

    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as its_errors:
        transport = _transport(server, its_errors)
        try:
            outcome = anyio.run(connected, recorded(transport, recorder) if recorder else transport)
        except Exception as error:
            its_errors.seek(0)
            raise _in_one_line(error, server, its_errors.read()) from None
        its_errors.seek(0)
        sys.stderr.write(its_errors.read())
    return outcome


async def list_tools(client: Client) -> list[Json]:
    tools: dict[str, Json] = {}
    cursor: str | None = None
    asked: set[str | None] = set()
    # An empty cursor is a cursor too. A server that means the end by it would give the same page for ever.
    while cursor not in asked:
        asked.add(cursor)
        page = await client.list_tools(cursor=cursor)
        tools |= {tool.name: as_json(tool) for tool in page.tools}
        cursor = page.next_cursor
    return list(tools.values())


async def call_tool(client: Client, tool: str, arguments: Json) -> Json:
    """Give a call's result. A JSON-RPC error is a result that has failed."""
    try:
        return as_json(await client.call_tool(tool, arguments))
    except (ConnectionClosedError, RequestTimeoutError):
        raise
    except MCPError as error:
        return error_as_result(as_json(error.error))


def error_as_result(error: Json) -> Json:
    return {"content": [{"type": "text", "text": protocol_error_text(error)}], "isError": True}


def as_json(model: Any) -> Json:
    return dict(exact_json.loads(model.model_dump_json(by_alias=True, exclude_none=True)))


def _transport(server: Server, its_errors: TextIO) -> Any:
    if isinstance(server, Endpoint):
        return HttpClient(server).transport()
    command = StdioServerParameters(command=server[0], args=server[1:], env=given_environment())
    return stdio_client(command, its_errors)


def _in_one_line(error: BaseException, server: Server, its_errors: str) -> Exception:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    # The SDK has errors of its own for a server's pipe, so a broken one is that of toolview's output.
    if isinstance(error, ToolviewError | BrokenPipeError):
        return error
    if isinstance(server, Endpoint):
        return ToolviewError(_of_a_remote_server(error, server.host))
    if isinstance(error, OSError) and error.filename:
        return ToolviewError(f"cannot start {server[0]}: {error.strerror}")
    last_words = summarize_error(its_errors.strip().rpartition("\n")[2])
    what = "ended" if isinstance(error, ConnectionClosedError) else f"failed ({error})"
    return ToolviewError(f"the server {what} before it answered" + (f": {last_words}" if last_words else ""))


def _of_a_remote_server(error: BaseException, host: str) -> str:
    if isinstance(error, OAuthError):
        return describe_failure(host, error)
    if isinstance(error, ConnectionClosedError):
        return describe_failure(host, error.__cause__)
    cause = str(error) or type(error).__name__
    return cause if host in cause else f"cannot use {host}: {cause}"
