"""LangGraph, with OpenInference or with OpenLLMetry."""

import asyncio
import json
import sys
from pathlib import Path

from langchain.agents import create_agent
from langchain_core.tools import tool
from langchain_mcp_adapters.client import MultiServerMCPClient
from openinference.instrumentation.langchain import LangChainInstrumentor
from opentelemetry.instrumentation.langchain import LangchainInstrumentor
from opentelemetry.instrumentation.mcp import McpInstrumentor
from trace_file import ARGUMENTS, PROGRAM, start_tracing

start_tracing()
if sys.argv[1] == "openinference":
    LangChainInstrumentor().instrument()
else:
    LangchainInstrumentor().instrument()
    McpInstrumentor().instrument()


async def main():
    servers = MultiServerMCPClient({"shop": {"transport": "stdio", "command": PROGRAM, "args": ARGUMENTS}})
    tools = await servers.get_tools()
    buyer = create_agent("openai:scripted", tools, name="buyer")

    @tool
    async def ask_buyer(question: str) -> str:
        """Ask the buyer."""
        return (await buyer.ainvoke({"messages": [("user", question)]}))["messages"][-1].content

    keeper = create_agent(
        "openai:scripted", [*tools, ask_buyer], name="keeper", system_prompt="You keep a tea shop."
    )
    state = await keeper.ainvoke(
        {"messages": [("user", "Check the stock.")]}, {"configurable": {"thread_id": "monday"}}
    )
    if sys.argv[1] == "openinference":
        Path("messages.json").write_text(json.dumps([each.model_dump() for each in state["messages"]]))


asyncio.run(main())
