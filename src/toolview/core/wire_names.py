"""A wire name read as a label."""

import re
from functools import lru_cache
from typing import NamedTuple

MCP_PREFIX = "mcp__"


class Label(NamedTuple):
    server: str | None
    tool: str | None


class NameRule(NamedTuple):
    """What an agent accepts as the name of an MCP server."""

    max_length: int = 128
    characters: re.Pattern[str] = re.compile(r"[A-Za-z0-9_-]+")


def wire_name(server: str | None, tool: str) -> str:
    return f"{MCP_PREFIX}{server}__{tool}" if server else tool


def _read_label(name: str | None, rule: NameRule) -> Label:
    """Split `mcp__<server>__<tool>`, if exactly one split fits. Otherwise the label is the wire name."""
    if name is None or not name.startswith(MCP_PREFIX):
        return Label(None, name)
    rest = name.removeprefix(MCP_PREFIX)
    splits = [
        Label(rest[:end], rest[end + 2 :])
        for end in range(min(rule.max_length + 1, len(rest) - 2))
        if rest.startswith("__", end) and rule.characters.fullmatch(rest[:end])
    ]
    return splits[0] if len(splits) == 1 else Label(None, name)


read_label = lru_cache(maxsize=4096)(_read_label)
