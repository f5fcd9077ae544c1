"""Which of Codex's names are those of MCP tools."""

from collections.abc import Iterator
from typing import Any

from toolview.core.wire_names import MCP_PREFIX, Label
from toolview.logs.reader import Reader
from toolview.logs.records import items, members, string


def name_and_label(reader: Reader, name: str | None, namespace: str | None) -> tuple[str | None, Label]:
    """Give a request's whole name and its label. Codex has namespaces of its own, which have no prefix."""
    if name and namespace and namespace.startswith(MCP_PREFIX):
        prefix = namespace.removesuffix("__")
        return f"{prefix}__{name}", Label(prefix.removeprefix(MCP_PREFIX), name)
    # Old versions wrote `server__tool`, with no prefix.
    label = reader.label(name and MCP_PREFIX + name.removeprefix(MCP_PREFIX))
    return name, label if label.server and not namespace else Label(None, name)


def listed_tools(listing: Any) -> Iterator[tuple[str | None, dict[str, Any]]]:
    """Give each tool of a catalog or a search, with its namespace."""
    for entry in map(members, items(listing)):
        if entry.get("type") == "namespace":
            yield from ((string(entry.get("name")), members(tool)) for tool in items(entry.get("tools")))
        else:
            yield None, entry
