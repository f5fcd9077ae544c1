"""What a span is, by the GenAI and MCP conventions, by OpenInference, or by OpenLLMetry."""

from typing import Any, Literal, Protocol

SpanRole = Literal["tool", "model", "handshake", "agent", "step"]
"""A `step` is any other span of a framework. It matters only as a link between the others."""

CONVERSATION_KEYS = (
    "pydantic_ai.root_conversation_id",
    "gen_ai.conversation.id",
    "session.id",
    "traceloop.association.properties.session_id",
    "traceloop.association.properties.thread_id",
)
ROLE_KEYS = ("gen_ai.operation.name", "openinference.span.kind", "traceloop.span.kind")

_ROLES: dict[str, SpanRole] = {
    "execute_tool": "tool",
    "tool": "tool",
    "chat": "model",
    "generate_content": "model",
    "text_completion": "model",
    "llm": "model",
    "invoke_agent": "agent",
    "agent": "agent",
    "workflow": "agent",
}


class HasAttributes(Protocol):
    """The attributes of a span in a file, or of one that the SDK has just ended."""

    def __contains__(self, key: object, /) -> bool: ...

    def get(self, key: str, /) -> Any: ...


def role_of(name: str, attributes: HasAttributes) -> SpanRole | None:
    """Give None for a span that has nothing to do with an agent, such as a database's."""
    if "mcp.method.name" in attributes:
        return "tool" if attributes.get("mcp.method.name") == "tools/call" else None
    if "pydantic_ai.tool.deferral.name" in attributes:
        # The tool only asked to wait, as for an approval. If it then runs, it has a span of its own.
        return "step"
    stated = [str(attributes.get(key)).lower() for key in ROLE_KEYS if key in attributes]
    if role := next((_ROLES[word] for word in stated if word in _ROLES), None):
        return role
    if stated:
        return "step"
    # Older instrumentations name no operation.
    if "gen_ai.tool.name" in attributes:
        return "tool"
    if attributes.get("llm.request.type") == "chat":
        return "model"
    return "handshake" if name == "initialize.mcp" else None


def conversation_of(attributes: HasAttributes) -> str | None:
    return next((str(attributes.get(key)) for key in CONVERSATION_KEYS if key in attributes), None)
