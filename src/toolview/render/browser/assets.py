"""The browser code that every web surface shares, and the joiner that stands in for a build."""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.MULTILINE)
_JSON_IMPORT = re.compile(r'^import (\w+) from "(\.[^"]+)" with \{ type: "json" \};$', re.MULTILINE)
_EXPORT = re.compile(r"^export ", re.MULTILINE)
_DECLARATION = re.compile(r"^(?:async function|function|class|const|let)\*? (\w+)", re.MULTILINE)


def stylesheet(*more: str) -> str:
    return "\n".join(
        (Path(__file__).parent / name).read_text("utf-8")
        for name in ("rows.css", "cards.css", "records.css", *more)
    )


def join_modules(entry: Path) -> str:
    """Join an ES module and its imports into one script. They share a scope, so names must be unique."""
    sources: dict[Path, str] = {}
    _collect(entry.resolve(), sources)
    script = _EXPORT.sub("", _IMPORT.sub("", "\n".join(sources.values())))
    names = _DECLARATION.findall(script)
    if repeated := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"two modules declare {', '.join(sorted(repeated))}")
    return script


def _collect(module: Path, sources: dict[Path, str]) -> None:
    if module in sources:
        return
    source = module.read_text("utf-8")
    for imported in _IMPORT.findall(source):
        _collect((module.parent / imported).resolve(), sources)

    def inlined(statement: re.Match[str]) -> str:
        return f"const {statement[1]} = {(module.parent / statement[2]).read_text('utf-8').strip()};"

    sources[module] = _JSON_IMPORT.sub(inlined, source)
