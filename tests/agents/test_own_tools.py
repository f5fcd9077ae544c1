"""Built-in tools that no recording has. Their inputs are written after each agent's source or types."""

import json

import pytest

from tests.kit.logs import call
from toolview import Result, Text, present
from toolview.agents.codex import serialised

ASKED = {"questions": [{"question": "Which tea?", "options": [{"label": "Assam"}]}]}
VIEWED = (
    "Here's the content of /a.py with line numbers (which has a total of 9 lines):\n     2  x\n     3  y\n"
)
WINDOW = (
    "\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 2-3 of 9 total lines.\n"
    "Action: Read on.\n\n--- FILE CONTENT (truncated) ---\nx\ny"
)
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
        head, tail = serialised.text_in(f"{text[:at]}…9 chars truncated…{text[at + 30 :]}").split(
            "…chars truncated…"
        )
        assert head and whole.startswith(head)
        assert tail.endswith(whole[-20:])
