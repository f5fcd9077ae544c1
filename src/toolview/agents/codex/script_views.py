"""The row and the card of a script, and of a wait for one."""

from msgspec import structs

from toolview.agents.codex import scripts, truncated_json
from toolview.agents.codex.shell_output import without_warning
from toolview.agents.codex.truncation import DIALECT
from toolview.cards import Card
from toolview.core import exact_json
from toolview.core.model import Call, Content, Result, Text
from toolview.logs import mcp_content
from toolview.logs.records import exact_members
from toolview.shapes.result import as_written


def title(call: Call) -> str | None:
    return call.subject or ", ".join(scripts.tools_called(call.string_argument("input") or ""))


def view(call: Call) -> Card:
    """Draw what a script printed, without Codex's heading."""
    assert call.result is not None
    content: list[Content] = []
    for item in call.result.content:
        content += _printed(item.text) if isinstance(item, Text) else [item]
    return as_written(structs.replace(call, result=Result(tuple(content))), DIALECT)


def _printed(text: str) -> list[Content]:
    if heading := scripts.HEADING.match(text):
        text = text[heading.end() :] or (heading["status"] if heading["cell"] else "")
    text = without_warning(text)
    # A script that prints an MCP result prints it as JSON.
    result = exact_members(text.encode()) if text.startswith('{"content":[{"type":') else {}
    if not result:
        return [Text(truncated_json.text_in(text))] if text else []
    content = mcp_content.content_of(result.pop("content"))
    return [*content, Text(exact_json.dumps(result))] if any(result.values()) else [*content]
