"""One call to an MCP server, through the official SDK."""

import difflib
import os
import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import jsonschema
from mcp import Client
from msgspec import structs
from referencing import Registry

from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.core.model import Call
from toolview.logs import mcp_content
from toolview.sessions.mcp_calls import mcp_call
from toolview.wrap.recording.recorder import Recorder, open_recording
from toolview.wrap.remote.endpoint import Endpoint
from toolview.wrap.sdk_client import Json, Server, call_tool, list_tools, with_client


class Answer(NamedTuple):
    tools: list[Json]
    call: Call | None


def ask(server: Server, tool: str | None, arguments: Json, log: Path | None) -> Answer:
    """List the tools of a server, and call `tool` if one is named."""
    recorder = None
    if log:
        # A file that cannot be used is named before anything is called.
        open_recording(log).close()
        program = server.host if isinstance(server, Endpoint) else Path(server[0]).stem
        recorder = Recorder(None, program, log, os.getppid())
    return with_client(server, partial(_ask, tool, arguments), recorder)


async def _ask(tool: str | None, arguments: Json, client: Client) -> Answer:
    tools = await list_tools(client)
    if tool is None:
        return Answer(tools, None)
    described = _described(tool, tools)
    _check(arguments, described)
    started = time.perf_counter()
    result = await call_tool(client, tool, arguments)
    elapsed_ms = round((time.perf_counter() - started) * 1000)
    server = client.server_info.name if client.server_info else None
    call = structs.replace(
        mcp_call(tool, exact_json.dumps(arguments), result, server),
        duration_ms=elapsed_ms,
        hints=mcp_content.hints_of(described),
        parameters=mcp_content.parameters_in(described.get("inputSchema")),
    )
    return Answer(tools, call)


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
