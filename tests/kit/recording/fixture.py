"""Gathers the files of one recording, and writes them under tests/fixtures/recorded."""

import json
import shutil

from tests.kit.harness import ROOT
from tests.kit.recording.scrub import renamed

RECORDED = ROOT / "tests" / "fixtures" / "recorded"


def unchanged(record):
    """Keeps a record as it is."""
    return record


class Fixture:
    """Holds one agent's files until all are ready, so that a failed recording leaves the old one alone."""

    def __init__(self, name, stage):
        self.folder = RECORDED / name
        self.stage = stage
        self.files = {}
        self.keep_json("story.json", stage.script.truth())

    def keep(self, path, text):
        """Keeps a text, with this machine's paths renamed in it and in its own path."""
        self.files[renamed(path, self.stage)] = renamed(text, self.stage)

    def keep_json(self, path, value):
        """Keeps a value as indented JSON."""
        self.keep(path, json.dumps(value, ensure_ascii=False, indent=2) + "\n")

    def keep_lines(self, path, text, strip=unchanged):
        """Keeps JSON lines as `strip` returns them. It returns `None` to drop one."""
        records = [strip(json.loads(line)) for line in text.splitlines()]
        lines = [json.dumps(r, ensure_ascii=False, separators=(",", ":")) for r in records if r is not None]
        self.keep(path, "\n".join(lines) + "\n")

    def keep_logs(self, home, pattern, strip):
        """Keeps the logs in an agent's home folder that match a pattern, in the same layout."""
        for log in home.glob(pattern):
            self.keep_lines(f"home/{log.relative_to(home)}", log.read_text("utf-8"), strip)

    def save(self):
        """Replaces the agent's fixture, unless the agent never compacted."""
        if not self.stage.script.summaries:
            raise RuntimeError(f"{self.folder.name} never asked the model for a summary")
        shutil.rmtree(self.folder, ignore_errors=True)
        for path, text in self.files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_text(text, "utf-8")
        print("recorded", self.folder.name)
