"""A server behind `toolview wrap` starts, gets signals and ends as it would without it."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import psutil
import pytest

from tests.kit.logs import INTERRUPTIBLE, json_lines, toolview
from tests.kit.relay import line_of, wrapped
from tests.kit.waiting import has_ended, wait_until

CALL = line_of(id=1, method="tools/call", params={"name": "brew"})
FORWARDED = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT, signal.SIGUSR1, signal.SIGUSR2]
# It says which signals it gets, until its input ends. A handler could miss one that comes just before a read.
LISTENER = f"""
import os, signal, sys, threading
numbers = {[int(number) for number in FORWARDED]}
signal.pthread_sigmask(signal.SIG_BLOCK, numbers)
def report():
    while True:
        os.write(1, b"%d\\n" % signal.sigwait(numbers))
threading.Thread(target=report, daemon=True).start()
for line in sys.stdin.buffer:
    os.write(1, line)
"""


@contextmanager
def hosting(server, *options):
    """A relay in a process group of its own, which is ended afterwards."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(
        wrapped(server, *options), start_new_session=True, **pipes, **INTERRUPTIBLE
    ) as relay:
        try:
            yield relay
        finally:
            with suppress(ProcessLookupError):
                os.killpg(relay.pid, signal.SIGKILL)


def echoed(relay, line):
    relay.stdin.write(line)
    return relay.stdout.readline()


def waiting_witness(relay):
    """The shell by which the relay recognises a signal to the group, if it is ready for one."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(relay.pid).children():
            if child.name() == "sh" and child.status() == psutil.STATUS_SLEEPING:
                return child
    return None


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGKILL])
def test_a_signal_ends_every_process_and_stops_the_call(number):
    with hosting(["cat"]) as relay:
        assert echoed(relay, CALL) == CALL
        children = psutil.Process(relay.pid).children()
        relay.send_signal(number)
        assert relay.wait(30) == -number
        wait_until(lambda: all(map(has_ended, children)))
    assert [row["state"] for row in json_lines("show")] == ["stopped"]


def test_each_signal_arrives_once_whether_it_is_for_the_group_or_the_relay():
    with hosting([sys.executable, "-c", LISTENER]) as relay:
        assert echoed(relay, b"up\n") == b"up\n"
        for number in FORWARDED:
            for send in (os.killpg, os.kill):
                witness = wait_until(lambda: waiting_witness(relay))
                send(relay.pid, number)
                assert relay.stdout.readline() == b"%d\n" % number
                if send is os.killpg:
                    wait_until(lambda old=witness: not old.is_running())
        relay.stdin.close()
        assert (relay.stdout.read(), relay.wait(30)) == (b"", 0)


@pytest.mark.timeout(30)
def test_a_signal_for_the_relay_is_not_lost_right_behind_one_for_the_group():
    with hosting([sys.executable, "-c", LISTENER]) as relay:
        assert echoed(relay, b"up\n") == b"up\n"
        wait_until(lambda: waiting_witness(relay))
        # A stopped relay finds both signals waiting when it goes on.
        relay.send_signal(signal.SIGSTOP)
        os.killpg(relay.pid, signal.SIGTERM)
        assert relay.stdout.readline() == b"%d\n" % signal.SIGTERM
        relay.send_signal(signal.SIGINT)
        relay.send_signal(signal.SIGCONT)
        assert relay.stdout.readline() == b"%d\n" % signal.SIGINT
        relay.stdin.close()
        assert (relay.stdout.read(), relay.wait(30)) == (b"", 0)


@pytest.mark.parametrize("options", [(), ("--cards",)])
def test_a_server_goes_on_after_its_launcher_has_exited(options):
    launcher = [sys.executable, "-c", "import subprocess; subprocess.Popen(['cat'])"]
    with hosting(launcher, *options) as relay:
        assert relay.wait(30) == 0
        assert echoed(relay, CALL) == CALL
        relay.stdin.close()
        assert relay.stdout.read() == b""


def test_the_relay_ends_with_its_server_although_a_child_keeps_printing():
    with hosting(["sh", "-c", "while sleep 0.05; do echo tick; done & read line; exit 3"]) as relay:
        assert relay.stdout.readline() == b"tick\n"
        relay.stdin.write(CALL)
        assert relay.wait(30) == 3
        wait_until(lambda: [row["state"] for row in json_lines("show")] == ["error"])


def test_nothing_stays_behind_for_a_silent_child_once_the_host_has_gone():
    with hosting(["sh", "-c", "sleep 600 & echo; read line"]) as relay:
        relay.stdout.readline()
        children = psutil.Process(relay.pid).children()
        relay.stdin.close()
        relay.stdout.close()
        wait_until(lambda: all(map(has_ended, children)))


def test_a_signal_ends_a_relay_whose_host_has_stopped_reading():
    with hosting(["cat", "/dev/zero"]) as relay:
        relay.stdout.read(1)
        relay.terminate()
        assert relay.wait(30) == -signal.SIGTERM


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 73", "exited with status 73"),
        ("exit 0", "exited with status 0"),
        ("kill -9 $$", "was killed by signal 9"),
    ],
)
def test_a_call_during_which_the_server_died_has_failed(script, cause):
    with hosting(["sh", "-c", f"read line; {script}"]) as relay:
        relay.stdin.write(CALL)
        relay.wait(30)
        wait_until(lambda: json_lines("show", "--failed"))
    assert [row["resultSummary"] for row in json_lines("find", cause)] == [
        f"The server {cause} before it answered."
    ]


@pytest.mark.parametrize("locale", [{}, {"LC_CTYPE": "C"}, {"LC_CTYPE": "C.UTF-8"}, {"LANG": "C.UTF-8"}])
def test_the_server_gets_exactly_the_hosts_environment(tmp_path, locale):
    (tmp_path / "click.py").write_text("raise SystemExit('This is the module of the server.')")
    given = {
        "PYTHONPATH": str(tmp_path),
        "PYTHONHOME": "/no/such",
        "NOTE": "a\r\nb",
        "HOME": str(tmp_path),
        **locale,
    }
    words = [sys.executable, "-E", "-P", "-m", "toolview", "wrap", "--", "/usr/bin/env", "-0"]
    printed = subprocess.run(words, env=given, input=b"", capture_output=True, check=True).stdout.decode()
    assert dict(entry.split("=", 1) for entry in printed.split("\0") if entry) == given


def test_a_missing_program_is_named():
    assert "cannot start no-such-server" in toolview("wrap", "--", "no-such-server", status=2).err
