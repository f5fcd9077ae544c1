"""Records opencode."""

import json
import sqlite3
from contextlib import closing

from tests.kit.recording import npm, story
from tests.kit.recording.fixture import Fixture
from tests.kit.recording.protocols import chat_completions
from tests.kit.recording.stage import PROBE, staged

VERSION = "1.19.5"
SUMMARY_MARKER = "Create a new anchored summary"
CONTEXT_TOKENS = 100_000
TABLES = ("session", "message", "part")
LIST_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
VARIABLES = {
    "OPENCODE_DISABLE_AUTOUPDATE": "1",
    "OPENCODE_DISABLE_MODELS_FETCH": "1",
    "OPENCODE_DISABLE_LSP_DOWNLOAD": "1",
    "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
    "OPENCODE_DISABLE_CLAUDE_CODE": "1",
    "npm_config_offline": "true",
}


def record():
    """Plays three turns. The second ends with a full context, so opencode compacts before the third."""
    modules = npm.install("opencode", "opencode-ai", VERSION)
    program = modules / f"opencode-{npm.this_platform()}" / "bin" / "opencode"
    opencode = [program, "run", "--format", "json", "--thinking"]
    with staged(chat_completions, SUMMARY_MARKER) as stage:
        stage.environment |= VARIABLES
        stage.write("home/.config/opencode/opencode.json", _settings(stage.url))
        stream = _play(stage, _opening(str(stage.workspace / story.FILE)), *opencode)
        session = json.loads(stream.splitlines()[0])["sessionID"]
        _play(stage, story.after_resume(tokens_at_end=CONTEXT_TOKENS), *opencode, "--session", session)
        _play(stage, story.after_compaction(), *opencode, "--session", session)
        fixture = Fixture("opencode", stage)
        fixture.keep("opencode.sql", _dump(stage.home / ".local/share/opencode/opencode.db"))
        fixture.keep("export.json", stage.run(program, "export", session))
        fixture.keep_lines("stream.jsonl", stream)
        fixture.save()


def _play(stage, turn, *command):
    """Gives the prompt word by word, since opencode puts quotation marks around an argument with a space."""
    with stage.script.playing(turn):
        return stage.run(*command, *turn.prompt.split())


def _opening(file):
    return story.opening(
        command=("bash", {"command": story.COMMAND}),
        read=("read", {"filePath": file}),
        edit=("edit", {"filePath": file, "oldString": story.OLD_LINE, "newString": story.NEW_LINE}),
    )


def _settings(url):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": f"{url}/v1", "apiKey": "made-up"},
        "models": {"m1": {"tool_call": True, "limit": {"context": CONTEXT_TOKENS, "output": 8000}}},
    }
    probe = {"type": "local", "command": [PROBE["command"], *PROBE["args"]], "timeout": 200_000}
    return {
        "autoupdate": False,
        "share": "disabled",
        "model": "mock/m1",
        "small_model": "mock/m1",
        "enabled_providers": ["mock"],
        "provider": {"mock": provider},
        "mcp": {story.SERVER: probe},
    }


def _dump(path):
    """Writes out the schema and rows of the tables that hold sessions, as SQL."""
    with closing(sqlite3.connect(path)) as database, closing(sqlite3.connect(":memory:")) as copy:
        database.backup(copy)
        tables = copy.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        )
        for (table,) in tables.fetchall():
            if table not in TABLES:
                copy.execute(f'DROP TABLE "{table}"')
        return "\n".join(copy.iterdump()) + "\n"
