"""One call to an MCP server, through the official SDK."""

import difflib
import logging
import os
import sys
import tempfile
import time
from typing import Any, NamedTuple, TextIO

from msgspec import structs

from toolview.cards.summaries.error import summarize_error
from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.core.extras import install_command
from toolview.core.model import Call
from toolview.logs import mcp_content as mcp_values
from toolview.sessions.mcp_calls import mcp_call

try:
    import anyio
    import jsonschema
    from mcp import Client, MCPError, StdioServerParameters
    from mcp.client.stdio import stdio_client
    from mcp.types import CONNECTION_CLOSED
    from referencing import Registry
except ImportError as error:
    raise ToolviewError(f"`call` needs {error.name}: run {install_command('tools')}") from None

Json = dict[str, Any]


class Answer(NamedTuple):
    tools: list[Json]
    call: Call | None


def ask(server: str | list[str], tool: str | None, arguments: Json) -> Answer:
    """List the tools of a server, given by its URL or its command, and call `tool` if one is named."""
    # The SDK logs a traceback for what becomes one line here.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as its_errors:
        try:
            answer = anyio.run(_ask, _transport(server, its_errors), tool, arguments)
        except Exception as error:
            its_errors.seek(0)
            raise _in_one_line(error, server, its_errors.read()) from None
        its_errors.seek(0)
        sys.stderr.write(its_errors.read())
    return answer


def _transport(server: str | list[str], its_errors: TextIO) -> Any:
    if isinstance(server, str):
        return server
    command = StdioServerParameters(command=server[0], args=server[1:], env=dict(os.environ))
    return stdio_client(command, its_errors)


async def _ask(transport: Any, tool: str | None, arguments: Json) -> Answer:
    async with Client(transport, validate_tool_results=False) as client:
        page = await client.list_tools()
        tools = [*map(_as_json, page.tools)]
        while page.next_cursor:
            page = await client.list_tools(cursor=page.next_cursor)
            tools += map(_as_json, page.tools)
        if tool is None:
            return Answer(tools, None)
        described = _described(tool, tools)
        _check(arguments, described)
        started = time.perf_counter()
        result = await _result(client, tool, arguments)
        elapsed_ms = round((time.perf_counter() - started) * 1000)
        call = mcp_call(
            tool, exact_json.dumps(arguments), result, client.server_info.name if client.server_info else None
        )
    hints, parameters = mcp_values.hints_of(described), mcp_values.parameters_in(described.get("inputSchema"))
    return Answer(tools, structs.replace(call, duration_ms=elapsed_ms, hints=hints, parameters=parameters))


async def _result(client: Client, tool: str, arguments: Json) -> Json:
    try:
        return _as_json(await client.call_tool(tool, arguments))
    except MCPError as error:
        if error.code == CONNECTION_CLOSED:
            raise
        return {"content": f"MCP error {error.code}: {error.message}", "isError": True}


def _as_json(model: Any) -> Json:
    return dict(exact_json.loads(model.model_dump_json(by_alias=True, exclude_none=True)))


def _described(name: str, tools: list[Json]) -> Json:
    by_name = {tool["name"]: tool for tool in tools}
    if name not in by_name:
        nearest = difflib.get_close_matches(name, by_name) or list(by_name)[:20]
        raise ToolviewError(f"the server has no tool {name}; it has {', '.join(nearest) or 'none'}")
    return by_name[name]


def _check(arguments: Json, tool: Json) -> None:
    schema = exact_json.to_python(tool["inputSchema"])
    try:
        # With no registry of its own, a validator would fetch the schemas that this one refers to.
        validator = jsonschema.validators.validator_for(schema)(schema, registry=Registry())
        fault = jsonschema.exceptions.best_match(validator.iter_errors(arguments))
    except Exception:
        # The server judges what a schema that cannot be used here would.
        return
    if fault:
        place = ".".join(map(str, fault.path))
        raise ToolviewError(
            f"bad arguments for {tool['name']}: {place + ': ' if place else ''}{fault.message}"
        )


def _in_one_line(error: BaseException, server: str | list[str], its_errors: str) -> ToolviewError:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, ToolviewError):
        return error
    if isinstance(server, str):
        return ToolviewError(f"cannot use {server}: {str(error) or type(error).__name__}")
    if isinstance(error, OSError) and error.filename:
        return ToolviewError(f"cannot start {server[0]}: {error.strerror}")
    last_words = summarize_error(its_errors.strip().rpartition("\n")[2])
    what = "ended" if getattr(error, "code", None) == CONNECTION_CLOSED else f"failed ({error})"
    return ToolviewError(f"the server {what} before it answered" + (f": {last_words}" if last_words else ""))
