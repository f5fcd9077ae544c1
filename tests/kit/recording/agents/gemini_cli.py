"""Records Gemini CLI."""

import shutil

from tests.kit.recording import npm, story
from tests.kit.recording.fixture import Fixture
from tests.kit.recording.protocols import generate_content
from tests.kit.recording.scrub import REMOVED, emptied
from tests.kit.recording.stage import PROBE, staged

VERSION = "0.72.0"
SUMMARY_MARKER = "distilling chat history"
SNAPSHOT = f"<state_snapshot>{story.SUMMARY}</state_snapshot>"
OVER_HALF_THE_CONTEXT = 600_000
VARIABLES = {
    "GEMINI_API_KEY": "made-up",
    "GEMINI_CLI_TRUST_WORKSPACE": "true",
    "GEMINI_CLI_NO_RELAUNCH": "true",
}
SETTINGS = {
    "security": {"auth": {"selectedType": "gemini-api-key"}},
    "privacy": {"usageStatisticsEnabled": False},
    "telemetry": {"enabled": False},
    "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    "mcpServers": {story.SERVER: PROBE},
}
OPTIONS = ["-m", "gemini-2.5-pro", "--output-format", "stream-json", "--approval-mode", "yolo"]


def record():
    """Plays three turns. A resume forgets the count of tokens, so the compaction is inside the second."""
    modules = npm.install("gemini-cli", "@google/gemini-cli", VERSION)
    gemini = [shutil.which("node"), modules / "@google/gemini-cli/bundle/gemini.js", *OPTIONS]
    resumed = [*gemini, "--resume", "latest", "-p"]
    with staged(generate_content, SUMMARY_MARKER, SNAPSHOT) as stage:
        stage.environment |= VARIABLES | {"GOOGLE_GEMINI_BASE_URL": stage.url}
        stage.write("home/.gemini/settings.json", SETTINGS)
        stream = stage.play(_opening(), *gemini, "-p")
        stage.play(story.after_resume(tokens_at_call=OVER_HALF_THE_CONTEXT), *resumed)
        stage.play(story.after_compaction(), *resumed)
        fixture = Fixture("gemini-cli", stage)
        home = stage.home / ".gemini"
        fixture.keep_logs(home, "tmp/*/chats/**/*.jsonl", _stripped)
        [marker] = home.glob("tmp/*/.project_root")
        fixture.keep(f"home/{marker.relative_to(home)}", marker.read_text("utf-8"))
        fixture.keep_lines("stream.jsonl", stream)
        fixture.save()


def _opening():
    edit = {"old_string": story.OLD_LINE, "new_string": story.NEW_LINE, "instruction": "Round half up."}
    return story.opening(
        command=("run_shell_command", {"command": story.COMMAND, "description": "Check the totals"}),
        read=("read_file", {"file_path": story.FILE}),
        edit=("replace", {"file_path": story.FILE, **edit}),
        # Gemini CLI turns a result that is a bare JSON list into an error.
        orders={"orders": story.ORDERS},
    )


def _stripped(record):
    """Removes the injected context, and the descriptions that built-in tools have while scheduled."""
    for call in record.get("toolCalls", ()):
        if call["status"] == "scheduled" and call["description"]:
            call["description"] = REMOVED
    if record.get("type") == "user":
        for part in record["content"]:
            if part.get("text", "").startswith("<session_context>"):
                part["text"] = emptied(part["text"])
    return record
