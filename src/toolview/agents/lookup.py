"""Finding an agent in the table."""

from toolview.agents import AGENTS
from toolview.agents.agent import Agent


def agent_named(name: str | None) -> Agent | None:
    return next((agent for agent in AGENTS if agent.name == name), None)
