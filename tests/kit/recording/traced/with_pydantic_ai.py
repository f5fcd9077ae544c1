"""Pydantic AI, with its own instrumentation."""

import sys
from pathlib import Path

from fastmcp.client.transports import StdioTransport
from pydantic_ai import Agent, InstrumentationSettings
from pydantic_ai.mcp import MCPToolset
from trace_file import ARGUMENTS, PROGRAM, start_tracing

start_tracing()
Agent.instrument_all(InstrumentationSettings(include_content=sys.argv[1] == "content"))
shop = MCPToolset(StdioTransport(PROGRAM, ARGUMENTS), id="shop")
buyer = Agent("openai-chat:scripted", name="buyer", toolsets=[shop])
keeper = Agent("openai-chat:scripted", name="keeper", toolsets=[shop], instructions="You keep a tea shop.")


@keeper.tool_plain
async def ask_buyer(question: str) -> str:
    """Ask the buyer."""
    return (await buyer.run(question)).output


run = keeper.run_sync("Check the stock.")
if sys.argv[1] == "content":
    Path("messages.json").write_bytes(run.all_messages_json())
