"""The tools as an MCP server. Each result carries its card in `_meta`."""

import inspect
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from toolview import tools
from toolview.tools.guard import Allowance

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


def create_server(
    root: Path,
    caps: tools.Caps,
    provider: tools.SearchProvider | None = None,
    allow_private: Allowance = False,
) -> MCPServer:
    """Make the MCP server. With no provider, web_search is not offered."""
    server = MCPServer("toolview", version=version("toolview"), log_level="WARNING")
    for tool in (tools.read, tools.grep, tools.glob):
        _offer(server, tool, root=root, caps=caps)
    _offer(server, tools.web_fetch, allow_private=allow_private, caps=caps)
    if provider is not None:
        _offer(server, tools.web_search, provider=provider, caps=caps)
    return server


def _offer(server: MCPServer, tool: Callable[..., tools.ToolResult], **settings: Any) -> None:
    """Offer a function as a tool. The model sees the function's own arguments, and none of its settings."""

    def call(**arguments: Any) -> CallToolResult:
        try:
            result = tool(**arguments, **settings)
        except (tools.ToolError, OSError) as error:
            return CallToolResult(content=[TextContent(text=str(error))], is_error=True)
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
