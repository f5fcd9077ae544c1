"""A recording: the runs of one or more servers, whose lines may alternate."""

from typing import Any

from toolview.agents.mcp.records import RECORD, Record
from toolview.agents.mcp.server_run import ServerRun
from toolview.core.model import Content, Result, Text
from toolview.core.wire_names import NameRule
from toolview.logs import mcp_content
from toolview.logs.index import CallRef, Index, MessageRef
from toolview.logs.reader import Fetch, Reader
from toolview.logs.record_source import Place
from toolview.logs.records import decode, exact_members, members, source_of, string

NEWEST_VERSION = 1
OWN_WORDS = "error the server ended exited with status was killed by signal before it answered"


class RecordingReader(Reader):
    def __init__(self, index: Index, fetch: Fetch, name_rule: NameRule) -> None:
        super().__init__(index, fetch, name_rule)
        self._runs: dict[str, ServerRun] = {}
        self._host: str | None = None

    @staticmethod
    def recognises(record: dict[str, Any]) -> bool:
        return record.get("format") == "toolview/mcp-recording" or {"from", "message", "run"} <= record.keys()

    @property
    def runs(self) -> list[ServerRun]:
        return list(self._runs.values())

    def read(self, line: bytes, place: Place) -> None:
        record = decode(RECORD, line)
        run = self._runs.get(record.run) or self._start(record)
        if record.message:
            run.take(record, record.message, place)
        elif record.is_an_end:
            run.end(record, place)

    def load_arguments(self, call: CallRef) -> str:
        message = decode(RECORD, self.fetch(call.request)).message
        arguments = source_of(message.params.arguments) if message else ""
        return "{}" if arguments in ("", "null") else arguments

    def load_result(self, call: CallRef) -> Result | None:
        if call.response is None:
            return None
        record = exact_members(self.fetch(call.response))
        if "message" not in record:
            return Result((Text(f"The server {_how_it_ended(record.get('exit'))} before it answered."),))
        answer = final_answer(record)
        if "error" in answer:
            return Result((Text(mcp_content.protocol_error_text(members(answer["error"]))),))
        if "result" in answer:
            return mcp_content.call_tool_result(members(answer["result"]))
        return Result(mcp_content.content_of(string(answer.get("statusMessage"))))

    def load_received(self, call: CallRef, result: Result) -> tuple[Content, ...]:
        return mcp_content.for_the_model(result)

    def load_message(self, message: MessageRef) -> str:
        raise AssertionError("a recording has calls alone")

    def _start(self, header: Record) -> ServerRun:
        run = self._runs[header.run] = ServerRun(self.index, header, self._describe)
        self._host = self._host or header.host
        self.index.describe(id=self.index.info.id or header.session or header.run)
        self.index.change_directory(header.cwd)
        self._describe()
        if (header.version or 0) > NEWEST_VERSION:
            self.index.report(
                f"recording version {header.version} is newer than {NEWEST_VERSION}: some may be missed"
            )
        return run

    def _describe(self) -> None:
        servers = sorted({run.server for run in self.runs if run.server})
        title = ", ".join(servers)
        if self._host and len(servers) > 1:
            title = f"{self._host}: {title}"
        self.index.describe(title=title)
        self.index.lists_all_tools = all(run.has_listed_all_tools for run in self.runs)


def final_answer(record: dict[str, Any]) -> dict[str, Any]:
    """Give the object that has a call's `result` or `error`: a JSON-RPC answer, or the state of a task."""
    message = members(record.get("message"))
    is_about_a_task = record.get("answers") not in ("tools/call", "tasks/result")
    if is_about_a_task and "error" not in message:
        message = members(message.get("result", message.get("params")))
    return {key: value for key, value in message.items() if value is not None}


def _how_it_ended(status: Any) -> str:
    if status is None:
        return "ended"
    return f"was killed by signal {-int(status)}" if status < 0 else f"exited with status {status}"
