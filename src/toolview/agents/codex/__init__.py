"""Codex CLI: bare, wrapped and paginated rollouts, and the stream of `codex exec --json`."""

from toolview.agents.agent import Agent
from toolview.agents.codex import home, views
from toolview.agents.codex.dialect import DIALECT
from toolview.agents.codex.reader import CodexReader
from toolview.agents.codex.stream import StreamReader
from toolview.core.names import NameRule

CODEX = Agent(
    name="codex",
    readers=[CodexReader, StreamReader],
    name_rule=NameRule(max_length=64),
    dialect=DIALECT,
    views=views.VIEWS,
    homes=home.session_folders,
    relatives=home.rollouts_beside,
)
