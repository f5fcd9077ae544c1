"""Run a scenario, and make the text of its calls.json."""

import json
import runpy
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.corpus.recording.packages import CACHE
from tests.corpus.recording.session import Session

PROSE_KEYWORDS = {"description", "title", "markdownDescription", "examples", "$comment"}
# The keys under these are names, so a parameter that is called "title" stays.
NAMED_SCHEMAS = {"properties", "patternProperties", "$defs", "definitions"}


def record(folder):
    scenario = runpy.run_path(str(folder / "scenario.py"))
    package = scenario["PACKAGE"]
    programs = package.install(CACHE / folder.name)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as cleanup:
        session = Session(Path(scratch).resolve(), programs, cleanup)
        scenario["record"](session)

    schemas = {tool["name"]: tool["inputSchema"] for tool in session.tools}
    called = sorted({call["tool"] for call in session.calls})
    recording = {
        "package": package.name,
        "version": package.version,
        "licence": package.licence,
        "backend": session.backend,
        "tools": [{"name": name, "inputSchema": without_prose(schemas[name])} for name in called],
        "calls": session.calls,
    }
    text = json.dumps(recording, indent=1, ensure_ascii=False) + "\n"
    for local, public in session.rewrites.items():
        text = text.replace(local, public)
    return text


def without_prose(schema):
    if isinstance(schema, list):
        return [without_prose(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    kept = {}
    for keyword, value in schema.items():
        if keyword in NAMED_SCHEMAS:
            kept[keyword] = {name: without_prose(inner) for name, inner in value.items()}
        elif keyword not in PROSE_KEYWORDS:
            kept[keyword] = without_prose(value)
    return kept
