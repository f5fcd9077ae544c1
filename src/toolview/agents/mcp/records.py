"""The fields of a recording's lines that toolview reads."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.logs.records import NOTHING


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
    result: "Payload | None" = None
    server_info: Any = None
    tools: Any = None
    next_cursor: Any = None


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
    answers: str | None = None
    message: Message | None = None
    exit: int | None = None


RECORD = msgspec.json.Decoder(Record)
