"""Built-in tools that no recording has. Their inputs are written after each agent's source or types."""

import json

import pytest

from tests.kit.logs import call, read_log, rows_of, write_log
from toolview import Result, Text, present
from toolview.agents.codex import truncated_json

ASKED = {"questions": [{"question": "Which tea?", "options": [{"label": "Assam"}]}]}
VIEWED = (
    "Here's the content of /a.py with line numbers (which has a total of 9 lines):\n     2  x\n     3  y\n"
)
WINDOW = (
    "\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 2-3 of 9 total lines.\n"
    "Action: Read on.\n\n--- FILE CONTENT (truncated) ---\nx\ny"
)
FAILED = "Output: x\nExit Code: 1\nProcess Group PGID: 7"
RUN = {"command": "make"}
DESCRIBED = RUN | {"description": "Build"}
EDIT = {"path": "/a.py", "old_str": "x", "new_str": "y\nz", "insert_line": 1, "file_text": "x\n"}
TAIL = "...output truncated...\n\nFull output saved to: /o/tool_1\n\nend"
HEAD = "a\nb\n\n...9 lines truncated...\n\nIt worked. Full output saved to: /o/tool_1\nAsk an agent."


@pytest.mark.parametrize(
    ("agent", "name", "arguments", "text", "meta", "summary"),
    [
        ("dsh", "pwsh", DESCRIBED, "no\n[exit code: 2]", None, "exit 2"),
        ("dsh", "pwsh", DESCRIBED, "built", None, "exit 0"),
        ("dsh", "pwsh", RUN, "built", None, "built"),
        ("dsh", "bash", RUN, "[shell killed by signal: SIGKILL]\nIt was reset.", None, "killed by SIGKILL"),
        ("dsh", "bash", DESCRIBED, "[Command finished with exit code 1]", None, "exit 0"),
        ("dsh", "str_replace_editor", EDIT | {"command": "view"}, VIEWED, None, "lines 2–3 of 9"),
        ("dsh", "str_replace_editor", EDIT | {"command": "create"}, "Done", None, "+1 −0"),
        ("dsh", "str_replace_editor", EDIT | {"command": "str_replace"}, "Done", None, "+2 −1"),
        ("dsh", "str_replace_editor", EDIT | {"command": "insert"}, "Done", None, "+2 −0"),
        ("claude-code", "AskUserQuestion", ASKED, "", {"answers": {"Which tea?": "Assam"}}, "Assam"),
        ("claude-code", "TaskOutput", {}, "", {"task": {"status": "done", "exitCode": 1}}, "exit 1"),
        (
            "claude-code",
            "TaskList",
            {},
            "",
            {"tasks": [{"subject": "a", "status": "completed"}]},
            "1 of 1 done",
        ),
        ("claude-code", "Agent", {}, "Launched", {"status": "async_launched"}, "Started in the background."),
        ("gemini-cli", "read_file", {"file_path": "a.py"}, WINDOW, "Read lines 2-3", "lines 2–3 of 9"),
        ("gemini-cli", "read_file", {"file_path": "a.py"}, "", "streamed", "not recorded"),
        (
            "gemini-cli",
            "run_shell_command",
            RUN,
            "Output: a\nExit Code: 7\nProcess Group PGID: 1",
            "a\nExit Code: 7",
            "exit 0",
        ),
        ("opencode", "bash", RUN, TAIL, {"exit": 0}, "exit 0, partial"),
        (
            "gemini-cli",
            "list_directory",
            {},
            "Directory listing for /p:\n[DIR] a\nb\n\n(3 ignored)",
            {},
            "2 paths",
        ),
        ("gemini-cli", "run_shell_command", RUN, FAILED, FAILED, "exit 1"),
        ("opencode", "shop_teas", {}, HEAD, {}, "a · b, partial"),
    ],
)
def test_what_a_row_says(agent, name, arguments, text, meta, summary):
    result = Result((Text(text),), meta)
    assert present(call(name, arguments, result=result, agent=agent)).result_summary() == summary


