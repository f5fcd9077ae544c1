"""Runs an agent in a scratch home and workspace, with none of this machine's environment."""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.kit import tea_shop
from tests.kit.harness import PROBE_SERVER
from tests.kit.recording.protocols import scripted_model
from tests.kit.recording.script import Script
from tests.kit.recording.story import SUMMARY

PROBE = {"command": sys.executable, "args": [str(PROBE_SERVER)]}
SECONDS_FOR_A_RUN = 240


class Stage:
    """Holds the folders, the model's address and the script of one recording."""

    def __init__(self, scratch, url, script):
        self.scratch = scratch
        self.url = url
        self.script = script
        self.home = scratch / "home"
        self.workspace = scratch / "tea-shop"
        self.environment = {
            "HOME": str(self.home),
            "PATH": "/usr/bin:/bin",
            "SHELL": "/bin/bash",
            "TMPDIR": str(scratch / "tmp"),
        }
        self.home.mkdir()
        (scratch / "tmp").mkdir()
        tea_shop.build(self.workspace)

    def write(self, path, content):
        """Writes text, or any other value as JSON, to a path under the scratch folder."""
        file = self.scratch / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return file

    def run(self, *command):
        """Runs a command in the workspace, and returns its standard output."""
        return subprocess.run(
            command,
            cwd=self.workspace,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=SECONDS_FOR_A_RUN,
            check=True,
        ).stdout

    def play(self, turn, *command):
        """Runs a command with the turn's prompt as its last word, while the model answers with the turn."""
        with self.script.playing(turn):
            return self.run(*command, turn.prompt)


@contextmanager
def staged(protocol, summary_marker, summary=SUMMARY):
    """Yields a new stage whose model speaks the protocol, and removes it afterwards."""
    script = Script(summary_marker, summary)
    with tempfile.TemporaryDirectory() as folder, scripted_model(protocol, script) as url:
        yield Stage(Path(folder).resolve(), url, script)
