"""Records Claude Code."""

from tests.kit.recording import npm, story
from tests.kit.recording.fixture import Fixture
from tests.kit.recording.protocols import messages
from tests.kit.recording.scrub import REMOVED, emptied
from tests.kit.recording.stage import PROBE, staged

VERSION = "2.1.358"
SUMMARY_MARKER = "Your task is to create a detailed summary"
VARIABLES = {
    "ANTHROPIC_API_KEY": "made-up",
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    "DISABLE_TELEMETRY": "1",
    "DISABLE_AUTOUPDATER": "1",
    "DISABLE_ERROR_REPORTING": "1",
    "MCP_TIMEOUT": "200000",
    "MCP_CONNECT_TIMEOUT_MS": "200000",
    "MCP_CONNECTION_NONBLOCKING": "false",
    "ENABLE_TOOL_SEARCH": "false",
}


def record():
    """Plays two turns, `/compact`, a third turn, and a fourth that a custom slash command starts."""
    modules = npm.install("claude-code", "@anthropic-ai/claude-code", VERSION)
    program = modules / f"@anthropic-ai/claude-code-{npm.this_platform()}" / "claude"
    with staged(messages, SUMMARY_MARKER, f"<summary>{story.SUMMARY}</summary>") as stage:
        claude = [program, *_configure(stage)]
        stream = stage.play(_opening(str(stage.workspace / story.FILE)), *claude, "-p")
        resumed = [*claude, "--continue", "-p"]
        stage.play(story.after_resume(), *resumed)
        stage.run(*resumed, "/compact")
        stage.play(story.after_compaction(), *resumed)
        stage.play(story.refund("/refund 1057 politely"), *resumed)
        fixture = Fixture("claude-code", stage)
        fixture.keep_logs(stage.home / ".claude", "projects/**/*.jsonl", _stripped)
        fixture.keep_lines("stream.jsonl", stream)
        fixture.save()


def _opening(file):
    return story.opening(
        command=("Bash", {"command": story.COMMAND, "description": "Check the totals"}),
        read=("Read", {"file_path": file}),
        edit=("Edit", {"file_path": file, "old_string": story.OLD_LINE, "new_string": story.NEW_LINE}),
    )


def _configure(stage):
    """Writes the settings, and returns the options that every run needs."""
    stage.environment |= VARIABLES | {"ANTHROPIC_BASE_URL": stage.url}
    stage.write("tea-shop/.claude/commands/refund.md", "Work out the refund for this order: $ARGUMENTS\n")
    servers = stage.write("mcp.json", {"mcpServers": {story.SERVER: PROBE}})
    return [
        *("--output-format", "stream-json", "--verbose"),
        *("--mcp-config", servers, "--strict-mcp-config"),
        *("--allowedTools", f"Bash,Read,Edit,mcp__{story.SERVER}"),
        *("--tools", "Bash,Read,Edit"),
        *("--permission-mode", "default"),
    ]


def _stripped(record):
    """Removes Claude Code's instructions from a record, and drops its copies of whole requests."""
    if record["type"].startswith("api-request"):
        return None
    if record["type"] == "attachment":
        _strip_attachment(record["attachment"])
        for block in record.get("rendered", ()):
            block["content"] = emptied(block["content"])
    return record


def _strip_attachment(attachment):
    for key in attachment.keys() & {"cliPrefix", "text", "commit", "pr"}:
        attachment[key] = REMOVED
    if attachment["type"] == "environment":
        attachment["snapshot"]["osVersion"] = REMOVED
    if attachment["type"] == "session_context":
        attachment["context"] = dict.fromkeys(attachment["context"], REMOVED)
    if attachment["type"] == "prompt_snapshot":
        attachment["systemPrompt"] = [REMOVED]
        for tool in attachment.get("tools", ()):
            if "server" not in tool:
                tool["description"] = REMOVED
                tool["schema"] |= {"description": REMOVED, "input_schema": {"type": "object"}}
