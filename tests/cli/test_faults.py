"""What the commands do when the world around them misbehaves. Windows is simulated."""

import errno
import json
import os
import signal
import subprocess
import sys
import time
import urllib.request
from types import SimpleNamespace

import psutil
import pytest

from tests.kit.logs import answered, command, started, toolview, write_log
from tests.kit.viewer import viewing
from toolview.cli import entry
from toolview.dsh import isolation
from toolview.logs.location import Location


@pytest.fixture
def log(tmp_path):
    return write_log(tmp_path / "logs/s.jsonl", started("a"), answered("a", "龙井"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_during_an_export_leaves_no_file_and_no_worker(tmp_path, number):
    table = json.dumps([{"tea": f"t{n}", "tins": n} for n in range(200)])
    log = write_log(
        tmp_path / "s.jsonl", *(e for n in range(3000) for e in (started(str(n)), answered(str(n), table)))
    )
    heeding = {"preexec_fn": lambda: signal.signal(number, signal.SIG_DFL), "stderr": subprocess.PIPE}
    with subprocess.Popen(command("export", log, "-o", tmp_path / "run.html"), **heeding) as export:
        while not any(draft.stat().st_size > 200_000 for draft in tmp_path.glob(".toolview-*")):
            assert export.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(export.pid).children()
        export.send_signal(number)
        assert (export.wait(60), b"Traceback" in export.stderr.read()) == (-number, False)
    assert (list(tmp_path.iterdir()), psutil.wait_procs(workers, 30)[1]) == ([log], [])


def test_an_export_to_a_looping_link_is_refused(log, tmp_path):
    (tmp_path / "run.html").symlink_to("run.html")
    assert "symbolic links" in toolview("export", log, "-o", tmp_path / "run.html", status=2).err
    assert (tmp_path / "run.html").is_symlink()


def test_a_named_pipe_beside_a_log_holds_nothing_up(tmp_path):
    record = {"type": "user", "sessionId": "s", "message": {"content": "Hello"}}
    log = write_log(tmp_path / "s.jsonl", record, header=None)
    (tmp_path / "s/subagents").mkdir(parents=True)
    for name in ("other.jsonl", "agent-a.jsonl", "s/subagents/agent-b.jsonl", "opencode.db"):
        os.mkfifo(tmp_path / name)
    for target in (log, tmp_path):
        with viewing(target) as url:
            listed = json.load(urllib.request.urlopen(url.replace("?", "api/sessions?"), timeout=60))
            assert [session["title"] for session in listed] == ["Hello"]


@pytest.mark.parametrize("statement", ["raise RuntimeError('no licence')", "raise SystemExit('no licence')"])
def test_an_entry_point_that_gives_up_is_named_and_ends_nothing(log, tmp_path, statement):
    (tmp_path / "shop.py").write_text(f"def register(registry):\n    {statement}\n")
    (info := tmp_path / "shop-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: shop\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[toolview.views]\nteas = shop:register\n")
    done = toolview("show", log, PYTHONPATH=os.pathsep.join([str(tmp_path), *sys.path]))
    assert "龙井" in done.out and "teas (shop:register)" in done.err and "no licence" in done.err


def test_a_pipe_gets_utf_8_whatever_the_code_page(log):
    assert "▸  1 a  b" in (shown := toolview("show", log, PYTHONIOENCODING="cp1252").out) and "龙井" in shown


@pytest.mark.parametrize(("file", "status"), [(None, 0), ("a?.jsonl", 2)])
def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch, tmp_path, file, status):
    def fail(context):
        raise OSError(errno.EINVAL, "Invalid argument", file)

    with (tmp_path / "out").open("w") as out:
        monkeypatch.setattr(
            entry, "sys", SimpleNamespace(platform="win32", argv=["toolview", "show"], stdout=out, stderr=out)
        )
        monkeypatch.setattr(entry.cli, "invoke", fail)
        assert entry._run() == status


def test_on_windows_an_open_log_can_be_moved_by_its_agent(monkeypatch, log):
    shares = []

    def create_file(name, access, share, *more):
        shares.append(share)
        return os.open(name, os.O_RDONLY)

    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setitem(
            sys.modules, "_winapi", SimpleNamespace(CreateFile=create_file, GENERIC_READ=1, OPEN_EXISTING=3)
        )
        windows.setitem(sys.modules, "msvcrt", SimpleNamespace(open_osfhandle=lambda handle, flags: handle))
        source = Location(log).open()
        records = [record for record, _ in source.advance(pytest.fail)]
    source.close()
    file_share_read_write_delete = 7
    assert (shares, len(records)) == ([file_share_read_write_delete], 3)


def test_the_temporary_folders_of_windows_are_isolated_too(tmp_path):
    env = isolation.environment(tmp_path, "http://127.0.0.1:1")
    assert {env[name] for name in ("TMPDIR", "TEMP", "TMP")} == {str(tmp_path / "tmp")}
