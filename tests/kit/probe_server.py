"""An MCP server whose tools do what a test needs: echo, fail, wait, draw."""

import io
from pathlib import Path

import anyio
from mcp.server.mcpserver import Image, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from PIL import Image as Pillow

server = MCPServer("probe", log_level="ERROR")


def echo(text: str = "", note: str = "") -> str:
    return text


for name in ("echo", "contested", "unused", "old", "stock__level"):
    server.tool(name, structured_output=False)(echo)


@server.tool()
def fail(text: str) -> str:
    raise ToolError(text)


@server.tool(structured_output=False)
async def wait(until: str) -> str:
    with anyio.move_on_after(60):
        while not Path(until).exists():
            await anyio.sleep(0.05)
    return "waited"


@server.tool()
def picture() -> Image:
    data = io.BytesIO()
    Pillow.new("RGB", (48, 32), "teal").save(data, "PNG")
    return Image(data=data.getvalue(), format="png")


if __name__ == "__main__":
    server.run()
