"""opencode across its versions. `opencode-2` is a recording of 2.2.5 with a scripted model."""

import json
import sqlite3
from contextlib import closing

import pytest

from tests.kit.logs import FIXTURES, call, json_lines, rows_of, write_log
from toolview import open as open_session
from toolview import present

RECORDED = FIXTURES / "recorded"
EXPORT = json.loads((RECORDED / "opencode-2/export.json").read_text("utf-8"))
OUTCOMES = [
    ("ok", "lines 1–3 of 3"),
    ("ok", "lines 5–7, partial"),
    ("ok", "2 paths"),
    ("ok", "1 path, partial"),
    ("error", "File not found: none.txt"),
    ("ok", "1 match"),
    ("ok", "2 matches, partial"),
    ("ok", "no matches"),
    ("ok", "2 paths"),
    ("ok", "1 path, partial"),
    ("ok", "no matches"),
    ("ok", "+1 −1"),
    ("ok", "+1 −0"),
    ("ok", "Wrote file successfully: new.txt"),
    ("ok", "exit 0"),
    ("error", "exit 2"),
    ("error", "Timed out before completion"),
    ("ok", "exit 0, partial"),
    ("denied", "Permission denied: shell"),
    ("ok", "Done."),
    ("ok", "2"),
]
TABLES = """
CREATE TABLE session_v2 (id, parent_id, title, directory, time_created, time_updated);
CREATE TABLE session_message (id, session_id, type, seq, time_updated, data);
CREATE TABLE session_part (message_id, ordinal, time_updated, data);"""
FILE = "<path>/w/a</path>\n<type>file</type>\n<content>{}\n</content>"
FOLDER = "<path>/w/a</path>\n<type>directory</type>\n<entries>\n{}\n</entries>"
BEYOND = "Use 'offset' parameter to read beyond"


def outcomes(rows):
    return [(row.call.state, row.result_summary()) for row in rows]


def fill(database, session_id="ses_a", created=0):
    database.executescript(TABLES)
    database.execute("INSERT INTO session_v2 VALUES (?, NULL, 'Tins', '/w', ?, 9e12)", (session_id, created))
    for seq, message in enumerate(EXPORT["messages"]):
        data = json.dumps({key: value for key, value in message.items() if key not in ("id", "type")})
        row = message["id"], session_id, message["type"], seq, data
        database.execute("INSERT INTO session_message VALUES (?, ?, ?, ?, 1, ?)", row)


@pytest.fixture
def database(tmp_path):
    with closing(sqlite3.connect(tmp_path / "opencode.db", isolation_level=None)) as database:
        database.execute("PRAGMA journal_mode=WAL")
        yield database


@pytest.mark.parametrize("name", ["export.json", "stream.jsonl"])
def test_the_export_and_the_stream_of_opencode_2(name):
    assert outcomes(rows_of(RECORDED / "opencode-2" / name)) == OUTCOMES


@pytest.mark.parametrize("has_parts", [False, True])
def test_the_tables_of_opencode_2_win_over_those_that_an_upgrade_left(database, tmp_path, has_parts):
    database.executescript((RECORDED / "opencode/opencode.sql").read_text("utf-8"))
    old_ids = [session_id for (session_id,) in database.execute("SELECT id FROM session")]
    fill(database, old_ids[0])
    if not has_parts:
        database.execute("DROP TABLE session_part")
    assert outcomes(rows_of(tmp_path)) == OUTCOMES
    assert sorted(session["id"] for session in json_lines("list", tmp_path)) == sorted(old_ids)


def test_content_that_is_kept_beside_its_message_is_followed(database, tmp_path):
    fill(database)
    database.execute(
        """INSERT INTO session_message VALUES ('m', 'ses_a', 'assistant', 99, 2, '{"content":[]}')"""
    )
    with open_session(tmp_path) as session:
        for time, (status, shown) in enumerate([("streaming", "preparing"), ("completed", "ok")], 3):
            part = json.dumps({"type": "tool", "id": "c", "name": "count", "state": {"status": status}})
            database.execute("DELETE FROM session_part")
            database.execute("INSERT INTO session_part VALUES ('m', 0, ?, ?)", (time, part))
            session.refresh()
            assert [row.call.state for row in session][len(OUTCOMES) :] == [shown]


@pytest.mark.parametrize("is_relative", [False, True])
def test_the_variable_names_a_database(scratch_homes, is_relative):
    path = scratch_homes / ".local/share/opencode/work.sqlite"
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        fill(database)
    listed = json_lines("list", OPENCODE_DB=path.name if is_relative else str(path))
    assert [session["id"] for session in listed] == ["ses_a"]


