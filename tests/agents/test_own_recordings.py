"""The project's own recordings of each agent, with a resume and a compaction, through every command."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.kit.logs import ROOT, json_lines, toolview
from toolview import Message
from toolview import open as open_session

RECORDED = ROOT / "tests/fixtures/recorded"
HOMES = {
    "codex": "codex",
    "claude-code": "claude",
    "gemini-cli": ".gemini",
    "opencode": ".local/share/opencode",
}


@pytest.fixture(params=HOMES)
def agent(request, scratch_homes):
    """An agent whose recording is the only session on this machine."""
    home = scratch_homes / HOMES[request.param]
    if request.param == "opencode":
        home.mkdir(parents=True)
        with closing(sqlite3.connect(home / "opencode.db")) as database:
            database.executescript((RECORDED / "opencode/opencode.sql").read_text("utf-8"))
    else:
        shutil.copytree(RECORDED / request.param / "home", home)
    return request.param


def story(agent):
    return json.loads((RECORDED / agent / "story.json").read_text("utf-8"))


def test_a_resume_and_a_compaction_lose_and_repeat_nothing(agent):
    with open_session() as session:
        messages = [entry for entry in session.conversation() if isinstance(entry, Message)]
        calls = [(row.call.server, row.call.state) for row in session]
        assert (session.problems, session.info.cwd) == ([], "/srv/tea-shop")
    assert [message.text for message in messages if message.role == "user"] == story(agent)["prompts"]
    assert not any("summary" in message.text.lower() for message in messages)
    assert calls == [
        (None if agent == "opencode" else c["server"], c["state"]) for c in story(agent)["calls"]
    ]


def test_the_cards_of_the_first_turn(agent):
    cards = [row["card"]["card"] for row in json_lines("show", "--json")[:5]]
    assert cards == ["table", "generic", "terminal", "terminal" if agent == "codex" else "read", "diff"]


def test_it_is_listed_counted_and_exported(agent, tmp_path):
    (listed,) = json_lines("list", "--json")
    assert listed["agent"] == agent
    usages = json_lines("tools", listed["id"], "--json")
    assert sum(usage["called"] for usage in usages) == len(story(agent)["calls"])
    assert sum(usage["failed"] for usage in usages) == 2
    toolview("export", "-o", tmp_path / "run.md")
    assert "<summary>Reasoning</summary>" in (tmp_path / "run.md").read_text("utf-8")


def test_reasoning_is_given_on_request_and_tokens_are_counted(agent):
    with open_session() as session:
        roles = [
            [getattr(e, "role", None) for e in session.conversation(reasoning=on)] for on in (False, True)
        ]
        assert ["reasoning" in found for found in roles] == [False, True]
        assert session.tokens.input > session.tokens.output > 0


def test_a_stream_is_followed_from_a_pipe(agent):
    stream = (RECORDED / agent / "stream.jsonl").read_bytes()
    states = [row["state"] for row in json_lines("show", "-f", "-", "--json", stdin=stream)]
    # The stream of Gemini CLI has no exit codes.
    assert states == ["ok", "error", "ok" if agent == "gemini-cli" else "error", "ok", "ok"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_of_opencode_reads_however_it_was_saved(encoding, tmp_path):
    export = RECORDED / "opencode/export.json"
    (tmp_path / "saved.txt").write_text(export.read_text("utf-8"), encoding, newline="\r\n")
    rows = json_lines("show", tmp_path / "saved.txt", "--json")
    assert [row["id"] for row in rows] == [call["id"] for call in story("opencode")["calls"]]


def test_an_export_of_opencode_reads_after_a_tool_has_rewritten_it(tmp_path):
    export = json.loads((RECORDED / "opencode/export.json").read_text("utf-8"), parse_int=float)
    (tmp_path / "saved.json").write_text(json.dumps(dict(reversed(export.items()))))
    assert json_lines("show", tmp_path / "saved.json")[2]["resultSummary"] == "exit 3"
