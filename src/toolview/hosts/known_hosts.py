"""The hosts whose settings toolview finds by itself, and where those lie."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import platformdirs

from toolview.sessions.discovery.scope import this_project


class Host(NamedTuple):
    """`key` is its name on the command line. `project_file` lies under a project's folder."""

    key: str
    name: str
    user_files: Callable[[], list[Path]]
    project_file: str | None = None


class Place(NamedTuple):
    """A settings file. One that the user has named has no `host`."""

    path: Path
    host: Host | None
    is_in_a_project: bool


def _settings_folder() -> Path:
    return platformdirs.user_config_path(roaming=True)


def _claude_desktop_files() -> list[Path]:
    folders = [_settings_folder()]
    if sys.platform == "win32":
        # The app from the Microsoft Store has a folder of its own.
        folders += platformdirs.user_config_path().glob("Packages/Claude_*/LocalCache/Roaming")
    return [folder / "Claude" / "claude_desktop_config.json" for folder in folders]


def _vs_code_files() -> list[Path]:
    user = _settings_folder() / "Code" / "User"
    return [user / "mcp.json", *sorted(user.glob("profiles/*/mcp.json"))]


HOSTS = [
    Host("claude-desktop", "Claude Desktop", _claude_desktop_files),
    Host("cursor", "Cursor", lambda: [Path.home() / ".cursor" / "mcp.json"], ".cursor/mcp.json"),
    Host("vscode", "VS Code", _vs_code_files, ".vscode/mcp.json"),
]


def places_of(hosts: Sequence[Host], named_files: Sequence[Path] = ()) -> list[Place]:
    """List the named files, and those of these hosts that exist. A file with two paths is listed once."""
    places = [Place(path, None, _may_be_shared(path)) for path in named_files]
    places += [place for host in hosts for place in _possible_places(host) if os.path.exists(place.path)]
    by_file: dict[str, Place] = {}
    for place in places:
        by_file.setdefault(os.path.realpath(place.path), place)
    return list(by_file.values())


def _possible_places(host: Host) -> Iterator[Place]:
    yield from (Place(path, host, False) for path in host.user_files())
    if host.project_file:
        yield from (Place(folder / host.project_file, host, True) for folder in (this_project(), Path.cwd()))


def _may_be_shared(path: Path) -> bool:
    path, home = path.absolute(), Path.home()
    if path.name == ".mcp.json" or (path.parent.name in (".cursor", ".vscode") and path.parents[1] != home):
        return True
    return any(folder != home and (folder / ".git").exists() for folder in path.parents)
