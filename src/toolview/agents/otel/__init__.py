"""OpenTelemetry traces of any agent framework, as OTLP/JSON."""

from toolview.agents.agent import Agent
from toolview.agents.otel.reader import StepReader
from toolview.agents.otel.session_source import TRACE_FILE
from toolview.core.user_folders import recordings_folder

OTEL = Agent(
    name="otel",
    readers=[StepReader],
    containers=[TRACE_FILE],
    homes=lambda: [recordings_folder()],
    # A span does not say that a tool is no MCP server's.
    is_own_tool=lambda name: False,
)
