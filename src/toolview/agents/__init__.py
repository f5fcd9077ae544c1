"""One folder an agent. A log belongs to the first agent whose reader recognises a record of it."""

import os
from pathlib import Path

from toolview.agents.agent import Agent
from toolview.agents.claude_code import CLAUDE_CODE
from toolview.agents.codex import CODEX
from toolview.agents.dsh import DSH
from toolview.agents.gemini_cli import GEMINI_CLI
from toolview.agents.mcp import MCP
from toolview.agents.messages import MESSAGES
from toolview.agents.opencode import OPENCODE
from toolview.agents.otel import OTEL

AGENTS = [DSH, CLAUDE_CODE, CODEX, GEMINI_CLI, OPENCODE, MCP, OTEL, MESSAGES]


def agent_named(name: str | None) -> Agent | None:
    return next((agent for agent in AGENTS if agent.name == name), None)


def stored_folders(log: Path) -> list[str]:
    """Give the folders that exist and from which some agent may restore the results of a log."""
    path = os.path.abspath(log)
    return [folder for agent in AGENTS for folder in agent.stored_folders(path) if os.path.isdir(folder)]
