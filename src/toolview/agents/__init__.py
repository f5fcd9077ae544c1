"""One folder an agent. A log belongs to the first agent whose reader recognises a record of it."""

from toolview.agents.claude_code import CLAUDE_CODE
from toolview.agents.codex import CODEX
from toolview.agents.dsh import DSH

AGENTS = [DSH, CLAUDE_CODE, CODEX]
