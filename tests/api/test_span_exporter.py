"""`toolview.otel.Exporter`, under the real SDK and under a real Pydantic AI run."""

import re
import subprocess
import sys

import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SimpleSpanProcessor, SpanExportResult
from playwright.sync_api import expect

import toolview
from tests.kit.browser import new_page
from tests.kit.logs import ROOT, json_lines
from tests.kit.recording.traced import environment, scripted_model
from tests.kit.viewer import viewing

TOOL = {"gen_ai.operation.name": "execute_tool"}
RUN = """
import json, os
from fastmcp.client.transports import StdioTransport
from pydantic_ai.mcp import MCPToolset

program, *arguments = json.loads(os.environ["SHOP_SERVER"])
shop = MCPToolset(StdioTransport(program, arguments))
keeper = Agent("openai-chat:scripted", toolsets=[shop])

@keeper.tool_plain
async def ask_buyer(question: str) -> str:
    input()
    return (await Agent("openai-chat:scripted", toolsets=[shop]).run(question)).output

keeper.run_sync("Check the stock.")
"""


def manuals_lines():
    manual = (ROOT / "docs/guides/watch-your-own-agent.md").read_text("utf-8")
    return re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]


def tracer_with(processor):
    provider = TracerProvider(shutdown_on_exit=False)
    provider.add_span_processor(processor)
    return provider.get_tracer("test")


@pytest.mark.slow
def test_the_manuals_lines_show_a_pydantic_ai_run_as_it_goes(browser, scratch_homes):
    setup = manuals_lines()
    assert len(setup.splitlines()) <= 10
    with scripted_model() as model, viewing() as url, new_page(browser) as page:
        page.goto(url)
        words, env = [sys.executable, "-c", setup + RUN], environment(scratch_homes, model)
        with subprocess.Popen(words, env=env, stdin=subprocess.PIPE) as program:
            expect(page.locator('[data-tool="wipe"]')).to_have_attribute(
                "data-state", "error", timeout=60_000
            )
            expect(page.locator('[data-tool="ask_buyer"]')).to_have_attribute("data-state", "running")
            program.communicate(b"\n")
        expect(page.locator('.tv-nested [data-tool="stock"]')).to_contain_text("2 rows")
        expect(page.locator('[data-tool="ask_buyer"]')).to_have_attribute("data-state", "ok")
    assert (program.returncode, [each["title"] for each in json_lines("list")]) == (0, ["Check the stock."])


def test_it_keeps_what_is_read_and_the_links_between_in_a_private_file(scratch_homes):
    tracer = tracer_with(processor := BatchSpanProcessor(toolview.otel.Exporter()))
    with (
        tracer.start_as_current_span("GET /secret-route"),
        tracer.start_as_current_span("execute_tool brew", attributes=TOOL),
    ):
        tracer.start_span("SELECT secret").end()
        with tracer.start_as_current_span("secret helper", attributes={"key": "secret"}):
            odd = {"gen_ai.tool.call.result": "half \ud83d", "nan": float("nan"), "list": (1, 2)}
            tracer.start_span("execute_tool boil", attributes=TOOL | odd).end()
    processor.shutdown()
    (file,) = scratch_homes.rglob("recordings/*")
    assert (file.stat().st_mode & 0o777, b"secret" in file.read_bytes()) == (0o600, False)
    brew, boil = json_lines("show", "--here")
    assert (brew["name"], boil["parent"], boil["text"]) == ("brew", brew["id"], "half \ufffd")


def test_it_writes_nothing_for_a_program_with_no_agent(scratch_homes):
    tracer_with(SimpleSpanProcessor(toolview.otel.Exporter())).start_span("GET /").end()
    assert list(scratch_homes.rglob("*.jsonl")) == []


def test_a_fault_is_one_line_and_never_an_exception(tmp_path, monkeypatch, capsys):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("TOOLVIEW_HOME", str(tmp_path / "a-file"))
    tracer = tracer_with(SimpleSpanProcessor(exporter := toolview.otel.Exporter()))
    for _ in range(2):
        tracer.start_span("execute_tool brew", attributes=TOOL).end()
    assert exporter.export([object()]) is SpanExportResult.FAILURE
    assert capsys.readouterr().err.count("toolview: cannot record spans") == 1


RUN_WITH_NO_ORDINARY_CALL = """
from pydantic import BaseModel
from pydantic_ai import ApprovalRequired, BinaryContent, DeferredToolRequests, DeferredToolResults, RunContext
from pydantic_ai.messages import ModelResponse, ToolCallPart
from pydantic_ai.models.function import FunctionModel

class Tea(BaseModel):
    name: str

turns = iter([["picture", "no_such_tool"], ["discard", "refund"], ["final_result"]])
def model(messages, info):
    arguments = {"final_result": {"name": "Sencha"}}
    return ModelResponse([ToolCallPart(name, arguments.get(name, {}), name) for name in next(turns)])

agent = Agent(FunctionModel(model), output_type=[Tea, DeferredToolRequests])
agent.tool_plain(lambda: BinaryContent(b"\\x89PNG", media_type="image/png"), name="picture")
agent.tool_plain(lambda: "refunded", name="refund", requires_approval=True)

@agent.tool
def discard(context: RunContext):
    if not context.tool_call_approved:
        raise ApprovalRequired
    return "discarded"

waiting = agent.run_sync("Clear the shelf")
decided = DeferredToolResults(approvals={"discard": True, "refund": False})
agent.run_sync(message_history=waiting.all_messages(), deferred_tool_results=decided)
"""


def test_approvals_pictures_and_a_structured_answer_are_one_true_row_each(scratch_homes):
    program = manuals_lines() + RUN_WITH_NO_ORDINARY_CALL
    subprocess.run([sys.executable, "-c", program], env={"HOME": str(scratch_homes)}, check=True, timeout=120)
    assert [(row["tool"], row["state"]) for row in json_lines("show")] == [
        ("picture", "ok"),
        ("no_such_tool", "error"),
        ("discard", "ok"),
        ("refund", "denied"),
        ("final_result", "ok"),
    ]
    assert json_lines("show", "--call", "1")[0]["resultSummary"] == "1 image"
