"""One agent's store that cannot be read is named once, and the other agents' sessions are still shown."""

import json
import os
import sqlite3
import subprocess
import urllib.request
from contextlib import ExitStack, closing

import pytest

from tests.kit.logs import FIXTURES, answered, command, started, toolview, write_log
from toolview import find
from toolview.agents.opencode.reader import OpencodeReader
from toolview.dsh.shell import running

COMMANDS = [["list"], ["find", "needle"], ["tools", "--all"], ["show"], ["show", "s"]]
SECOND_SESSION = """
    CREATE TEMP TABLE copy AS SELECT * FROM session LIMIT 1;
    UPDATE copy SET id = 'another';
    INSERT INTO session SELECT * FROM copy;"""
# Root reads every folder unless it gives up that right.
AS_A_USER = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.getuid() == 0 else []


@pytest.fixture
def home(scratch_homes):
    log = write_log(scratch_homes / "dsh/sessions/p/s/session.jsonl", started("a"), answered("a", "needle"))
    # `show` looks no further than the newest session.
    os.utime(log, (1, 1))
    return scratch_homes


@pytest.fixture
def database(home):
    (path := home / ".local/share/opencode/opencode.db").parent.mkdir(parents=True)
    with closing(sqlite3.connect(path, isolation_level=None)) as writer:
        writer.execute("PRAGMA journal_mode=WAL")
        writer.executescript((FIXTURES / "recorded/opencode/opencode.sql").read_text("utf-8"))
        writer.executescript(SECOND_SESSION)
    return path


@pytest.fixture
def damage(database):
    """Damages the database in a named way."""
    statements = {
        "locked": "PRAGMA locking_mode=exclusive; BEGIN EXCLUSIVE",
        "no such table: session": "DROP TABLE session",
        "no such table: part": "DROP TABLE part",
    }
    with ExitStack() as stack:

        def damage(cause):
            if cause == "malformed":
                os.truncate(database, 4096)
            else:
                writer = stack.enter_context(closing(sqlite3.connect(database, isolation_level=None)))
                writer.executescript(statements[cause])

        yield damage


@pytest.mark.parametrize("cause", ["locked", "malformed", "no such table: session", "no such table: part"])
def test_a_damaged_database_is_named_once_and_stops_no_command(damage, cause):
    damage(cause)
    for words in COMMANDS[:1] if cause == "locked" else COMMANDS:
        done = toolview(*words, "--json")
        [warning] = [line for line in done.err.splitlines() if "opencode.db" in line]
        assert (cause in warning, len(done.out.splitlines())) == (True, 1), words


def test_a_damaged_database_that_is_named_alone_is_an_error(damage, database):
    damage("malformed")
    for words in (["list"], ["find", "--in"], ["show"], ["view"]):
        assert "malformed" in toolview(*words, database, status=2).err


@pytest.mark.parametrize("folder", ["codex", ".gemini", ".gemini/tmp/shop", ".local/share/opencode"])
def test_a_forbidden_folder_is_named_once(home, folder):
    (home / folder).mkdir(mode=0, parents=True)
    done = subprocess.run([*AS_A_USER, *command("list", "--json")], capture_output=True, text=True)
    (home / folder).chmod(0o700)
    assert (done.returncode, json.loads(done.stdout)["id"]) == (0, "s")
    assert done.stderr == f"toolview: cannot read {home / folder}: Permission denied\n"


def test_a_reader_that_fails_in_any_way_costs_only_its_own_logs(database, monkeypatch, caplog):
    monkeypatch.setattr(OpencodeReader, "read", lambda *record: 1 / 0)
    assert [hit.session.id for hit in find(grep="needle")] == ["s"]
    assert f"cannot read {database}:another: ZeroDivisionError: division by zero" in caplog.messages


def test_the_viewer_goes_on_and_names_the_store_once(damage, database):
    damage("no such table: part")
    with running(command("view", "--no-open"), os.environ) as viewer:
        url = viewer.stdout.readline().split()[-1]
        sessions, found, health = (
            json.load(urllib.request.urlopen(url.replace("?", f"api/{route}"), timeout=60))
            for route in ("sessions?", "find?q=needle&", "health?")
        )
        viewer.terminate()
        warnings = viewer.stdout.read()
    problem = f"cannot read {database}: no such table: part"
    assert ([session["id"] for session in sessions], len(found["hits"])) == (["s"], 1)
    assert found["problems"] == health["problems"] == [problem]
    assert warnings == f"toolview: {problem}\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".local/share/opencode/opencode.db", b"SQLite for"),
        ("dsh/sessions/p/t/session.jsonl.zstd", b"\x28\xb5\x2f\xfd" + b"\xff" * 64),
        ("dsh/sessions/p/t/session.jsonl", None),
    ],
)
def test_a_store_with_nothing_to_read_is_named_once(home, name, content):
    (path := home / name).parent.mkdir(parents=True)
    if content is None:
        path.symlink_to(path)
    else:
        path.write_bytes(content)
    for words in COMMANDS[:3]:
        done = toolview(*words, "--json")
        assert (done.err.count(f"cannot read {path}:"), len(done.out.splitlines())) == (1, 1), words
