"""Records Codex."""

import json

from tests.kit.recording import npm, story
from tests.kit.recording.fixture import Fixture
from tests.kit.recording.protocols import responses
from tests.kit.recording.scrub import REMOVED, emptied
from tests.kit.recording.stage import PROBE, staged

VERSION = "0.177.3"
SUMMARY_MARKER = "CONTEXT CHECKPOINT COMPACTION"
TOKEN_LIMIT = 100_000
SETTINGS = """
model = "gpt-5.5"
model_provider = "mock"
model_auto_compact_token_limit = {limit}
sandbox_mode = "workspace-write"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {{ plugins = false, apps = false }}

[model_providers.mock]
name = "mock"
base_url = "{url}/v1"
env_key = "MOCK_KEY"
wire_api = "responses"

[mcp_servers.{server}]
command = {command}
args = {args}
required = true
startup_timeout_sec = 200
default_tools_approval_mode = "approve"
"""
PATCH = f"""*** Begin Patch
*** Update File: {story.FILE}
@@
-{story.OLD_LINE}
+{story.NEW_LINE}
*** End Patch
"""


def record():
    """Plays three turns. The second ends over the token limit, so Codex compacts before the third."""
    modules = npm.install("codex", "@openai/codex", VERSION)
    [program] = modules.glob(f"@openai/codex-{npm.this_platform()}/vendor/*/bin/codex")
    codex = [program, "exec", "--json", "--skip-git-repo-check"]
    opening = story.opening(
        command=("exec_command", {"cmd": story.COMMAND, "login": False}),
        read=("exec_command", {"cmd": f"cat {story.FILE}", "login": False}),
        edit=("apply_patch", PATCH),
    )
    with staged(responses, SUMMARY_MARKER) as stage:
        _configure(stage)
        stream = stage.play(opening, *codex)
        stage.play(story.after_resume(tokens_at_end=TOKEN_LIMIT + 1), *codex, "resume", "--last")
        stage.play(story.after_compaction(), *codex, "resume", "--last")
        fixture = Fixture("codex", stage)
        fixture.keep_logs(stage.home / ".codex", "sessions/**/*.jsonl", _stripped)
        fixture.keep_lines("stream.jsonl", stream)
        fixture.save()


def _configure(stage):
    stage.environment["MOCK_KEY"] = "made-up"
    probe = {key: json.dumps(value) for key, value in PROBE.items()}
    settings = SETTINGS.format(limit=TOKEN_LIMIT, url=stage.url, server=story.SERVER, **probe)
    stage.write("home/.codex/config.toml", settings)


def _stripped(record):
    """Removes Codex's instructions from a record."""
    payload = record["payload"]
    if record["type"] == "session_meta":
        payload["base_instructions"]["text"] = REMOVED
    if record["type"] == "world_state":
        state = payload["state"]
        state["host_skills"]["body"] = REMOVED
        state["tools"] = {name: description and REMOVED for name, description in state["tools"].items()}
    for item in [payload, *payload.get("replacement_history", ())]:
        if item.get("role") == "developer":
            for block in item["content"]:
                block["text"] = emptied(block["text"])
    return record
