"""Runs the `console` blocks of each guide in one shell, and compares what they print.

In a guide, a line that is only `…` stands for any lines, and `…` within a line for any text.
"""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kit.logs import ROOT

GUIDES = sorted(ROOT.glob("docs/guides/*.md"))
STARTS_A_SERVER = {"test-your-server", "write-a-recipe"}
NEXT_COMMAND = "<next command>"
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


def run_in_one_shell(commands, folder):
    # Each command sees the exit status of the one before, so that a guide can show `echo $?`.
    script = f"\nstatus=$?; echo '{NEXT_COMMAND}'; (exit $status)\n".join(commands)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "COLUMNS": "100", "TZ": "UTC", "PYTHONUNBUFFERED": "1"}
    del env["DSH_HOME"]
    done = subprocess.run(
        ["bash", "-c", f"exec 2>&1\n{script}"], cwd=folder, env=env, capture_output=True, encoding="utf-8"
    )
    return done.stdout.replace(env["HOME"], "~").split(NEXT_COMMAND + "\n")


@pytest.mark.parametrize(
    "guide",
    [pytest.param(each, marks=pytest.mark.slow) if each.stem in STARTS_A_SERVER else each for each in GUIDES],
    ids=lambda guide: guide.stem,
)
def test_the_commands_print_what_the_guide_shows(guide, tmp_path):
    for name in ("docs", "src", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    steps = steps_of(guide)
    assert steps
    outputs = run_in_one_shell([command for command, _ in steps], tmp_path)
    for (command, shown), printed in zip(steps, outputs, strict=True):
        assert fits(shown, printed), f"$ {command}\n{printed}"


def test_only_what_a_guide_leaves_out_may_differ():
    assert fits("…\nb … d  5 ms\n", "a\nb c d  1.2 s\n")
    assert not fits("…\nb\n", "a\nb\nc\n")
    assert not fits("a …\n", "a b\nc\n")
    assert not fits("", "toolview: no such file\n")