@pytest.mark.parametrize("layers", [1, 2])
def test_a_serialised_result_is_read_wherever_it_is_cut(layers):
    whole = text = 'say "tea"\\\n\x1b龙井 ' * 9
    for _ in range(layers):
        text = json.dumps(
            {"content": [{"type": "text", "text": text}]}, ensure_ascii=False, separators=(",", ":")
        )
    for at in range(100, 140):
        head, tail = truncated_json.text_in(f"{text[:at]}…9 chars truncated…{text[at + 30 :]}").split(
            "…chars truncated…"
        )
        assert head and whole.startswith(head)
        assert tail.endswith(whole[-20:])


def in_gemini(name, output):
    result = [{"functionResponse": {"response": {"output": output}}}]
    made = {
        "id": "a",
        "name": name,
        "args": RUN | {"file_path": "a.py"},
        "status": "success",
        "result": result,
    }
    return [{"type": "gemini", "id": "m", "toolCalls": [made]}]


def in_opencode(tool, output, *later, **metadata):
    state = {"status": "completed", "input": RUN, "output": output, "metadata": metadata}
    return [
        {"sessionID": "s", "part": part} for part in [{"type": "tool", "tool": tool, "state": state}, *later]
    ]


def in_claude(status):
    notice = (
        f"<task-notification><tool-use-id>a</tool-use-id><status>{status}</status><result>Half done</result>"
    )
    return [
        {
            "type": "assistant",
            "message": {"content": [{"type": "tool_use", "id": "a", "name": "Agent", "input": {}}]},
        },
        {
            "type": "user",
            "message": {"content": [{"type": "tool_result", "tool_use_id": "a", "content": "Launched"}]},
        },
        {"type": "queue-operation", "content": notice},
    ]


TIMED_OUT = (
    "Command was automatically cancelled because it exceeded 5.0 minutes. There was no output before it."
)
CONTEXT = "\n\n--- Newly Discovered Project Context ---\nUse tabs.\n--- End Project Context ---"
REPORT = {
    "type": "text",
    "synthetic": True,
    "text": '<task id="k" state="completed">\n<task_result>\nTwo.\n</task_result>',
}


@pytest.mark.parametrize(
    ("records", "state", "summary"),
    [
        (
            in_gemini(
                "run_shell_command", f'<untrusted_context source="remote">\n{FAILED}\n</untrusted_context>'
            ),
            "error",
            "exit 1",
        ),
        (in_gemini("run_shell_command", TIMED_OUT), "error", TIMED_OUT.partition(" There")[0]),
        (in_gemini("read_file", f"x\ny\n{CONTEXT}"), "ok", "lines 1–2 of 2"),
        (
            in_opencode(
                "bash", "\n\n<shell_metadata>\nUser aborted the command\n</shell_metadata>", exit=None
            ),
            "stopped",
            None,
        ),
        (in_opencode("invalid", "No such tool"), "error", "No such tool"),
        (in_opencode("task", "Started", REPORT, sessionId="k"), "ok", "Two."),
        (in_claude("killed"), "stopped", None),
        (in_claude("failed"), "error", "Half done"),
    ],
)
def test_a_call_that_its_agent_records_as_a_success(tmp_path, records, state, summary):
    (row,) = rows_of(write_log(tmp_path / "log", *records, header=None))
    assert (row.call.state, row.result_summary()) == (state, summary)


@pytest.mark.parametrize(
    "records",
    [
        [{"type": "thread.started"}, {"type": "turn.failed", "error": {"message": "no key"}}],
        [{"type": "error", "sessionID": "s", "error": {"data": {"message": "no key"}}}],
        [{"type": "init", "session_id": "s"}, {"type": "result", "error": {"message": "no key"}}],
        [
            {"type": "system", "subtype": "init", "session_id": "s"},
            {"type": "result", "session_id": "s", "is_error": True, "result": "no key"},
        ],
    ],
)
def test_a_stream_that_ends_in_the_agents_own_failure_names_it(tmp_path, records):
    assert read_log(write_log(tmp_path / "log", *records, header=None))[-1] == ["the agent failed: no key"]
