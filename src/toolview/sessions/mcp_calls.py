"""A call made straight from MCP's values, with no log."""

from typing import Any

from toolview.agents.mcp import MCP
from toolview.core.model import Call, State
from toolview.core.token_estimates import NOTHING_YET, estimate_content
from toolview.core.wire_names import wire_name
from toolview.logs import mcp_content


def mcp_call(tool: str, arguments: str, result: dict[str, Any] | None, server: str | None) -> Call:
    """Make the call of a `CallToolResult` that `exact` parsed. With none, the call is still running."""
    state: State = "running"
    if result is not None:
        state = "error" if result.get("isError") is True else "ok"
    read = None if result is None else mcp_content.call_tool_result(result)
    estimate = NOTHING_YET if read is None else estimate_content(mcp_content.for_the_model(read))
    return Call(
        id="",
        name=wire_name(server, tool),
        server=server,
        tool=tool if server else None,
        arguments=arguments,
        state=state,
        result=read,
        result_tokens=estimate.tokens,
        tokens_lack_a_part=estimate.lacks_a_part,
        agent=MCP.name,
    )
