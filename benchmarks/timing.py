"""Running a command, and what it takes."""

import os
import subprocess
import sys
import time
from pathlib import Path

TOOLVIEW = Path(sys.executable).with_name("toolview")
_ONE_PASS = """
import io, json, pathlib, sqlite3, sys
given = pathlib.Path(sys.argv[1])
for path in given.rglob("*") if given.is_dir() else [given]:
    if path.suffix == ".jsonl":
        records = path.open("rb")
    elif path.suffix == ".zstd":
        import zstandard
        unpacked = zstandard.ZstdDecompressor().stream_reader(path.open("rb"), read_across_frames=True)
        records = io.BufferedReader(unpacked)
    elif path.suffix == ".db":
        database = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)
        rows = database.execute("SELECT data FROM message UNION ALL SELECT data FROM part")
        records = (data for (data,) in rows)
    else:
        continue
    for record in records:
        try:
            json.loads(record)
        except ValueError:
            pass
"""


def one_pass(logs: Path) -> list[object]:
    """Give the command that calls `json.loads` once on each record of a log, or of all logs in a folder."""
    return [sys.executable, "-c", _ONE_PASS, logs]


def wall_seconds(*words: object) -> float:
    start = time.perf_counter()
    subprocess.run([*map(str, words)], check=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    return time.perf_counter() - start


def seconds_to_a_line(*words: object) -> float:
    start = time.perf_counter()
    with subprocess.Popen([*map(str, words)], stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline()
        seconds = time.perf_counter() - start
        process.stdout.close()
    return seconds


def peak_megabytes(*words: object) -> float:
    """Give the peak of a command or of one of its workers, whichever is highest."""
    # A child's peak starts at the size of its parent, so a small process starts it.
    measure = (
        "import resource, subprocess, sys\n"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)\n"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", measure, *map(str, words)])) * 1024 / 1e6


def in_home(home: Path, *words: object, cache: bool = False) -> list[object]:
    """Give the command that runs toolview for the user of a home."""
    settings = [f"HOME={home}", f"XDG_CACHE_HOME={home}-cache", f"PATH={os.environ['PATH']}", "LANG=C.UTF-8"]
    return ["env", "-i", *settings, f"TOOLVIEW_CACHE={'on' if cache else 'off'}", TOOLVIEW, *words]
