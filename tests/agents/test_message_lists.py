"""Each kind of item and block in the SDKs' own types becomes a row, or is known to hold no call."""

import json
import typing

import pytest

from tests.kit.logs import json_lines
from toolview import Media, Resource, Text, from_messages

pytestmark = pytest.mark.xdist_group("libraries")
PNG = "data:image/png;base64,AAAA"


def only_row(*items):
    (row,) = from_messages(items)
    return row


def kinds_in(union):
    union = getattr(union, "__value__", union)
    if typing.get_origin(union) is typing.Annotated:
        return kinds_in(typing.get_args(union)[0])
    if members := typing.get_args(union):
        return [kind for member in members for kind in kinds_in(member)]
    fields = union.model_fields
    return [
        (word, fields.keys()) for word in typing.get_args(fields["type"].annotation) if isinstance(word, str)
    ]


def test_every_item_of_the_responses_api_that_holds_a_call_or_a_result_gets_a_row():
    from openai.types.responses import ResponseInputItem, ResponseOutputItem

    kinds = [*kinds_in(ResponseInputItem), *kinds_in(ResponseOutputItem)]
    with_a_call = [
        (kind, keys) for kind, keys in kinds if "call_id" in keys or "_call" in kind or "arguments" in keys
    ]
    assert len(with_a_call) > 20
    for kind, keys in with_a_call:
        item = {"type": kind} | {key: "c" for key in ("id", "call_id") if key in keys}
        assert only_row(item).call.id == "c", kind


def test_every_block_of_anthropics_api_that_holds_a_call_or_a_result_gets_a_row():
    from anthropic.types.beta import BetaContentBlock

    with_a_call = [
        (kind, keys) for kind, keys in kinds_in(BetaContentBlock) if {"input", "tool_use_id"} & keys
    ]
    assert len(with_a_call) > 8
    for kind, keys in with_a_call:
        block = {"type": kind} | {key: "c" for key in ("id", "tool_use_id") if key in keys}
        assert only_row({"role": "assistant", "content": [block]}).call.id == "c", kind


def test_a_shell_call_is_a_command_with_its_exit_code():
    outputs = [
        {"stdout": text, "stderr": "", "outcome": {"type": "exit", "exit_code": code}}
        for text, code in [("built", 0), ("1 failed", 2)]
    ]
    row = only_row(
        {"type": "shell_call", "call_id": "c", "action": {"commands": ["make", "make test"]}},
        {"type": "shell_call_output", "call_id": "c", "output": outputs},
    )
    assert (row.card.command, row.card.output, row.card.exit_code) == (
        "make\nmake test",
        "built\n1 failed\n",
        2,
    )
    assert (row.failed, row.looks_failed) == (True, False)


def test_a_local_shells_output_has_its_calls_id_as_its_own():
    asked = {"type": "local_shell_call", "id": "l", "call_id": "c", "action": {"command": ["ls"]}}
    assert (
        only_row(asked, {"type": "local_shell_call_output", "id": "c", "output": "a.txt"}).call.text
        == "a.txt"
    )


def test_a_generated_image_has_its_prompt_and_its_picture():
    made = {"type": "image_generation_call", "id": "c", "status": "completed", "action": "generate"}
    row = only_row(made | {"revised_prompt": "A teapot", "output_format": "webp", "result": "AAAA"})
    assert (row.call.args["revised_prompt"], row.call.result.content) == (
        "A teapot",
        (Media("image/webp", "AAAA"),),
    )


def test_a_computer_call_has_its_actions_and_its_screenshot():
    actions = [{"type": "click", "x": 1, "y": 2}, {"type": "type", "text": "tea"}]
    row = only_row(
        {"type": "computer_call", "call_id": "c", "actions": actions, "pending_safety_checks": []},
        {
            "type": "computer_call_output",
            "call_id": "c",
            "output": {"type": "computer_screenshot", "image_url": PNG},
        },
    )
    assert (json.loads(row.call.arguments), row.call.result.content) == (
        {"actions": actions},
        (Media("image/png", "AAAA"),),
    )


def test_an_approval_is_one_row_whether_it_is_given_or_refused():
    call = {"name": "wipe", "server_label": "shop", "arguments": "{}"}
    request, answer = (
        call | {"type": "mcp_approval_request", "id": "r"},
        {"type": "mcp_approval_response", "approval_request_id": "r"},
    )
    refused = only_row(request, answer | {"approve": False, "reason": "Not today."}).call
    assert (refused.server, refused.tool, refused.state, refused.text) == (
        "shop",
        "wipe",
        "denied",
        "Not today.",
    )
    made = call | {"type": "mcp_call", "id": "c", "approval_request_id": "r", "output": "Wiped."}
    assert only_row(request, answer | {"approve": True}, made).call.text == "Wiped."


