"""A scripted model that speaks the Messages protocol.

A script maps a prompt to its steps. A step is a list of texts and `(tool, arguments)` calls. A
`threading.Event` in the place of the arguments holds the stream until it is set, and then sends `{}`.
"""

import itertools
import json
import threading

from tests.kit.loopback import serve


def scripted_model(script):
    ids = itertools.count(1)

    def answer(request):
        if not request.path.endswith("/messages"):
            return request.reply("", 404)
        step = _next_step(script, json.loads(request.body)["messages"])
        return request.reply(_stream(step, ids), content_type="text/event-stream")

    return serve(answer)


def _next_step(script, messages):
    answered = 0
    for message in reversed(messages):
        if message["role"] == "assistant":
            answered += 1
            continue
        content = message["content"]
        texts = [content] if isinstance(content, str) else [block.get("text") for block in content]
        for steps in (script[text] for text in texts if text in script):
            return steps[answered] if answered < len(steps) else ["Noted."]
    return ["Noted."]


def _event(kind, **data):
    return f"event: {kind}\ndata: {json.dumps({'type': kind, **data})}\n\n".encode()


def _stream(step, ids):
    usage = {"input_tokens": 100, "output_tokens": 20}
    message = {"id": "msg", "type": "message", "role": "assistant", "content": [], "usage": usage}
    yield _event("message_start", message=message)
    for index, item in enumerate(step):
        yield from _text(index, item) if isinstance(item, str) else _call(index, *item, next(ids))
        yield _event("content_block_stop", index=index)
    reason = "end_turn" if all(isinstance(item, str) for item in step) else "tool_use"
    yield _event("message_delta", delta={"stop_reason": reason}, usage=usage)
    yield _event("message_stop")


def _text(index, text):
    yield _event("content_block_start", index=index, content_block={"type": "text", "text": ""})
    yield _event("content_block_delta", index=index, delta={"type": "text_delta", "text": text})


def _call(index, name, arguments, number):
    def delta(text):
        return _event(
            "content_block_delta", index=index, delta={"type": "input_json_delta", "partial_json": text}
        )

    block = {"type": "tool_use", "id": f"call_{number}", "name": name, "input": {}}
    yield _event("content_block_start", index=index, content_block=block)
    if isinstance(arguments, threading.Event):
        yield delta("{")
        arguments.wait(60)
        yield delta("}")
    else:
        yield delta(json.dumps(arguments, ensure_ascii=False))
