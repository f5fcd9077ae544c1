"""Small Claude Code logs for tests."""

from tests.kit.logs import write_log


def claude_log(path, *records, **head):
    head = {"sessionId": "s", "cwd": "/w", "timestamp": "2026-03-28T09:00:00.000Z"} | head
    return write_log(path, *(head | {"uuid": str(n)} | each for n, each in enumerate(records)), header=None)


def claude_call(call_id, name, content, arguments=None, *, is_error=False, **beside):
    request = {"type": "tool_use", "id": call_id, "name": name, "input": arguments or {}}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": content, "is_error": is_error}
    return (
        {"type": "assistant", "message": {"role": "assistant", "content": [request]}},
        {"type": "user", "message": {"role": "user", "content": [result]}, **beside},
    )


def bash(call_id, command, output="", **more):
    return claude_call(call_id, "Bash", output, {"command": command}, is_error="Exit code" in output, **more)


def write(call_id, path, content):
    return claude_call(call_id, "Write", "File created successfully", {"file_path": path, "content": content})


def run_with_a_subagent(folder):
    """Call 1 starts a subagent, and 2 is `ls`. The subagent's `make` fails, and is numbered 3."""
    start = claude_call("a", "Agent", "done", toolUseResult={"agentId": "abc"})
    failure = bash("m", "make", "Exit code 2\nboom")
    claude_log(folder / "s/subagents/agent-abc.jsonl", *failure, isSidechain=True, agentId="abc")
    return claude_log(folder / "s.jsonl", *start, *bash("l", "ls", "tea"))


def text_and_a_pdf(text):
    source = {"type": "base64", "media_type": "application/pdf", "data": "JVBERi0x"}
    return [{"type": "text", "text": text}, {"type": "document", "source": source}]
