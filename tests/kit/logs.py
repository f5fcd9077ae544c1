"""Small logs and calls for tests, and the ways to read them."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import zstandard
from msgspec import UNSET

from tests.kit.in_process import run_here
from toolview import Call, Result, Text, present
from toolview.agents.dsh import DSH
from toolview.core import exact_json, wire_names
from toolview.sessions.discovery.choose_session import choose_session
from toolview.sessions.discovery.log_files import describe_logs, find_logs
from toolview.sessions.log import Log

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
SHARED = Path(os.environ.get("TOOLVIEW_SHARED_LOGS", ROOT.parent / "shared" / "logs"))
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the shared logs are not beside this checkout")
# A test run that a shell put in the background ignores Ctrl-C, and so would what it starts.
INTERRUPTIBLE = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
HEADER = {"type": "session", "version": 4, "id": "s", "createdAt": 1, "cwd": "/w"}


def fixture(session):
    return next(FIXTURES.glob(f"dsh/sessions/*/{session}/*.jsonl"))


def event(kind, time=1000, **data):
    return {"type": kind, "seq": 0, "time": time, "data": data}


def started(call_id, name="mcp__a__b", arguments=None, time=1000):
    return event("tool/call", time, callId=call_id, name=name, arguments=json.dumps(arguments or {}))


def answered(call_id, text="ok", time=1010, is_error=False, **more):
    source = {"kind": "tool", "callId": call_id}
    message = {"source": source, "content": [{"type": "text", "text": text}], "isError": is_error}
    return event("tool/result", time, message=message, **more)


def prompted(text):
    return event("user/message", content=[{"type": "text", "text": text}], source={"kind": "user"})


def said(*blocks):
    content = [{"type": "text", "text": block} if isinstance(block, str) else block for block in blocks]
    return event("assistant/message", message={"content": content})


def as_lines(records):
    return b"".join(json.dumps(record).encode() + b"\n" for record in records)


def write_log(path, *records, header=HEADER):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(as_lines([header, *records] if header else records))
    return path


def log_of(tmp_path, *calls):
    """A log of calls, each a name, its arguments and its result. The result "no" is an error."""
    events = []
    for number, (name, arguments, text) in enumerate(calls, 1):
        events += [
            started(f"c{number}", name, arguments),
            answered(f"c{number}", text, is_error=text == "no"),
        ]
    return write_log(tmp_path / "run.jsonl", *events)


def append(path, *records):
    with path.open("ab") as log:
        log.write(as_lines(records))


def frames(data):
    """One zstd frame a line."""
    return [zstandard.ZstdCompressor(write_checksum=True).compress(line) for line in data.splitlines(True)]


def calls_of(log):
    return [log.load_call(ref) for ref in log.index.calls()]


def logs_in(folder):
    """The description of each log in a folder."""
    return list(describe_logs(find_logs([folder], print), print))


def read_log(path):
    """The calls and the problems."""
    with Log.open(choose_session(str(path), False, print).location) as log:
        return calls_of(log.read_whole()), log.problems


def rows_of(path):
    return [present(call) for call in read_log(path)[0]]


def call(name, arguments=None, text="", *, meta=UNSET, result=None, **more):
    server, tool = wire_names.read_label(name, DSH.name_rule)
    source = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    result = result or (None if text is None else Result((Text(text),), meta))
    return Call(id="c", name=name, server=server, tool=tool, arguments=source, result=result, **more)


def card(*args, **kwargs):
    """The card as `--json` prints it."""
    return json.loads(exact_json.dumps(present(call(*args, **kwargs)).to_dict()))["card"]


def command(*words):
    return [sys.executable, "-m", "toolview", *map(str, words)]


def toolview(*words, stdin=None, status=0, **env):
    """Run a command in this process, unless it needs one of its own. `env` adds to the environment."""
    if _needs_a_process(words, stdin, env):
        return toolview_process(*words, stdin=stdin, status=status, **env)
    return _checked(run_here(words, env), status)


def toolview_process(*words, stdin=None, status=0, **env):
    """Run a command in a new Python: for tests of pipes, forks, encodings, imports and entry points."""
    done = subprocess.run(
        command(*words), input=stdin, capture_output=True, env=os.environ | env, timeout=120
    )
    return _checked(done, status)


def _needs_a_process(words, stdin, env):
    reads_a_pipe = stdin is not None
    ends_its_process = words[:1] == ("wrap",)
    sets_up_python = any(name.startswith(("PYTHON", "LC_", "LANG")) for name in env)
    return reads_a_pipe or ends_its_process or sets_up_python


def _checked(done, status):
    done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    assert done.returncode == status and "Traceback" not in done.err, done.err
    return done


def json_lines(*words, run=toolview, **options):
    return [json.loads(line) for line in run(*words, "--json", **options).stdout.splitlines()]
