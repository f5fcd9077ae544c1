"""A recording: one or more runs of a server, whose lines may alternate."""

from typing import Any

from toolview.agents.mcp.records import RECORD, Record
from toolview.agents.mcp.server_run import Run
from toolview.core import exact_json
from toolview.core.model import Result, Text
from toolview.core.wire_names import NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import decode, exact_members, members, source_of, string

NEWEST_VERSION = 1


class RecordingReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._runs: dict[str, Run] = {}

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return record.get("format") == "toolview/mcp-recording" or {"from", "message", "run"} <= record.keys()

    def read(self, line: bytes, place: Place) -> None:
        record = decode(RECORD, line)
        if record.run not in self._runs:
            self._start(record)
        if record.message:
            self._runs[record.run].take(record, record.message, place)
        elif record.exit is not None:
            self._runs.pop(record.run).end()

    def load_arguments(self, call: CallRef) -> str:
        message = decode(RECORD, self.fetch(call.request)).message
        arguments = source_of(message.params.arguments) if message else ""
        return "{}" if arguments in ("", "null") else arguments

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        message = members(exact_members(self.fetch(call.response)).get("message"))
        answer = members(message.get("result", message.get("params", message)))
        # The state of a task holds its result, or the cause of its failure.
        if "taskId" in answer and "result" in answer:
            answer = members(answer["result"])
        if "content" in answer or "structuredContent" in answer:
            return mcp_content.call_tool_result(answer)
        if error := members(answer.get("error")):
            return _protocol_error(error)
        return Result(mcp_content.content_of(string(answer.get("statusMessage"))))

    def load_message(self, message: MessageRef) -> str:
        raise AssertionError("a recording has calls alone")

    def _start(self, header: Record) -> None:
        self._runs[header.run] = Run(self.index, header.name, header.program)
        self.index.describe(id=self.index.info.id or header.run)
        self.index.change_directory(header.cwd)
        if (header.version or 0) > NEWEST_VERSION:
            self.index.report(
                f"recording version {header.version} is newer than {NEWEST_VERSION}: some may be missed"
            )


def _protocol_error(error: dict[str, Any]) -> Result:
    lines = [f"MCP error {error.get('code')}: {error.get('message')}"]
    if error.get("data") is not None:
        lines.append(exact_json.dumps(error["data"]))
    return Result((Text("\n".join(lines)),))
