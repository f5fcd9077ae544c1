"""Speaks OpenAI's Chat Completions protocol, for opencode."""

import json

from tests.kit.recording.protocols import sse


def events(step):
    """Streams one step."""
    for delta in _deltas(step):
        yield sse.plain({"choices": [{"index": 0, "delta": delta}]})
    last = {"index": 0, "delta": {}, "finish_reason": "tool_calls" if step.call else "stop"}
    usage = {"prompt_tokens": step.input_tokens, "completion_tokens": 20}
    yield sse.plain({"choices": [last], "usage": {**usage, "total_tokens": step.input_tokens + 20}})
    yield b"data: [DONE]\n\n"


def _deltas(step):
    if step.reasoning:
        yield {"reasoning_content": step.reasoning}
    if step.text:
        yield {"content": step.text}
    if call := step.call:
        name = f"{call.server}_{call.tool}" if call.server else call.tool
        function = {"name": name, "arguments": json.dumps(call.arguments)}
        yield {"tool_calls": [{"index": 0, "id": call.id, "type": "function", "function": function}]}


ROUTES = {"/chat/completions": events}
