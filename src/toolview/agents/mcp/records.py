"""The fields of a recording's lines that toolview reads."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.logs.records import NOTHING, members

# A normal exit, and SIGHUP, SIGINT, SIGKILL and SIGTERM, also as a shell reports them.
_STATUSES_OF_A_STOP = (0, -1, -2, -9, -15, 129, 130, 137, 143)


class Payload(Struct, rename="camel", gc=False):
    """The params of a request or a notification, or a result. Content stays undecoded."""

    name: Any = None
    arguments: Raw = NOTHING
    meta: Any = field(default=None, name="_meta")
    request_id: Any = None
    progress_token: Any = None
    progress: Any = None
    total: Any = None
    message: Any = None
    result_type: Any = None
    is_error: Any = None
    request_state: Any = None
    input_responses: Raw = NOTHING
    task: Any = None
    task_id: Any = None
    status: Any = None
    status_message: Any = None
    result: Raw = NOTHING
    """In the state of a task, the call's result. A tool's own result may use the key for anything."""
    content: Raw = NOTHING
    structured_content: Raw = NOTHING
    server_info: Any = None
    tools: Any = None
    next_cursor: Any = None

    @property
    def task_handle(self) -> str | None:
        """The id of the task that a call has become. A result with content may have such keys of its own."""
        has_content = len(self.content) > len("[ ]") or len(self.structured_content) > 0
        if has_content and self.result_type != "task":
            return None
        task_id = members(self.task).get("taskId") or self.task_id
        return None if task_id is None else str(task_id)


class Message(Struct, gc=False):
    id: str | int | float | None = None
    method: str | None = None
    params: Payload = field(default_factory=Payload)
    result: Payload | None = None


class Record(Struct, gc=False):
    """The start of a run, a message, or the end of a run."""

    run: str = ""
    at: int | None = None
    version: int | None = None
    name: str | None = None
    program: str | None = None
    cwd: str | None = None
    host: str | None = None
    session: str | None = None
    answers: str | None = None
    message: Message | None = None
    exit: int | None = None
    stopped: bool | None = None

    @property
    def is_an_end(self) -> bool:
        return self.exit is not None or self.stopped is not None

    @property
    def was_stopped(self) -> bool:
        """Whether the host ended the server. An older recording has only the status to judge by."""
        return self.exit in _STATUSES_OF_A_STOP if self.stopped is None else self.stopped


RECORD = msgspec.json.Decoder(Record)
