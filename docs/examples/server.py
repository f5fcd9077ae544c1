"""A small MCP server for the guides."""

import json
import time

from mcp.server.mcpserver import MCPServer
from mcp.types import ToolAnnotations

server = MCPServer("shop", log_level="ERROR")
READ_ONLY = ToolAnnotations(read_only_hint=True)


@server.tool(annotations=READ_ONLY, structured_output=False)
def price(tea: str) -> str:
    """Give the price of one tin."""
    return json.dumps({"tea": tea, "price": 4.5, "asked_at": time.time()})


@server.tool(annotations=READ_ONLY, structured_output=False)
def list_stock(start: str = "") -> str:
    """List the tins on the shelf, a page at a time."""
    tins = [{"tea": "sencha", "grams": 100}, {"tea": "assam", "grams": 250}]
    return json.dumps({"shelf": {"tins": tins, "n": 57, "more": "p2"}})


if __name__ == "__main__":
    server.run()
