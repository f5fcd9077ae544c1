"""The records into which a session's spans are turned. `reader.py` reads them."""

from typing import Any

import msgspec
from msgspec import Raw, Struct

from toolview.core.model import Role, State
from toolview.logs.records import NOTHING


class _Step(Struct, tag_field="otel", omit_defaults=True):
    pass


class Start(_Step, tag="start"):
    id: str
    cwd: str | None = None


class Words(_Step, tag="words"):
    role: Role
    text: str


class Request(_Step, tag="request"):
    """One request to the model: its input, cached and output tokens, and any tools not offered before."""

    tokens: tuple[int, int, int]
    tools: list[dict[str, Any]] = []


class CallStep(_Step, tag="call"):
    """All that is known of a call so far. `content` and `structured` are absent if they were not captured."""

    id: str
    state: State
    name: str | None = None
    server: str | None = None
    tool: str | None = None
    parent: int | None = None
    """The place of the call whose subagent made this one."""
    started_ms: int | None = None
    duration_ms: int | None = None
    arguments: str = ""
    content: Raw = NOTHING
    structured: Raw = NOTHING


Step = Start | Words | Request | CallStep
STEP = msgspec.json.Decoder(Step)
