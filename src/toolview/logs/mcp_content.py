"""MCP content as it appears in logs: MCP's own blocks, and the agents' spellings of them."""

import base64
import re
from typing import Any

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.model import Content, Hints, Media, Resource, Result, Text
from toolview.logs.records import items, members, string, value_of

_BLOCK_KEYS = {
    "type",
    "text",
    "data",
    "mimeType",
    "resource",
    "uri",
    "name",
    "title",
    "description",
    "size",
    "icons",
    "annotations",
    "_meta",
}
_TEXT_TYPE = re.compile(r"text/|application/(?:[\w.-]+\+|x-)?(?:json|xml|yaml|toml|javascript|sql|sh)\b")
_DATA_URL = re.compile(r"data:([\w/+.-]+);base64,")


def call_tool_result(result: dict[str, Any]) -> Result:
    """Read a `CallToolResult` that `exact` parsed, so that its numbers keep their text."""
    structured = result.get("structuredContent")
    return Result(
        content_of(result.get("content")),
        structured=UNSET if structured is None else structured,
        mcp_meta=_with_integers(members(result.get("_meta"))),
    )


def for_the_model(result: Result) -> tuple[Content, ...]:
    """Give what a host would pass on of a result: its content, or with none its structured content."""
    if result.content or result.structured is UNSET:
        return result.content
    return (Text(exact_json.dumps(result.structured)),)


def protocol_error_text(error: dict[str, Any]) -> str:
    """Word a JSON-RPC error as the official clients do."""
    lines = [f"MCP error {error.get('code')}: {error.get('message')}"]
    if error.get("data") is not None:
        lines.append(exact_json.dumps(error["data"]))
    return "\n".join(lines)


def server_name_in(result: dict[str, Any]) -> str | None:
    """Give the name that a server gives itself: as it starts, or since 2026-07-28 with any result."""
    info = result.get("serverInfo") or members(result.get("_meta")).get("io.modelcontextprotocol/serverInfo")
    return string(members(info).get("name"))


def parameters_in(schema: Any) -> tuple[str, ...]:
    """Name the arguments in a tool's input schema."""
    return tuple(members(members(schema).get("properties")))


def hints_of(tool: dict[str, Any]) -> Hints | None:
    """Give what a server says of a tool. The protocol's defaults are no claims."""
    annotations = members(tool.get("annotations"))
    read_only = annotations.get("readOnlyHint") is True
    destructive = annotations.get("destructiveHint") is True and not read_only
    hints = Hints(string(tool.get("title")) or string(annotations.get("title")), read_only, destructive)
    return None if hints == Hints() else hints


def content_of(content: Any) -> tuple[Content, ...]:
    """Read content that is a string, or a list of blocks."""
    if content is None or content is UNSET:
        return ()
    blocks = content if isinstance(content, list) else [content]
    return tuple(_block(part) for block in blocks for part in _parts_of(block))


def _parts_of(block: Any) -> list[Any]:
    """Open a block that holds others, as Anthropic's documents and search results do."""
    kind = block.get("type") if isinstance(block, dict) else None
    if kind == "search_result" and isinstance(block.get("content"), list) and "source" in block:
        return [{"uri": block["source"], "title": block.get("title")}, *block["content"]]
    source = members(block.get("source")) if kind in ("document", "image") else {}
    if source.get("type") == "url":
        return [{"uri": source.get("url"), "title": block.get("title")}]
    if source.get("type") not in ("text", "content"):
        return [block]
    inner = source.get("data", source.get("content"))
    return [*filter(None, map(block.get, ("title", "context"))), *(items(inner) or [inner])]


def text_of(content: tuple[Content, ...]) -> str:
    return "\n".join(item.text for item in content if isinstance(item, Text))


def unpacked(text: str) -> tuple[Content, ...]:
    """Read a text that may be a JSON list of content blocks."""
    blocks = items(value_of(text.encode())) if text.startswith("[") else []
    return content_of(blocks) if are_blocks(blocks) else (Text(text),)


def are_blocks(value: Any) -> bool:
    """Say whether a value is a list of MCP's content blocks, and no data that only looks like them."""
    return bool(items(value)) and all(map(_is_block, value))


def _is_block(value: Any) -> bool:
    needs = {"text": "text", "image": "data", "audio": "data", "resource": "resource", "resource_link": "uri"}
    fields = members(value)
    return needs.get(str(fields.get("type"))) in fields and fields.keys() <= _BLOCK_KEYS


def _block(block: Any) -> Content:
    fields = members(block)
    if (text := string(block) if not fields else string(fields.get("text"))) is not None:
        return Text(text)
    return (
        _resource(fields)
        or _media(fields)
        or Text(string(fields.get("tool_name")) or exact_json.dumps(block))
    )


def _resource(block: dict[str, Any]) -> Content | None:
    fields = members(block.get("resource")) or block
    if (uri := string(fields.get("uri"))) is None:
        return None
    media_type = string(fields.get("mimeType"))
    if blob := string(fields.get("blob")):
        if (text := _text_in(blob, media_type or "")) is not None:
            return Resource(uri, media_type=media_type, text=text)
        return Media(media_type or "application/octet-stream", blob, name=uri)
    name = string(fields.get("title")) or string(fields.get("name"))
    return Resource(uri, name, string(fields.get("description")), media_type, string(fields.get("text")))


def _text_in(blob: str, media_type: str) -> str | None:
    """Decode a text file that was sent as base64."""
    if not _TEXT_TYPE.match(media_type):
        return None
    try:
        return base64.b64decode(blob, validate=True).decode()
    except ValueError:
        return None


def _media(block: dict[str, Any]) -> Media | None:
    url = string(block.get("image_url")) or string(members(block.get("image_url")).get("url"))
    url = url or string(block.get("file_data")) or ""
    if embedded := _DATA_URL.match(url):
        return Media(embedded[1], url[embedded.end() :], name=string(block.get("filename")))
    fields = members(block.get("source")) or block
    media_type = string(fields.get("mimeType")) or string(fields.get("media_type", fields.get("mime_type")))
    return Media(media_type, string(fields.get("data", fields.get("base64")))) if media_type else None


def _with_integers(value: Any) -> Any:
    """Turn counts into integers.

    A card's fields are checked as integers, and an integer's text is exact anyway.
    """
    if isinstance(value, dict):
        return {key: _with_integers(child) for key, child in value.items()}
    if isinstance(value, list):
        return [_with_integers(child) for child in value]
    count = exact_json.as_count(value)
    return value if count is None else count
