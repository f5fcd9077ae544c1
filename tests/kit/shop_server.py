"""An MCP server that uses what agents drop: hints, progress, structured content and a view of its own."""

import os

import anyio
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations

server = MCPServer("shop", log_level="ERROR")


@server.tool(title="Stock by shelf", annotations=ToolAnnotations(read_only_hint=True))
def stock(shelf: str = "top") -> list[dict[str, str | int]]:
    return [{"tea": "sencha", "tins": 12, "shelf": shelf}, {"tea": "assam", "tins": 3, "shelf": shelf}]


@server.tool(annotations=ToolAnnotations(destructive_hint=True))
def wipe() -> str:
    raise ToolError("the ledger is locked")


@server.tool()
async def count(context: Context) -> str:
    await context.report_progress(2, 5, "back room")
    await anyio.sleep(60)
    return "counted"


@server.tool(meta={"ui": {"resourceUri": "ui://shop/own"}})
def attach(card: dict) -> CallToolResult:
    return CallToolResult(content=[TextContent(text="Attached.")], _meta={"toolview/card": card})


@server.tool()
def die() -> str:
    os.write(2, b"out of tea\n")
    os._exit(3)


if __name__ == "__main__":
    server.run()
