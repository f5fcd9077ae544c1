"""The view that a host shows for a tool: its address, its page, and the tool by which it is drawn."""

from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from toolview.logs.records import items, members, string
from toolview.render.browser import assets
from toolview.wrap.jsonrpc import DRAW_TOOL

MEDIA_TYPE = "text/html;profile=mcp-app"

_ADDRESS = "ui://toolview/"
_CLIENT = Path(__file__).parent / "client"
_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
_KEYS_OF_A_VIEW = ("ui/resourceUri", "openai/outputTemplate")
_OWN_TOOL = {
    "name": DRAW_TOOL,
    "description": "Draws a tool's result as a card. Only toolview's view calls it.",
    "inputSchema": {"type": "object"},
    "annotations": {"readOnlyHint": True, "openWorldHint": False},
    "_meta": {"ui": {"visibility": ["app"]}},
}


def offered_with(tools: list[Any], server: str | None, *, is_last: bool) -> list[Any]:
    """Give a page of tools their views. The last page also gets the tool that draws them."""
    others = [tool for tool in tools if members(tool).get("name") != DRAW_TOOL]
    offered = [_with_view(tool, server) for tool in others]
    if is_last:
        offered.append(_OWN_TOOL)
    return offered


def _with_view(tool: Any, server: str | None) -> Any:
    name, meta = string(members(tool).get("name")), members(members(tool).get("_meta"))
    ui = members(meta.get("ui"))
    is_for_the_model = "visibility" not in ui or "model" in items(ui["visibility"])
    has_a_view = "resourceUri" in ui or any(key in meta for key in _KEYS_OF_A_VIEW)
    if name is None or has_a_view or not is_for_the_model:
        return tool
    # A host need not tell a view which tool it shows, so the address does.
    address = f"{_ADDRESS}{quote(server or '', safe='')}/{quote(name, safe='')}"
    return tool | {"_meta": meta | {"ui": ui | {"resourceUri": address}}}


def is_own(uri: object) -> bool:
    return isinstance(uri, str) and uri.startswith(_ADDRESS)


def resource(uri: str) -> dict[str, Any]:
    server, _, tool = (escape(unquote(part)) for part in uri.removeprefix(_ADDRESS).partition("/"))
    style = assets.stylesheet() + (_CLIENT / "app.css").read_text("utf-8")
    page = (
        '<!doctype html>\n<html lang="en" class="tv"><head><meta charset="utf-8">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f"<title>{tool}</title><style>{style}</style></head>\n"
        f'<body data-of-server="{server}" data-of-tool="{tool}" data-draw-with="{DRAW_TOOL}">'
        f'<script>"use strict";\n{assets.join_modules(_CLIENT / "main.js")}</script></body></html>\n'
    )
    wishes = {"ui": {"prefersBorder": False, "permissions": {"clipboardWrite": {}}}}
    return {"contents": [{"uri": uri, "mimeType": MEDIA_TYPE, "text": page, "_meta": wishes}]}
