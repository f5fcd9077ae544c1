"""A surface with no cards. It never looks at meta, so its output is the same with and without."""

from toolview.core.model import Call, Media, Message
from toolview.render import row_labels
from toolview.render.control_characters import visible_line, without_escapes


def call_text(call: Call, summary: str | None, text: str | None, depth: int = 0) -> str:
    status = ", ".join(filter(None, [call.state, row_labels.duration(call.duration_ms)]))
    head = "  ".join(filter(None, [call.server, call.tool or "unknown tool", summary, f"[{status}]"]))
    media = [item for item in (call.result.content if call.result else ()) if isinstance(item, Media)]
    lines = without_escapes(text).removesuffix("\n").split("\n") if text else []
    lines += [f"[{visible_line(item.media_type)}]" for item in media]
    indent = "  " * min(depth, 8)
    return "\n".join(
        [indent + visible_line(head), *(f"{indent}    {line}" if line else "" for line in lines)]
    )


def message_text(message: Message) -> str:
    return f"{message.role}: {without_escapes(message.text)}"
