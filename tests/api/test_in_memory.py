"""Rows and sessions from values in memory, made by the real libraries."""

import asyncio
import json
import re

import pytest
from mcp.types import CallToolResult, ImageContent, TextContent

import toolview
from tests.kit.logs import ROOT, json_lines
from tests.kit.loopback import serve
from toolview import Call, Media, Message, Result, Text, from_mcp, from_messages, present
from toolview.cards import TableCard

# The libraries take seconds to import, so only the worker that runs these tests imports them.
pytestmark = pytest.mark.xdist_group("libraries")
STOCK = '[{"tea": "sencha", "price": 4.50}, {"tea": "assam", "price": 3}]'
ASKED = {"role": "user", "content": "What is in stock?"}
FUNCTION = {"name": "mcp__shop__stock", "arguments": '{"shelf": "top"}'}
USE = {"type": "tool_use", "id": "c", "name": "mcp__shop__stock", "input": {"shelf": "top"}}


@pytest.fixture(scope="module")
def lists():
    """The same conversation in each API's messages."""
    import anthropic.types
    from openai.types.chat import ChatCompletionMessage
    from openai.types.responses.response_output_item import McpCall

    return {
        "chat": [
            {"role": "system", "content": "Be brief."},
            ASKED,
            ChatCompletionMessage(
                role="assistant", tool_calls=[{"id": "c", "type": "function", "function": FUNCTION}]
            ),
            {"role": "tool", "tool_call_id": "c", "content": STOCK},
        ],
        "responses": [
            ASKED,
            {"type": "function_call", "call_id": "c", **FUNCTION},
            {"type": "function_call_output", "call_id": "c", "output": STOCK},
        ],
        "hosted": [
            ASKED,
            McpCall(
                id="c", type="mcp_call", server_label="shop", output=STOCK, **FUNCTION | {"name": "stock"}
            ),
        ],
        "anthropic": [
            ASKED,
            {"role": "assistant", "content": [anthropic.types.ToolUseBlock(**USE)]},
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": STOCK}]},
        ],
    }


def documented(library, **names):
    """Run the line that the manual gives for a library."""
    line = re.search(
        rf"^(session = .*)  # {library}$", (ROOT / "docs/reference/python.md").read_text("utf-8"), re.M
    )[1]
    exec(line, names := names | {"toolview": toolview})
    return names["session"]


def assert_has_the_stock(session):
    prompt, row, *_ = session.conversation()
    assert prompt == Message("user", ASKED["content"])
    assert (row.call.server, row.call.tool, row.summary, row.result_summary()) == (
        "shop",
        "stock",
        "top",
        "2 rows",
    )


@pytest.mark.parametrize("api", ["chat", "responses", "hosted", "anthropic"])
def test_a_list_of_messages_is_a_session_and_so_is_its_file(lists, api, tmp_path):
    assert_has_the_stock(from_messages(iter(lists[api])))
    (tmp_path / "chat.json").write_text(
        json.dumps(lists[api], default=lambda model: model.model_dump(), indent=2)
    )
    assert_has_the_stock(toolview.open(tmp_path / "chat.json"))
    assert len(json_lines("show", "-", stdin=(tmp_path / "chat.json").read_bytes())) == 1


def test_calls_that_share_an_id_are_answered_in_order():
    asked = [{"type": "apply_patch_call", "call_id": "c", "operation": {"path": path}} for path in "ab"]
    answers = [
        {"type": "apply_patch_call_output", "call_id": "c", "status": status}
        for status in ("failed", "completed")
    ]
    assert [(row.summary, row.call.state) for row in from_messages(asked + answers)] == [
        ("a", "error"),
        ("b", "ok"),
    ]


def test_langchain():
    from langchain_core.load import dumpd
    from langchain_core.messages import (
        AIMessage,
        HumanMessage,
        ToolMessage,
        convert_to_openai_messages,
        messages_to_dict,
    )

    calls = [{"name": USE["name"], "args": USE["input"], "id": "c"}, {"name": "wipe", "args": {}, "id": "d"}]
    failure = ToolMessage("locked", tool_call_id="d", status="error")
    # Anthropic's model repeats its calls in the content.
    messages = [
        HumanMessage(ASKED["content"]),
        AIMessage([USE], tool_calls=calls),
        ToolMessage(STOCK, tool_call_id="c"),
        failure,
    ]
    for form in (messages, messages_to_dict(messages), dumpd(messages)):
        session = documented("LangChain", messages=form)
        assert_has_the_stock(session)
        assert [row.call.state for row in session] == ["ok", "error"]
    assert_has_the_stock(from_messages(convert_to_openai_messages(messages)))
    assert len(from_messages([ToolMessage("a", tool_call_id="c", artifact=object())])) == 1


