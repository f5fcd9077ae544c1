"""What a recording holds of each server: its tools, and its calls with their results."""

from dataclasses import dataclass, field
from typing import NamedTuple

from toolview.agents.mcp.reader import RecordingReader, final_answer
from toolview.core.errors import ToolviewError
from toolview.logs.index import CallRef
from toolview.logs.records import exact_members, items, members
from toolview.sessions.log import Log
from toolview.wrap.sdk_client import Json, error_as_result


class RecordedCall(NamedTuple):
    """`result` is None for a call that the server never answered."""

    number: int
    tool: str
    arguments: Json
    result: Json | None


@dataclass
class RecordedServer:
    """`tools` is None if they were never listed to the end."""

    name: str
    own_name: str | None
    has_a_handshake: bool
    tools: list[Json] | None = None
    calls: list[RecordedCall] = field(default_factory=list)


def recorded_servers(log: Log) -> list[RecordedServer]:
    """Give the servers of a recording. Several runs under one name are one server."""
    reader = log.read_whole().reader
    if not isinstance(reader, RecordingReader):
        raise ToolviewError(f"{log.name} is an agent's log, and not a recording of `wrap` or `call --log`")
    servers: dict[str, RecordedServer] = {}
    for run in reader.runs:
        name = run.server or ""
        server = servers.setdefault(name, RecordedServer(name, run.own_name, run.has_a_handshake))
        server.calls += [_recorded_call(reader, call) for call in run.calls]
        if run.has_listed_all_tools:
            answers = [members(exact_members(reader.fetch(place)).get("message")) for place in run.tool_lists]
            server.tools = [members(tool) for page in answers for tool in items(page["result"].get("tools"))]
    for server in servers.values():
        server.calls.sort(key=lambda call: call.number)
    return list(servers.values())


def _recorded_call(reader: RecordingReader, call: CallRef) -> RecordedCall:
    answer = final_answer(exact_members(reader.fetch(call.response))) if call.response else {}
    result = error_as_result(members(answer["error"])) if "error" in answer else answer.get("result")
    arguments = exact_members(reader.load_arguments(call).encode())
    return RecordedCall(call.number, call.label.tool or "", arguments, result)
