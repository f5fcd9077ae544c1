"""Recorded results of popular servers, and the small inputs that an earlier release got wrong."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.kit.logs import SHARED, needs_shared

pytestmark = needs_shared


def test_the_corpus_gets_its_cards():
    env = os.environ | {"TOOLVIEW": str(Path(sys.executable).with_name("toolview"))}
    report = subprocess.run(
        [sys.executable, SHARED.parent / "score-cards"], env=env, capture_output=True, text=True
    )
    got, needed, wrong, _, mute = map(int, re.findall(r"\d+", report.stdout.splitlines()[-1]))
    assert (got, wrong, mute) == (needed, 0, 0), report.stdout
