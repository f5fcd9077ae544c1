"""Speaks Google's generateContent protocol, for Gemini CLI."""

from tests.kit.recording.protocols import sse


def events(step):
    """Streams one step."""
    yield sse.plain(whole(step))


def whole(step):
    """Builds the response that holds all of one step."""
    candidate = {"content": {"role": "model", "parts": list(_parts(step))}, "finishReason": "STOP"}
    usage = {
        "promptTokenCount": step.input_tokens,
        "candidatesTokenCount": 20,
        "totalTokenCount": step.input_tokens + 20,
    }
    return {"candidates": [candidate], "usageMetadata": usage}


def _parts(step):
    if step.reasoning:
        yield {"text": f"**Planning**\n{step.reasoning}", "thought": True}
    if step.text:
        yield {"text": step.text}
    if call := step.call:
        name = f"mcp_{call.server}_{call.tool}" if call.server else call.tool
        yield {"functionCall": {"id": call.id, "name": name, "args": call.arguments}}


ROUTES = {":streamGenerateContent": events, ":generateContent": whole}
