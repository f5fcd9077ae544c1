"""Speaks Anthropic's Messages protocol, for Claude Code."""

import json
import uuid

from tests.kit.recording.protocols import sse


def events(step):
    """Streams one step."""
    usage = {"input_tokens": step.input_tokens, "output_tokens": 20}
    message = {"id": f"msg_{uuid.uuid4().hex[:8]}", "type": "message", "role": "assistant", "content": []}
    yield sse.named("message_start", message={**message, "model": "scripted", "usage": usage})
    for index, (block, delta) in enumerate(_blocks(step)):
        yield sse.named("content_block_start", index=index, content_block=block)
        yield sse.named("content_block_delta", index=index, delta=delta)
        yield sse.named("content_block_stop", index=index)
    reason = "tool_use" if step.call else "end_turn"
    yield sse.named("message_delta", delta={"stop_reason": reason}, usage=usage)
    yield sse.named("message_stop")


def _blocks(step):
    """Yields each block's empty start, with the delta that fills it."""
    if step.reasoning:
        block = {"type": "thinking", "thinking": "", "signature": "made-up"}
        yield block, {"type": "thinking_delta", "thinking": step.reasoning}
    if step.text:
        yield {"type": "text", "text": ""}, {"type": "text_delta", "text": step.text}
    if call := step.call:
        name = f"mcp__{call.server}__{call.tool}" if call.server else call.tool
        block = {"type": "tool_use", "id": call.id, "name": name, "input": {}}
        yield block, {"type": "input_json_delta", "partial_json": json.dumps(call.arguments)}


ROUTES = {"/messages": events}