def tool(call_id, name, text):
    state = {"status": "completed", "input": {}, "output": text}
    return {"type": "tool", "id": "REDACTED", "callID": call_id, "tool": name, "state": state}


def export(tmp_path, *messages):
    info = {"id": "ses_a", "time": {"created": 100}}
    messages = [{"info": {"time": {"created": time}}, "parts": parts} for time, parts in messages]
    (path := tmp_path / "export.json").write_text(json.dumps({"info": info, "messages": messages}))
    return path


def test_parts_with_equal_ids_stay_apart(tmp_path):
    parts = [tool("a", "count", "1"), tool("b", "weigh", "2")]
    stream = write_log(
        tmp_path / "s.jsonl", *({"sessionID": "s", "part": part} for part in parts), header=None
    )
    for log in (stream, export(tmp_path, (100, parts))):
        assert [(row.call.name, row.call.text) for row in rows_of(log)] == [("count", "1"), ("weigh", "2")]


def test_what_is_older_than_its_session_is_inherited(database, tmp_path):
    forked = export(tmp_path, (99, [tool("a", "count", "1")]), (100, [tool("b", "count", "2")]))
    assert [row.call.inherited for row in rows_of(forked)] == [True, False]
    fill(database, created=EXPORT["messages"][3]["time"]["created"])
    assert [row.call.inherited for row in rows_of(tmp_path / "opencode.db")[:3]] == [True, True, False]


def row_of(name, text, meta=None, **arguments):
    return present(call(name, arguments, text, meta=meta or {}, agent="opencode", cwd="/w"))


@pytest.mark.parametrize(
    ("text", "summary", "resume"),
    [
        ("<file>\n00001| x\n00002| \n</file>", "lines 1–2 of 2", None),
        ("<file>\n00001| x\n\n(End of file - total 1 lines)\n</file>", "line 1 of 1", None),
        (
            f"<file>\n00004| x\n\n(File has more lines. {BEYOND} line 4)\n</file>",
            "line 4, partial",
            "offset=4",
        ),
        (FILE.format("1: x\n2: </content>\n\n(End of file - total 2 lines)"), "lines 1–2 of 2", None),
        (FILE.format("\n\n(End of file - total 0 lines)"), "empty file", None),
        (
            FILE.format("\n2: x\n\n(Showing lines 2-2 of 9. Use offset=3 to continue.)"),
            "line 2 of 9",
            "offset=3",
        ),
        (FILE.format("1: x\n\n(Output capped at 50 KB. Showing lines 1-1.)"), "line 1, partial", "offset=2"),
        (FOLDER.format("a\nb/\n\n(2 entries)"), "2 paths", None),
        (FOLDER.format(f"a\n\n(Showing 1 of 5 entries. {BEYOND} entry 2)"), "1 of 5 paths", "offset=2"),
        ("Read file a, 0 lines", "empty file", None),
    ],
)
def test_each_form_of_a_read(text, summary, resume):
    row = row_of("read", text, filePath="/w/a")
    assert (row.result_summary(), next((cut.resume for cut in row.card.cuts), None)) == (summary, resume)


def test_the_instructions_after_a_read_are_kept():
    text = (
        FILE.format("1: x\n\n(End of file - total 1 lines)")
        + "\n\n<system-reminder>\nBe kind.\n</system-reminder>"
    )
    assert row_of("read", text, filePath="/w/a").card.note == "Be kind."


def test_a_capped_search_has_its_total():
    text = "Found 140 matches (showing first 1)\n/w/a:\n  Line 3: x\n\n(Results truncated: showing 1 of 140)"
    assert row_of("grep", text, pattern="x").result_summary() == "1 of 140 matches"


def test_wrappings_are_not_shown():
    ended = row_of(
        "bash", "a\n\n<bash_metadata>\nTimed out\n</bash_metadata>", {"exit": None}, command="make"
    )
    assert (ended.card.output, ended.card.note) == ("a", "Timed out")
    assert row_of("skill", '<skill_content name="a">\nBrew.\n</skill_content>').result_summary() == "Brew."
    assert row_of("task", "Nine.\n\n<task_metadata>\nid\n</task_metadata>").result_summary() == "Nine."
    asked = row_of(
        "question", "User has answered", {"answers": [["Assam"]]}, questions=[{"question": "Tea?"}]
    )
    assert asked.result_summary() == "Assam"
