"""Finding sessions: on this machine, in a folder, or by id."""

import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from msgspec import structs

from toolview.agents.homes import session_roots
from toolview.core.errors import ToolviewError
from toolview.core.model import SessionInfo
from toolview.core.phrases import one_line
from toolview.logs.index import MessageRef
from toolview.logs.location import Location
from toolview.sessions.log import Log

_LOG_SUFFIXES = (".jsonl", ".jsonl.zstd", ".jsonl.zst")
_GENERATION = re.compile(r"session(?:\.v([1-9][0-9]*))?\.jsonl(?:\.zstd)?")
_TITLE_WIDTH = 100


class Found(NamedTuple):
    location: Location
    info: SessionInfo
    modified: float
    size: int


def locate(target: str | os.PathLike[str] | None) -> Location:
    """The log that a file, a folder or a session id names. With none, the newest on this machine."""
    if target is not None and not os.path.exists(target):
        return _locate_by_id(os.fspath(target))
    if target is not None and not os.path.isdir(target):
        return logs_in_file(Path(target))[0]
    roots = session_roots() if target is None else [Path(target)]
    subagent = None
    for session in sessions(roots):
        if session.info.parent is None:
            return session.location
        subagent = subagent or session.location
    if subagent is None:
        raise ToolviewError(f"no session found in {', '.join(map(str, roots))}")
    return subagent


def sessions(roots: Iterable[Path]) -> Iterator[Found]:
    """Newest first. Files that are no session logs are passed over."""
    return filter(None, map(describe, candidates(roots)))


def candidates(roots: Iterable[Path]) -> list[Location]:
    """Files that may be logs, newest first."""
    found = [log for root in roots for log in (logs_in_file(root) if root.is_file() else _logs_under(root))]
    return sorted(found, key=_modified, reverse=True)


def logs_in_file(path: Path) -> list[Location]:
    """The file itself, or the logs in a ZIP export with the main one first."""
    if not path.is_file() or not zipfile.is_zipfile(path):
        return [Location(path)]
    try:
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if PurePosixPath(name).name.endswith(_LOG_SUFFIXES)]
    except zipfile.BadZipFile:
        return [Location(path)]
    if not names:
        raise ToolviewError(f"{path} is a ZIP file with no session log in it")
    return [Location(path, name) for name in sorted(names, key=lambda name: (name.count("/"), name))]


def describe(location: Location) -> Found | None:
    """Reads only the start of the log, so a title given late in a long session is not seen."""
    try:
        stat = location.path.stat()
        with Log.open(location) as log:
            for _ in range(8):
                if not log.advance() or log.index.entries:
                    break
            info = titled(log)
    except (OSError, ToolviewError):
        return None
    return Found(location, info, stat.st_mtime, stat.st_size) if info.agent else None


def titled(log: Log, mask: Callable[[str], str] = str) -> SessionInfo:
    """The session's description. Its first prompt stands in for a missing title.

    The title is masked before it is cut: no rule would know the start of a secret.
    """
    info = log.index.info
    title = mask(info.title or _first_prompt(log) or "")
    return structs.replace(info, title=one_line(title, _TITLE_WIDTH) or None)


def _first_prompt(log: Log) -> str | None:
    prompts = (e for e in log.index.entries if isinstance(e, MessageRef) and e.role == "user")
    return next((log.load_message(prompt).text for prompt in prompts), None)


def neighbours(location: Location) -> list[Location]:
    """The logs among which a session's subagents would lie."""
    path = location.path.absolute()
    if _GENERATION.fullmatch(path.name):
        folders = {file.parent for file in path.parent.parent.glob("*/session*.jsonl*")}
        return [log for folder in sorted(folders) for log in _logs_in(folder, os.listdir(folder))]
    beside = [*path.parent.glob("agent-*.jsonl"), *path.parent.glob("rollout-*.jsonl*")]
    return [*map(Location, beside), *_logs_under(path.parent / path.stem / "subagents")]


def _logs_under(root: Path) -> Iterator[Location]:
    for folder, _, names in os.walk(root):
        yield from _logs_in(Path(folder), names)


def _logs_in(folder: Path, names: list[str]) -> Iterator[Location]:
    # dsh leaves older generations of a log beside the current one.
    generations = {name: int(match[1] or 0) for name in names if (match := _GENERATION.fullmatch(name))}
    current = max(sorted(generations), key=generations.__getitem__, default=None)
    for name in names:
        wanted = name == current or (name.endswith(_LOG_SUFFIXES) and name not in generations)
        if wanted and (folder / name).is_file():
            yield Location(folder / name)


def _modified(location: Location) -> float:
    try:
        return location.path.stat().st_mtime
    except OSError:
        return 0


def _locate_by_id(session_id: str) -> Location:
    """The start of an id is enough if only one session has it."""
    started = []
    looks_like_id = session_id and "/" not in session_id and not session_id.endswith(_LOG_SUFFIXES)
    for session in sessions(session_roots() if looks_like_id else []):
        if session.info.id == session_id:
            return session.location
        if (session.info.id or "").startswith(session_id):
            started.append(session.location)
    if len(started) > 1:
        raise ToolviewError(f"{len(started)} session ids start with {session_id}: give more of the id")
    if not started:
        raise ToolviewError(f"no such file, folder or session id: {session_id}")
    return started[0]
