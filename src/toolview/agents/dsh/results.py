"""A dsh result's content and state. The log reader and the shell plugin's engine share these."""

from toolview.agents.dsh.records import Block
from toolview.core.model import Content, Media, State, Text
from toolview.logs.records import integer, members, string, value_of

REPAIR_CODES = ("TOOL_OUTCOME_UNKNOWN", "TOOL_NOT_STARTED")
# The shell gives `interrupted` to a call whose turn ended without its result.
_STOP_CODES = ("ABORTED", "ABORTED_BEFORE_DISPATCH", "interrupted", *REPAIR_CODES)
ABORTED_MCP_CALL = "Error: [object Object]"
_REJECTED = ("Error: the user rejected tool ", "Error: the user rejected escalating ")


def error_state(code: object, text: str) -> State:
    if code in _STOP_CODES or text == ABORTED_MCP_CALL:
        return "stopped"
    return "denied" if code == "AUTO_REVIEW_DENIED" or text.startswith(_REJECTED) else "error"


def text_of(blocks: list[Block], kind: str = "text") -> str:
    return "\n".join(string(value_of(block.text)) or "" for block in blocks if block.type == kind)


def content_of(blocks: list[Block]) -> tuple[Content, ...]:
    return tuple(map(_content, blocks))


def _content(block: Block) -> Content:
    if block.type != "image":
        text = string(value_of(block.text))
        return Text(text if text is not None else f"[{block.type or 'unknown'} block]")
    attachment = members(value_of(block.attachment))
    return Media(
        media_type=string(attachment.get("mediaType")) or "image/*",
        attachment=string(attachment.get("attachmentId")),
        name=string(attachment.get("name")),
        width=integer(attachment.get("width")),
        height=integer(attachment.get("height")),
    )
