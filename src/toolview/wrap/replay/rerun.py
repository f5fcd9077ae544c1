"""One replay: chooses the recorded server, sends what is safe to send, and reports as it goes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from mcp import Client
from mcp.types import Tool

from toolview.core import exact_json
from toolview.core.errors import ToolviewError
from toolview.logs.mcp_content import hints_of
from toolview.wrap.replay.comparison import Comparison, Difference
from toolview.wrap.replay.recorded_servers import RecordedCall, RecordedServer
from toolview.wrap.sdk_client import Json, Server, as_json, call_tool, list_tools, with_client

_ANSWER_SECONDS = 300


@dataclass
class Rerun:
    """`on_change` is told the name of a tool or a call that differs, and how."""

    comparison: Comparison
    sends_all: bool
    on_change: Callable[[str | RecordedCall, Difference], None]
    compared_tools: int | None = None
    changed_tools: int = 0
    sent_calls: int = 0
    changed_calls: int = 0
    not_read_only: list[RecordedCall] = field(default_factory=list)
    of_removed_tools: list[RecordedCall] = field(default_factory=list)
    unanswered: list[RecordedCall] = field(default_factory=list)

    def run(self, candidates: list[RecordedServer], server: Server) -> None:
        # A server may answer otherwise in the other era of the protocol.
        mode = "legacy" if all(each.has_a_handshake for each in candidates) else "auto"
        with_client(server, partial(self._run, candidates), mode=mode, read_timeout_seconds=_ANSWER_SECONDS)

    async def _run(self, candidates: list[RecordedServer], client: Client) -> None:
        recorded = _the_same_server(candidates, client.server_info.name if client.server_info else None)
        tools = {tool["name"]: tool for tool in await list_tools(client)}
        if recorded.tools is not None:
            self._compare_tools({str(tool.get("name")): _as_parsed(tool) for tool in recorded.tools}, tools)
        for call in recorded.calls:
            # What the server says now counts, since a tool may have come to write.
            hints = hints_of(tools.get(call.tool, {}))
            if call.result is None:
                self.unanswered.append(call)
            elif self.sends_all or (hints and hints.read_only):
                await self._send(client, call, call.result)
            elif call.tool not in tools:
                self.of_removed_tools.append(call)
            else:
                self.not_read_only.append(call)

    def _compare_tools(self, recorded: dict[str, Json], now: dict[str, Json]) -> None:
        self.compared_tools = len(recorded | now)
        for name in recorded | now:
            if difference := self.comparison.of_tools(recorded.get(name), now.get(name)):
                self.changed_tools += 1
                self.on_change(name, difference)

    async def _send(self, client: Client, call: RecordedCall, recorded: Json) -> None:
        result = await call_tool(client, call.tool, exact_json.to_python(call.arguments))
        self.sent_calls += 1
        if difference := self.comparison.of_results(recorded, result):
            self.changed_calls += 1
            self.on_change(call, difference)


def _the_same_server(candidates: list[RecordedServer], own_name: str | None) -> RecordedServer:
    same = [each for each in candidates if len(candidates) == 1 or (own_name and each.own_name == own_name)]
    if len(same) != 1:
        names = ", ".join(each.name for each in candidates)
        raise ToolviewError(f"the recording has several servers: choose one with --server ({names})")
    return same[0]


def _as_parsed(tool: Json) -> Json:
    """Read a recorded tool as the SDK reads a listed one, so that what it drops is no difference."""
    with suppress(ValueError):
        return as_json(Tool.model_validate(exact_json.to_python(tool)))
    return tool
