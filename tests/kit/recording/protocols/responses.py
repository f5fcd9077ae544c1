"""Speaks OpenAI's Responses protocol, for Codex."""

import json
import uuid

from tests.kit.recording.protocols import sse


def events(step):
    """Streams one step."""
    response = {"id": f"resp_{uuid.uuid4().hex[:8]}"}
    yield sse.named("response.created", response=response)
    for index, item in enumerate(_items(step)):
        yield sse.named("response.output_item.added", output_index=index, item=item)
        yield sse.named("response.output_item.done", output_index=index, item=item)
    usage = {"input_tokens": step.input_tokens, "output_tokens": 20, "total_tokens": step.input_tokens + 20}
    yield sse.named("response.completed", response={**response, "usage": usage})


def _items(step):
    suffix = uuid.uuid4().hex[:8]
    if step.reasoning:
        summary = [{"type": "summary_text", "text": step.reasoning}]
        yield {"type": "reasoning", "id": f"rs_{suffix}", "summary": summary}
    if step.text:
        content = [{"type": "output_text", "text": step.text}]
        yield {"type": "message", "id": f"msg_{suffix}", "role": "assistant", "content": content}
    if step.call:
        yield _call(step.call)


def _call(call):
    item = {"call_id": call.id, "name": call.tool}
    if isinstance(call.arguments, str):
        return {"type": "custom_tool_call", **item, "input": call.arguments}
    if call.server:
        item["namespace"] = f"mcp__{call.server}"
    return {"type": "function_call", **item, "arguments": json.dumps(call.arguments, ensure_ascii=False)}


ROUTES = {"/responses": events}
