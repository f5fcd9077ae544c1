"""The tools as an MCP server. Each result carries its card in `_meta`."""

import inspect
import threading
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from anyio import to_thread
from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, Tool, ToolAnnotations
from pydantic import Field

from toolview import tools
from toolview.tools.address_guard import Allowance
from toolview.tools.cancelling import CANCELLED

ARGUMENTS = {
    "read": {
        "file_path": "The file, absolute or relative to the root.",
        "offset": "The first line, counted from 1.",
        "limit": "How many lines. The default is the most that is allowed.",
    },
    "grep": {
        "pattern": "A regular expression in ripgrep's syntax.",
        "path": "A file or folder. The default is the root.",
        "include": "One glob that files must match, such as *.{js,jsx}.",
    },
    "glob": {"pattern": "A glob, such as **/*.py.", "path": "A folder. The default is the root."},
    "web_fetch": {"url": "An http or https URL."},
    "web_search": {"query": "One query.", "queries": "Several queries, whose sources are merged."},
}


class _Server(MCPServer):
    """Refuses an argument that a tool does not have. The SDK would drop it, and the answer would mislead."""

    async def list_tools(self) -> list[Tool]:
        offered = await super().list_tools()
        for tool in offered:
            tool.input_schema["additionalProperties"] = False
        return offered

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        known = ARGUMENTS.get(name, arguments)
        if unknown := [key for key in arguments if key not in known]:
            return _refusal(f"{name} has no argument {', '.join(unknown)}: it takes {', '.join(known)}")
        return await super().call_tool(name, arguments, context)


def _refusal(cause: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(text=cause)], is_error=True)


def create_server(
    root: Path,
    caps: tools.Caps,
    provider: tools.SearchProvider | None = None,
    allow_private: Allowance = False,
) -> MCPServer:
    """Make the MCP server. With no provider, web_search is not offered."""
    server = _Server("toolview", version=version("toolview"), log_level="WARNING")
    for tool in (tools.read, tools.grep, tools.glob):
        _offer(server, tool, root=root, caps=caps)
    _offer(server, tools.web_fetch, allow_private=allow_private, caps=caps)
    if provider is not None:
        _offer(server, tools.web_search, provider=provider, caps=caps)
    return server


def _offer(server: MCPServer, tool: Callable[..., tools.ToolResult], **settings: Any) -> None:
    """Offer a function as a tool. The model sees the function's own arguments, and none of its settings."""

    async def call(**arguments: Any) -> CallToolResult:
        CANCELLED.set(cancelled := threading.Event())
        try:
            result = await to_thread.run_sync(partial(tool, **arguments, **settings), abandon_on_cancel=True)
        except (tools.ToolError, OSError) as error:
            return _refusal(str(error))
        finally:
            cancelled.set()
        return CallToolResult(content=[TextContent(text=result.text)], _meta=result.mcp_meta)

    name, own = tool.__name__, inspect.signature(tool).parameters
    described = [
        own[key].replace(annotation=Annotated[own[key].annotation, Field(description=meaning)])
        for key, meaning in ARGUMENTS[name].items()
    ]
    call.__name__ = name
    call.__signature__ = inspect.Signature(described, return_annotation=CallToolResult)  # type: ignore[attr-defined]
    hints = ToolAnnotations(
        read_only_hint=True, destructive_hint=False, open_world_hint=name.startswith("web_")
    )
    server.add_tool(call, name, description=inspect.getdoc(tool), annotations=hints)
