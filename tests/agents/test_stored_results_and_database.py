"""What is read beside a log: results that an agent stored whole, and the database of opencode."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.kit.logs import ROOT, write_log
from toolview import ToolviewError
from toolview import open as open_session
from toolview.agents.opencode.connection import Connection
from toolview.logs import stored_results

WHOLE = '[{"tea": "assam"}, {"tea": "sencha"}]'


def spilled(folder, path):
    notice = (
        f"Error: result (90,000 characters) exceeds maximum allowed tokens. Output has been saved to {path}."
    )
    blocks = {
        "assistant": {"type": "tool_use", "id": "a", "name": "mcp__shop__teas", "input": {}},
        "user": {"type": "tool_result", "tool_use_id": "a", "content": f"{notice}\nYou MUST read it."},
    }
    records = [{"type": kind, "message": {"content": [block]}} for kind, block in blocks.items()]
    with open_session(write_log(folder / "s.jsonl", *records, header=None)) as session:
        return next(iter(session))


@pytest.fixture
def store(tmp_path):
    (tmp_path / "s/tool-results").mkdir(parents=True)
    (tmp_path / "elsewhere.txt").write_text(WHOLE)
    return tmp_path / "s/tool-results"


@pytest.mark.parametrize("recorded", ["/moved/since/a.txt", "C:\\moved\\a.txt"])
def test_a_stored_result_is_found_by_its_name_alone(store, tmp_path, recorded):
    (store / "a.txt").write_text(WHOLE)
    row = spilled(tmp_path, recorded)
    assert (row.result_summary(), row.call.result.restored_from) == ("2 rows", "a.txt")


@pytest.mark.parametrize("way", ["its path", "dots", "a link", "a linked folder", "too large"])
def test_nothing_else_is_read_and_the_advice_is_not_shown(store, tmp_path, monkeypatch, way):
    recorded = "../../elsewhere.txt" if way == "dots" else tmp_path / "elsewhere.txt"
    if way == "a link":
        (store / "elsewhere.txt").symlink_to(recorded)
    elif way == "a linked folder":
        store.rmdir()
        store.symlink_to(tmp_path)
    elif way == "too large":
        (store / "elsewhere.txt").write_text(WHOLE)
        monkeypatch.setattr(stored_results, "MAX_BYTES", len(WHOLE) - 1)
    row = spilled(tmp_path, recorded)
    assert (row.result_summary(), row.card.blocks, row.card.cuts[0].stored_at) == (
        "too large, saved to a file",
        [],
        str(recorded),
    )


@pytest.fixture
def writer(tmp_path):
    with closing(sqlite3.connect(tmp_path / "opencode.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        database.executescript((ROOT / "tests/fixtures/recorded/opencode/opencode.sql").read_text("utf-8"))
        database.execute("CREATE TABLE credential (secret)")
        yield database


def test_a_part_that_changes_in_place_changes_its_row(writer, tmp_path):
    message, session_id = writer.execute("SELECT id, session_id FROM message ORDER BY id DESC").fetchone()
    states = [
        ({"status": "pending", "input": {}}, "preparing"),
        ({"status": "running", "input": {"command": "make"}}, "running"),
        ({"status": "completed", "input": {"command": "make"}, "metadata": {"exit": 2}}, "error"),
    ]
    with open_session(tmp_path) as session:
        before = len(session)
        for state, shown in states:
            part = json.dumps({"type": "tool", "tool": "bash", "callID": "new", "state": state})
            writer.execute(
                "REPLACE INTO part VALUES ('prt_z', ?, ?, 4e12, 4e12, ?)", (message, session_id, part)
            )
            session.refresh()
            assert [row.call.state for row in session][before:] == [shown]


def test_a_database_at_rest_gets_no_file_beside_it(writer, tmp_path):
    writer.close()
    with open_session(tmp_path) as session:
        assert len(list(session)) == 7
        assert [file.name for file in tmp_path.iterdir()] == ["opencode.db"]


def test_credentials_cannot_be_read(writer, tmp_path):
    with (
        closing(Connection(tmp_path / "opencode.db")) as database,
        pytest.raises(ToolviewError, match="prohibited"),
    ):
        database.rows("SELECT secret FROM credential")


def test_another_programs_database_is_refused_with_the_cause(tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as database:
        database.execute("CREATE TABLE teas (name)")
    with pytest.raises(ToolviewError, match="no such table: session"):
        open_session(tmp_path / "shop.db")
