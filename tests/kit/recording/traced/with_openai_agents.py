"""The OpenAI Agents SDK, with OpenInference."""

import asyncio

from agents import Agent, Runner, function_tool, set_default_openai_api, set_trace_processors
from agents.mcp import MCPServerStdio
from openinference.instrumentation.openai_agents import OpenAIAgentsInstrumentor
from trace_file import ARGUMENTS, PROGRAM, start_tracing

start_tracing()
# The SDK's own processor would upload the traces.
set_trace_processors([])
OpenAIAgentsInstrumentor().instrument()
set_default_openai_api("chat_completions")


async def main():
    async with MCPServerStdio({"command": PROGRAM, "args": ARGUMENTS}, name="shop") as shop:
        buyer = Agent("buyer", model="scripted", mcp_servers=[shop])

        @function_tool
        async def ask_buyer(question: str) -> str:
            """Ask the buyer."""
            return (await Runner.run(buyer, question)).final_output

        keeper = Agent(
            "keeper",
            model="scripted",
            mcp_servers=[shop],
            tools=[ask_buyer],
            instructions="You keep a tea shop.",
        )
        await Runner.run(keeper, "Check the stock.")


asyncio.run(main())