def test_pydantic_ai():
    from pydantic_ai import Agent, BinaryContent, ModelRetry
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def model(messages, info):
        calls = [ToolCallPart(USE["name"], USE["input"]), ToolCallPart("wipe"), ToolCallPart("photo")]
        return ModelResponse(calls if len(messages) == 1 else [TextPart("Two teas.")])

    def mcp__shop__stock(shelf: str):
        return json.loads(STOCK)

    def wipe():
        raise ModelRetry("the ledger is locked")

    def photo():
        return BinaryContent(b"\xff\xfe\xfd", media_type="image/png")

    result = Agent(FunctionModel(model), tools=[mcp__shop__stock, wipe, photo]).run_sync(ASKED["content"])
    for session in (
        documented("Pydantic AI", result=result),
        from_messages(json.loads(result.all_messages_json())),
    ):
        assert_has_the_stock(session)
        _, failure, picture = session
        assert (failure.call.state, failure.call.text) == ("error", "the ledger is locked")
        assert picture.call.result.content == (Media("image/png", "//79"),)


def test_the_agents_sdk_of_openai(monkeypatch):
    monkeypatch.setenv("OPENAI_AGENTS_DISABLE_TRACING", "1")
    import agents
    import openai

    turns = iter(
        [{"tool_calls": [{"id": "c", "type": "function", "function": FUNCTION}]}, {"content": "Two teas."}]
    )

    def model(request):
        choice = {"index": 0, "finish_reason": "stop", "message": {"role": "assistant", **next(turns)}}
        request.reply(json.dumps({"id": "r", "choices": [choice]}), content_type="application/json")

    @agents.function_tool
    def mcp__shop__stock(shelf: str) -> str:
        return STOCK

    with serve(model) as url:
        scripted = agents.OpenAIChatCompletionsModel(
            "scripted", openai.AsyncOpenAI(base_url=url, api_key="none")
        )
        agent = agents.Agent("clerk", model=scripted, tools=[mcp__shop__stock])
        run = agents.Runner.run(agent, ASKED["content"], run_config=agents.RunConfig(tracing_disabled=True))
        result = asyncio.run(run)
    assert_has_the_stock(documented("OpenAI Agents SDK", result=result))


@pytest.mark.parametrize(
    "dump", [lambda r: r, lambda r: r.model_dump(), lambda r: r.model_dump(by_alias=True)]
)
def test_an_mcp_result_in_any_of_its_forms(dump):
    content = [TextContent(text="No tea."), ImageContent(data="AAAA", mime_type="image/png")]
    row = from_mcp(
        "brew", {"tea": "chai"}, dump(CallToolResult(content=content, is_error=True)), server="shop"
    )
    assert (row.call.name, row.failed, row.result_summary()) == ("mcp__shop__brew", True, "No tea.")
    assert row.call.result.content[1] == Media("image/png", "AAAA")


def test_pandas_sums_a_column():
    import pandas

    card = from_mcp("stock", None, {"content": [{"type": "text", "text": STOCK}]}).card
    assert pandas.DataFrame(card.to_records())["price"].sum() == 7.5
    assert TableCard(["a", "a"], [[1, 2]]).to_records() == [{"a": 1, "a.1": 2}]


def test_a_call_needs_only_its_name_and_takes_a_dict():
    row = present(Call(name="mcp__shop__orders", arguments={"n": 2}, result=Result((Text(STOCK),))))
    assert (row.call.server, row.call.tool, row.summary) == ("shop", "orders", "n=2")


def test_filtered_calls_display_and_are_still_an_iterator(lists):
    calls = from_messages(lists["chat"]).calls(server="shop")
    assert 'data-card="table"' in calls._repr_html_()
    assert (iter(calls) is calls, next(calls).call.id, next(calls, None)) == (True, "c", None)


def test_a_session_exports(lists, tmp_path):
    from_messages(lists["chat"]).export(tmp_path / "run.md", server="shop")
    text = (tmp_path / "run.md").read_text("utf-8")
    assert ("4.50" in text, "**Prompt**" in text) == (True, False)