def test_a_search_whose_hits_were_not_asked_for_is_not_empty():
    search = {"type": "web_search_call", "id": "c", "status": "completed", "action": {"query": "tea"}}
    assert only_row(search).result_summary() == "not recorded"


@pytest.mark.parametrize(
    ("block", "content"),
    [
        (
            {"type": "document", "source": {"type": "text", "media_type": "text/plain", "data": "Tea"}},
            [Text("Tea")],
        ),
        (
            {"type": "document", "title": "Menu", "source": {"type": "content", "content": "Tea"}},
            [Text("Menu"), Text("Tea")],
        ),
        (
            {"type": "image", "source": {"type": "url", "url": "https://tea.example/a"}},
            [Resource("https://tea.example/a")],
        ),
        (
            {
                "type": "search_result",
                "source": "https://tea.example",
                "title": "Menu",
                "content": [{"type": "text", "text": "Tea"}],
            },
            [Resource("https://tea.example", "Menu"), Text("Tea")],
        ),
    ],
)
def test_a_block_that_holds_text_shows_it(block, content):
    result = {"type": "tool_result", "tool_use_id": "c", "content": [block]}
    assert list(only_row({"role": "user", "content": [result]}).call.result.content) == content


@pytest.mark.parametrize("said", [{}, {"tool_call_id": None}, {"name": "ls"}])
def test_results_with_no_id_answer_in_order_and_none_vanishes(said):
    calls = [{"function": {"name": "ls", "arguments": json.dumps({"path": path})}} for path in "ab"]
    results = [{"role": "Tool", "content": text} | said for text in ("one", "two", "spare")]
    rows = from_messages([{"role": "ASSISTANT", "tool_calls": calls}, *results])
    assert [(row.summary, row.call.text) for row in rows] == [("a", "one"), ("b", "two"), (None, "spare")]
    assert [row.call.name for row in rows][:2] == ["ls", "ls"]


def test_a_trajectory_of_swe_agent_opens_as_it_is(tmp_path):
    asked = {"role": "assistant", "tool_calls": [{"id": "c", "function": {"name": "ls", "arguments": "{}"}}]}
    history = [asked, {"role": "tool", "content": "a.txt", "tool_call_ids": ["c"]}]
    saved = {"environment": "main", "trajectory": [{"observation": "x" * 9000}], "history": history}
    (tmp_path / "run.traj").write_text(json.dumps(saved, indent=2))
    assert [(row["name"], row["text"]) for row in json_lines("show", tmp_path)] == [("ls", "a.txt")]


SEARCH = {"type": "server_tool_call", "id": "s", "name": "search", "args": {"for": "tea"}}
REFUSAL = {"type": "server_tool_result", "tool_call_id": "s", "status": "error", "output": "quota"}
OF_OPENAI = {"type": "mcp_call", "id": "m", "name": "search", "arguments": '{"for":"tea"}', "error": "quota"}
OLDER_CALL = {"function_call": {"name": "search", "arguments": '{"for":"tea"}'}}


@pytest.mark.parametrize(
    "messages",
    [
        [{"type": "ai", "content": [SEARCH, REFUSAL]}],
        [("user", "Find tea"), {"type": "ai", "content": [OF_OPENAI]}],
        [
            {"type": "ai", "content": "", "additional_kwargs": OLDER_CALL},
            {"type": "ToolMessageChunk", "content": "quota", "name": "search", "status": "error"},
        ],
    ],
)
def test_each_form_of_a_call_in_langchains_messages_is_one_row(messages):
    call = only_row(*messages).call
    assert (call.name, call.args, call.state, call.text) == ("search", {"for": "tea"}, "error", "quota")


@pytest.mark.parametrize(
    "message",
    [
        {"role": "assistant", "content": [{"toolUse": {"toolUseId": "1", "name": "search"}}]},
        {"role": "model", "parts": [{"function_call": {"name": "search"}}]},
        {"role": "assistant", "content": [{"type": "tool-call", "toolName": "search"}]},
    ],
)
def test_a_call_of_an_api_that_is_not_read_is_counted(message, caplog):
    assert list(from_messages([message])) == []
    assert "skipped 1 record with a call or a result" in caplog.text


def test_a_list_that_python_saved_with_nan_is_read(tmp_path):
    asked = {
        "type": "function_call",
        "call_id": "a",
        "name": "mean",
        "arguments": "{}",
        "score": float("nan"),
    }
    (tmp_path / "run.json").write_text(json.dumps([asked]))
    assert [row["tool"] for row in json_lines("show", tmp_path / "run.json")] == ["mean"]
