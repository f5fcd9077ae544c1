"""Frozen values that know no agent and no screen."""

from functools import cached_property
from typing import Any, Literal

from msgspec import UNSET, Struct, structs

from toolview.core import exact_json
from toolview.core.wire_names import MCP_PREFIX, NameRule, read_label

State = Literal["preparing", "running", "ok", "error", "stopped", "denied"]
Kind = Literal["read", "edit", "search", "execute", "fetch", "other"]
Role = Literal["user", "assistant", "reasoning"]


_ANY_SERVER = NameRule()


class Text(Struct, frozen=True):
    text: str


class Media(Struct, frozen=True):
    """An image or a sound. `data` is base64; `attachment` names it in the agent's store."""

    media_type: str
    data: str | None = None
    attachment: str | None = None
    name: str | None = None
    width: int | None = None
    height: int | None = None


class Resource(Struct, frozen=True):
    """An MCP resource: a link, or embedded with its `text`."""

    uri: str
    name: str | None = None
    description: str | None = None
    media_type: str | None = None
    text: str | None = None


Content = Text | Media | Resource


class Result(Struct, frozen=True):
    """What a tool answered.

    `meta` is what the agent persisted beside the content. `structured` and `mcp_meta` are MCP's
    `structuredContent` and `_meta`. The first two are `msgspec.UNSET` where the log has none.
    `restored_from` names the agent's file that gave the content, where the log has only a part of it.
    `report` is the answer of a subagent that the call started and did not wait for.
    `is_recorded` is false where the log says that a call ended, and leaves its content out.
    """

    content: tuple[Content, ...] = ()
    meta: Any = UNSET
    structured: Any = UNSET
    mcp_meta: dict[str, Any] = {}
    restored_from: str | None = None
    report: str | None = None
    is_recorded: bool = True


class Progress(Struct, frozen=True):
    """How far a running call has come, as its server says."""

    done: float | None = None
    total: float | None = None
    message: str | None = None
    needs_input: bool = False


class Hints(Struct, frozen=True, rename="camel", omit_defaults=True):
    """What an MCP server says of its own tool. Nothing checks it."""

    title: str | None = None
    read_only: bool = False
    destructive: bool = False


class Call(Struct, frozen=True, kw_only=True, dict=True):
    """One tool call, complete: everything a row shows derives from it.

    `cwd` is the working directory at the time of the call, and `root` the session's first, if that differs.
    `subject` is what the arguments name only by a number, such as the command that a poll waits for.
    `parameters` names the arguments in the tool's schema, where the log has that.
    `result_tokens` estimates what the model received of the result.
    `tokens_lack_a_part` is true where it received more, of which the cost is unknown.
    """

    id: str = ""
    name: str | None
    server: str | None = None
    tool: str | None = None
    arguments: str = "{}"
    state: State = "ok"
    result: Result | None = None
    agent: str = "dsh"
    cwd: str | None = None
    parent: str | None = None
    inherited: bool = False
    duration_ms: int | None = None
    root: str | None = None
    subject: str | None = None
    progress: Progress | None = None
    hints: Hints | None = None
    number: int | None = None
    started_ms: int | None = None
    parameters: tuple[str, ...] = ()
    result_tokens: int | None = None
    tokens_lack_a_part: bool = False

    def __post_init__(self) -> None:
        """Complete a call that a program built from only a name, or with a dict of arguments."""
        if self.server is None and self.tool is None:
            label = read_label(self.name, _ANY_SERVER)
            structs.force_setattr(self, "server", label.server)
            structs.force_setattr(self, "tool", label.tool)
        if not isinstance(self.arguments, str):
            structs.force_setattr(self, "arguments", exact_json.dumps(self.arguments))

    @cached_property
    def text(self) -> str | None:
        """The raw result text, or None while there is no result."""
        if self.result is None:
            return None
        texts = (item.text for item in self.result.content if not isinstance(item, Media))
        return "\n".join(text for text in texts if text is not None)

    @cached_property
    def raw_text(self) -> str | None:
        """The result's text, then its structured content unless that is the same again, then any report."""
        if self.result is None:
            return None
        structured = (
            None if self._text_holds(self.result.structured) else exact_json.dumps(self.result.structured)
        )
        return "\n".join(filter(None, [self.text, structured, self.result.report]))

    def _text_holds(self, value: Any) -> bool:
        if value is UNSET or (isinstance(value, dict) and list(value.values()) == [self.text]):
            return True
        try:
            return bool(exact_json.loads(self.text or "") == value)
        except ValueError:
            return False

    @cached_property
    def args(self) -> dict[str, Any]:
        """The arguments by name, with numbers as `Number`. Empty unless they are a JSON object."""
        try:
            value = exact_json.loads(self.arguments)
        except ValueError:
            return {}
        return value if isinstance(value, dict) else {}

    @property
    def meta(self) -> Any:
        """What the agent persisted beside the result. `msgspec.UNSET` where the log has none."""
        return self.result.meta if self.result else UNSET

    @property
    def is_mcp(self) -> bool:
        """Whether an MCP server was called. True also where the name is ambiguous, and so has no `server`."""
        return self.server is not None or (self.name or "").startswith(MCP_PREFIX)

    def string_argument(self, *names: str) -> str | None:
        """Give the first of these arguments that is a string."""
        for name in names:
            if isinstance(value := self.args.get(name), str):
                return value
        return None

    def relative(self, path: str) -> str:
        """Make `path` relative to the session's working directory, if it lies inside it."""
        root = (self.root or self.cwd or "").rstrip("/\\")
        if not root or not path.startswith(root):
            return path
        rest = path[len(root) :]
        if rest[:1] not in ("", "/", "\\"):
            return path
        return rest[1:] or "."


class Message(Struct, frozen=True):
    """A prompt, an answer, or the model's reasoning."""

    role: Role
    text: str
    inherited: bool = False


class Tokens(Struct, frozen=True, gc=False):
    """What the model read and wrote. `cached` is a part of `input`, and reasoning a part of `output`."""

    input: int = 0
    cached: int = 0
    output: int = 0

    def __add__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.input + other.input, self.cached + other.cached, self.output + other.output)

    def __sub__(self, other: "Tokens") -> "Tokens":
        return Tokens(self.input - other.input, self.cached - other.cached, self.output - other.output)


class SessionInfo(Struct, frozen=True, kw_only=True):
    agent: str | None = None
    id: str | None = None
    title: str | None = None
    cwd: str | None = None
    parent: str | None = None
