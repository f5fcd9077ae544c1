"""Runs the `console` blocks of each guide, and compares what they print.

In a guide, a line that is only `…` stands for any lines, and `…` within a line for any text.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit.in_process import run_here
from tests.kit.logs import ROOT

GUIDES = sorted(ROOT.glob("docs/guides/*.md"))
STARTS_A_SERVER = {"test-your-server", "write-a-recipe"}
DURATION = re.compile(r" +[\d.]+ m?s(?=\]?$)", re.M)
"""Ends a row, as in `  12 ms`, or a plain heading, as in `[ok, 1.2 s]`."""


def steps_of(guide):
    """Each command with the output that the guide shows."""
    blocks = re.findall(r"^```console\n(.*?)^```", guide.read_text("utf-8"), re.S | re.M)
    return [step.split("\n", 1) for block in blocks for step in re.split(r"^\$ ", block, flags=re.M)[1:]]


def lines_of(output):
    return [line.rstrip() for line in DURATION.sub(" TIME", output.rstrip()).splitlines()]


def fits(shown, printed):
    patterns = [
        r"(?:.*\n)*" if line == "…" else re.escape(line).replace("…", ".*") + "\n" for line in lines_of(shown)
    ]
    return re.fullmatch("".join(patterns), "".join(line + "\n" for line in lines_of(printed))) is not None


def run(command, last_status, *, needs_a_process):
    """Give the exit status, and stderr followed by stdout. A shell gets the last status as `$?`."""
    program, *words = shlex.split(command)
    if program == "toolview" and not needs_a_process:
        done = run_here(words, {})
    else:
        done = subprocess.run(["bash", "-c", f"(exit {last_status}); {command}"], capture_output=True)
    return done.returncode, (done.stderr + done.stdout).decode().replace(os.environ["HOME"], "~")


@pytest.fixture
def in_a_clone(tmp_path, monkeypatch):
    for name in ("docs", "src", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("DSH_HOME")


@pytest.mark.parametrize(
    "guide",
    [pytest.param(each, marks=pytest.mark.slow) if each.stem in STARTS_A_SERVER else each for each in GUIDES],
    ids=lambda guide: guide.stem,
)
def test_the_commands_print_what_the_guide_shows(guide, in_a_clone):
    status, steps = 0, steps_of(guide)
    assert steps
    for command, shown in steps:
        status, printed = run(command, status, needs_a_process=guide.stem in STARTS_A_SERVER)
        assert status != 2 and fits(shown, printed), f"$ {command}\n{printed}"


def test_only_what_a_guide_leaves_out_may_differ():
    assert fits("…\nb … d  5 ms\n", "a\nb c d  1.2 s\n")
    assert not fits("…\nb\n", "a\nb\nc\n")
    assert not fits("a …\n", "a b\nc\n")
    assert not fits("", "toolview: no such file\n")
