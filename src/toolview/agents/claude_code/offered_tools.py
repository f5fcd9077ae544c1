"""The tools that Claude Code offered, and the servers that its records name for them."""

import re
from collections.abc import Iterator

from toolview.agents.claude_code.records import Attachment, Block, Record
from toolview.core.model import Content, Text
from toolview.core.token_estimates import UNRECORDED_PART
from toolview.core.wire_names import MCP_PREFIX, Label
from toolview.logs.definitions import Definition
from toolview.logs.reader import Reader
from toolview.logs.records import items, members, string, value_of

_NOT_IN_A_WIRE_NAME = re.compile(r"[^A-Za-z0-9_-]")


def read_attachment(reader: Reader, attachment: Attachment) -> None:
    if attachment.type == "deferred_tools_delta":
        _offer(reader, attachment.added_names)
        reader.index.deferred.update(attachment.added_names)
    elif attachment.type == "deferred_tools_record":
        for loaded in map(members, items(value_of(attachment.entries))):
            definition = Definition(loaded.get("description"), loaded.get("input_schema"))
            reader.index.definitions[str(loaded.get("name"))] = definition
    elif attachment.type == "prompt_snapshot" and attachment.tools:
        _offer(reader, [tool.name for tool in attachment.tools])
        reader.index.lists_all_tools = True
        for tool in attachment.tools:
            schema = members(value_of(tool.schema)).get("input_schema")
            reader.index.definitions[tool.name] = Definition(tool.description, schema)
            _assign(reader, tool.name, [tool.server] if tool.server else [])


def read_tool_search(reader: Reader, record: Record) -> None:
    """Note which deferred tools a search has loaded."""
    found = items(members(value_of(record.tool_use_result)).get("matches"))
    reader.index.deferred.difference_update(map(str, found))


def loaded_definitions(reader: Reader, block: Block) -> Iterator[Content]:
    """Give the definitions that the service puts in the place of a result's references to tools."""
    for part in map(members, items(value_of(block.content))):
        if part.get("type") == "tool_reference":
            name = str(part.get("tool_name"))
            definition = reader.index.definitions.get(name)
            yield Text(definition.as_sent(name)) if definition else UNRECORDED_PART


def read_stream_start(reader: Reader, record: Record) -> None:
    """Read the stream's list. It has some tools under older names, so one that it lacks may be offered."""
    names = [name for name in items(record.tools) if isinstance(name, str)]
    servers = [name for server in items(record.servers) if (name := string(members(server).get("name")))]
    _offer(reader, names)
    for name in names:
        _assign(reader, name, servers)


def read_attribution(reader: Reader, record: Record) -> None:
    """Learn from the last MCP tool used. It need not be the record's own call, but it names a true pair."""
    server, tool = record.attribution_mcp_server, record.attribution_mcp_tool
    if server and tool:
        name = _prefix(server) + _NOT_IN_A_WIRE_NAME.sub("_", tool)
        if reader.label(name).server is None:
            reader.index.relabel(name, Label(server, tool))


def _offer(reader: Reader, names: list[str]) -> None:
    reader.index.offered.update((name, reader.label(name)) for name in names)


def _assign(reader: Reader, name: str, servers: list[str]) -> None:
    """Give an ambiguous name its server, if exactly one of these fits."""
    fitting = [server for server in servers if name.startswith(_prefix(server))]
    if len(fitting) == 1 and reader.label(name).server is None:
        reader.index.relabel(name, Label(fitting[0], name.removeprefix(_prefix(fitting[0]))))


def _prefix(server: str) -> str:
    return f"{MCP_PREFIX}{_NOT_IN_A_WIRE_NAME.sub('_', server)}__"
