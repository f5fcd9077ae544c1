"""The group under which reports and filters put a tool: its server, or one of two stand-ins."""

from toolview.agents import agent_named
from toolview.core.phrases import Say
from toolview.core.wire_names import Label

BUILT_IN = "Built-in"
"""The agent's own tools."""
NO_SERVER = "No server"
"""Tools whose server the log does not tell."""
UNKNOWN_TOOL = "unknown tool"


def group_of(label: Label, agent_name: str | None) -> str:
    if label.server is not None:
        return label.server
    agent = agent_named(agent_name)
    return BUILT_IN if agent and label.tool and agent.is_own_tool(label.tool) else NO_SERVER


def group_name(group: str, say: Say) -> str:
    return {BUILT_IN: say("Built-in"), NO_SERVER: say("No server")}.get(group, group)
