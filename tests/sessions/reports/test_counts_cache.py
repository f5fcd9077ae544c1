"""The cache of counts changes no answer, and holds nothing that a tool was told or answered."""

import os
import shutil
import stat
import subprocess
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kit.logs import answered, as_lines, json_lines, started, toolview, write_log
from toolview.core.user_folders import cache_folder, settings_file
from toolview.logs import location
from toolview.sessions.log import Log

SETTLING_SECONDS = 0.03


@pytest.fixture(autouse=True)
def logs_settle_soon(monkeypatch):
    monkeypatch.setattr(location, "SETTLING_SECONDS", SETTLING_SECONDS)


def settle():
    time.sleep(1.2 * SETTLING_SECONDS)


def reports(folder):
    return json_lines("tools", "--all", "--in", folder), json_lines("list", "--long", folder)


def without_the_cache(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TOOLVIEW_CACHE", "off")
        return reports(folder)


def entries():
    return [path for path in cache_folder().rglob("*") if path.is_file()]


def call(number, tool="brew", text="Darjeeling"):
    name = f"mcp__shop__{tool}"
    return [started(str(number), name, {"tea": "Keemun"}, time=number), answered(str(number), text)]


@pytest.fixture
def folder(tmp_path):
    write_log(tmp_path / "s.jsonl", *call(1))
    settle()
    return tmp_path


def grow(log):
    with log.open("ab") as file:
        file.write(as_lines(call(log.stat().st_size)))


def shrink(log):
    os.truncate(log, max(log.read_bytes().find(b"\n") + 1, log.stat().st_size - 150))


def rewrite_unnoticeably(log):
    """Change a tool's name, and keep the file, its size and its time."""
    before, data = log.stat(), log.read_bytes()
    log.write_bytes(data.replace(b"brew", b"pour") if b"brew" in data else data.replace(b"pour", b"brew"))
    os.utime(log, ns=(before.st_atime_ns, before.st_mtime_ns))


def replace(log):
    write_log(log.with_suffix(".new"), *call(1, "pour"), *call(2)).replace(log)


def damage_the_cache(log):
    for entry in entries():
        entry.write_bytes(entry.read_bytes().replace(b"1", b"2"))


def delete_the_cache(log):
    shutil.rmtree(cache_folder(), ignore_errors=True)


CHANGES = [grow, shrink, rewrite_unnoticeably, replace, damage_the_cache, delete_the_cache]


@settings(max_examples=30)
@given(steps=st.lists(st.tuples(st.sampled_from(CHANGES), st.booleans()), min_size=1, max_size=5))
def test_the_cache_changes_no_answer_while_a_log_changes(folder, steps):
    log = write_log(folder / "s.jsonl", *call(1))
    settle()
    reports(folder)
    for change, waits in steps:
        change(log)
        if waits:
            settle()
        assert reports(folder) == without_the_cache(folder)


def test_an_unchanged_log_is_not_read_again(folder, monkeypatch):
    first = reports(folder)
    monkeypatch.setattr(Log, "read_whole", lambda log: pytest.fail("the log was read"))
    assert reports(folder) == first


def test_a_log_that_has_only_just_been_written_is_not_kept(folder, monkeypatch):
    monkeypatch.setattr(location, "SETTLING_SECONDS", 60)
    reports(folder)
    assert entries() == []


def test_the_cache_is_private_and_holds_no_argument_or_result(folder):
    reports(folder)
    kept = b"".join(entry.read_bytes() for entry in entries())
    assert (b"brew" in kept, b"Keemun" in kept, b"Darjeeling" in kept) == (True, False, False)
    if sys.platform != "win32":
        assert {stat.S_IMODE(path.stat().st_mode) for path in entries()} == {0o600}
        assert stat.S_IMODE(cache_folder().stat().st_mode) == 0o700


def test_the_cache_can_be_left_out(folder):
    without_the_cache(folder)
    assert not cache_folder().exists()


def test_a_cache_that_cannot_be_written_is_no_error(folder):
    cache_folder().parent.mkdir(parents=True, exist_ok=True)
    cache_folder().write_text("a file stands in the folder's place")
    assert reports(folder) == without_the_cache(folder)
    assert toolview("tools", "--all", "--in", folder).err == ""


def test_a_new_alias_shows_at_once(folder):
    reports(folder)
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('[aliases]\nshop = "teas"')
    assert reports(folder)[0][0]["server"] == "teas"


def test_an_old_entry_is_dropped(folder):
    old = cache_folder() / "usage" / "of-a-deleted-log"
    old.parent.mkdir(parents=True)
    old.touch()
    os.utime(old, (0, 0))
    reports(folder)
    assert not old.exists()


SETTLES_AT_ONCE = (
    "from toolview import cli; from toolview.logs import location as l; l.SETTLING_SECONDS = 0; cli.main()"
)


def test_two_processes_share_the_cache(folder):
    for number in range(2, 80):
        write_log(folder / f"{number}.jsonl", *call(number))
    command = [sys.executable, "-c", SETTLES_AT_ONCE, "tools", "--all", "--json", "--in", folder]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (process.communicate(timeout=60)[0] for process in running)
    assert first == second == subprocess.check_output(command)
    assert (b'"called":79' in first.replace(b" ", b""), len(entries())) == (True, 79)
