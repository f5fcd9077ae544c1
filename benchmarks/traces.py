"""Reading a file of OpenTelemetry traces."""

import random
import re
from functools import partial
from pathlib import Path

from benchmarks.report import in_turns, row
from benchmarks.timing import TOOLVIEW, one_pass, wall_seconds
from tests.kit.logs import FIXTURES
from toolview.agents.otel.conventions import CONVERSATION_KEYS

_ID = re.compile(r'(?<=Id":")[\da-f]{16,32}(?=")')
_CONVERSATION = re.compile("|".join(rf'"{key}","value":\{{"stringValue":"' for key in CONVERSATION_KEYS))
_MEGABYTES = 60


def _write_traces(path: Path) -> None:
    """Repeat the recordings of the three frameworks, each time with other ids throughout."""
    seeded = random.Random(0)
    recordings = [file.read_text("utf-8") for file in sorted(FIXTURES.glob("otel/*.spans.jsonl"))]
    with path.open("w", encoding="utf-8") as file:
        while file.tell() < _MEGABYTES * 1e6:
            for recording in recordings:
                ids = {
                    old: seeded.randbytes(len(old) // 2).hex() for old in sorted(set(_ID.findall(recording)))
                }
                spans = _ID.sub(lambda old, ids=ids: ids[old[0]], recording)
                file.write(_CONVERSATION.sub(rf"\g<0>{file.tell()}-", spans))


def measure(folder: Path, runs: int) -> None:
    folder.mkdir()
    _write_traces(traces := folder / "spans.jsonl")
    reading = ["env", "TOOLVIEW_CACHE=off", TOOLVIEW, "tools", "--all", "--in", traces]
    floor, ours = in_turns(runs, partial(wall_seconds, *one_pass(traces)), partial(wall_seconds, *reading))
    row("`tools --all` of 60 MB of traces", ours / floor, "×", 3, f"{ours:.2f} s; their pass {floor:.2f} s")
