"""The fields of Claude Code's records that toolview reads. Its headless stream spells some otherwise."""

from typing import Any

import msgspec
from msgspec import Raw, Struct, field

from toolview.agents.claude_code.result_content import without_reminders
from toolview.logs.records import NOTHING, items, members, string, value_of

_WORDS = frozenset(("text", "thinking"))


class Block(Struct, gc=False):
    type: str = ""
    text: Raw = NOTHING
    thinking: Raw = NOTHING
    id: str | None = None
    name: str | None = None
    server_name: str | None = None
    input: Raw = NOTHING
    tool_use_id: str | None = None
    content: Raw = NOTHING
    is_error: bool | None = None

    @property
    def is_call(self) -> bool:
        """Whether it is a `tool_use`, or a `server_tool_use` or the like that the API runs itself."""
        return self.type.endswith("tool_use") or (self.name is not None and len(self.input) > 0)

    @property
    def is_result(self) -> bool:
        return self.type.endswith("tool_result") or self.tool_use_id is not None


def text_in(content: str | list[Block]) -> str:
    if isinstance(content, str):
        return without_reminders(content)
    texts = (string(value_of(block.text)) for block in content if block.type == "text")
    return "\n\n".join(filter(None, (without_reminders(text) for text in texts if text)))


class Message(Struct, gc=False):
    id: str | None = None
    content: str | list[Block] = ""
    usage: Any = None

    def blocks(self) -> list[Block]:
        return [] if isinstance(self.content, str) else self.content

    def has_words(self) -> bool:
        return isinstance(self.content, str) or not _WORDS.isdisjoint([block.type for block in self.content])

    def reasoning(self) -> str:
        return "\n\n".join(filter(None, (string(value_of(block.thinking)) for block in self.blocks())))


class Tool(Struct, gc=False):
    name: str
    server: str | None = None
    description: Raw = NOTHING
    schema: Raw = NOTHING


class Attachment(Struct, rename="camel", gc=False):
    type: str = ""
    tools: list[Tool] = []
    added_names: list[str] = []
    entries: Raw = NOTHING
    prompt: str | list[Block] = ""


class Record(Struct, rename="camel", gc=False):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    timestamp: str | None = None
    cwd: str | None = None
    session_id: str | None = None
    agent_id: str | None = None
    is_sidechain: bool = False
    is_meta: bool | None = None
    is_compact_summary: bool = False
    message: Message = field(default_factory=Message)
    attachment: Attachment | None = None
    queued: Any = field(default=None, name="content")
    tool_use_result: Raw = NOTHING
    tool_denial_kind: Any = None
    tool_call_ended: Any = None
    mcp_meta: Raw = NOTHING
    attribution_mcp_server: str | None = None
    attribution_mcp_tool: str | None = None
    ai_title: str | None = None
    custom_title: str | None = None

    # Only the stream has these.
    streamed_session: str | None = field(default=None, name="session_id")
    streamed_result: Raw = field(default=NOTHING, name="tool_use_result")
    streamed_outcomes: Any = field(default=None, name="tool_result_meta")
    is_synthetic: bool = False
    parent_call: str | None = field(default=None, name="parent_tool_use_id")
    about_call: str | None = field(default=None, name="tool_use_id")
    tools: Any = None
    servers: Any = field(default=None, name="mcp_servers")
    status: Any = None
    has_failed: Any = field(default=None, name="is_error")
    answer: Any = field(default=None, name="result")
    summary: Any = None
    usage: Any = None

    def __post_init__(self) -> None:
        if self.streamed_session is None:
            return
        self.session_id = self.streamed_session
        self.tool_use_result = self.mcp_meta = self.streamed_result
        for outcome in map(members, items(self.streamed_outcomes)):
            self.tool_denial_kind = outcome.get("non_execution_kind")
            self.tool_call_ended = outcome.get("call_ended")

    def text(self) -> str:
        """Give the words of a message, or of one that was queued while a call ran."""
        if self.attachment:
            return text_in(self.attachment.prompt)
        return text_in(self.message.content or string(self.queued) or "")


RECORD = msgspec.json.Decoder(Record)


class _Answer(Struct, gc=False):
    content: str


class _Answers(Struct, gc=False):
    content: tuple[_Answer]


class _OfOneAnswer(Struct, gc=False):
    message: _Answers


_OF_ONE_ANSWER = msgspec.json.Decoder(_OfOneAnswer)


def only_result_in(record: bytes) -> str | None:
    """Give the text of a record that has one result, and that as a string."""
    try:
        return _OF_ONE_ANSWER.decode(record).message.content[0].content
    except (ValueError, RecursionError):
        return None
