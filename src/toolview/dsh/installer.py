"""Install, uninstall and check the plugin in a dsh home. None of it needs Node."""

import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from toolview.core.errors import ToolviewError
from toolview.core.files import replacing
from toolview.dsh import patch_file, plugin_package

RELOAD_SECONDS = 4
"""dsh takes a little over 2 s to act on a changed patch file."""

_FOLDER = re.compile(r"toolview-[0-9a-f]{12}")
_PROBE = b'{"name": "mcp__a__b", "arguments": "{}", "state": "ok", "content": [], "want": "body"}\n'
_REINSTALL = "Run `toolview dsh install`."


class Status(NamedTuple):
    state: Literal["installed", "absent", "disabled", "stale", "broken"]
    explanation: str


def patch_path(home: Path) -> Path:
    return home / "cordis.patch.yml"


def install(home: Path, *, browser_only: bool = False) -> Path:
    """Install the package, and give its folder.

    The name follows the content, since dsh never reloads a path.
    """
    files = plugin_package.plugin_files(browser_only=browser_only)
    folder = home / "plugins" / f"toolview-{plugin_package.fingerprint(files)}"
    row = plugin_package.mount_row(
        f"./plugins/{folder.name}/index.js", None if browser_only else sys.executable
    )
    patched = patch_file.with_block(_read_patch(home), row)
    if not _holds(folder, files):
        plugin_package.write_package(folder, files)
    try:
        _unmount_other_version(home, folder)
    finally:
        _write_patch(home, patched)
    _remove_packages(home, but=folder)
    return folder


def _unmount_other_version(home: Path, folder: Path | None) -> None:
    """Disable an installed version for a moment.

    A running dsh keeps a row's module when only its path changes. It must first see the row disabled.
    """
    text = _read_patch(home)
    entry = patch_file.mounted(text)
    if entry and (folder is None or folder.name not in str(entry.get("name"))):
        _write_patch(home, patch_file.with_block(text, {"insert": [entry | {"disabled": True}]}))
        time.sleep(RELOAD_SECONDS)


def uninstall(home: Path) -> bool:
    """Remove the plugin, and say whether there was a block to remove."""
    before = _read_patch(home)
    after = patch_file.without_block(before)
    try:
        _unmount_other_version(home, None)
    finally:
        _write_patch(home, after)
    _remove_packages(home)
    return after != before


def is_mounted(home: Path) -> bool:
    return patch_file.mounted(_read_patch(home)) is not None


def status(home: Path) -> Status:
    try:
        text = _read_patch(home)
        entry = patch_file.mounted(text)
    except ToolviewError as error:
        return Status("broken", str(error))
    if entry is None:
        return Status("absent", f"{patch_path(home)} has no toolview block. {_REINSTALL}")
    folder = (home / str(entry.get("name", "index.js"))).parent
    if not _FOLDER.fullmatch(folder.name) or entry.get("disabled"):
        return Status("broken", f"The block in {patch_path(home)} was edited. {_REINSTALL}")
    if patch_file.disables_the_plugin(text or ""):
        return Status("disabled", f"A row of {patch_path(home)} disables it, so dsh shows its generic cards.")
    return _package_status(folder, entry.get("config", {}).get("python"))


def _package_status(folder: Path, python: str | None) -> Status:
    if not folder.is_dir():
        return Status("broken", f"{folder} is gone. {_REINSTALL}")
    present = {
        file.name: file.read_bytes().decode(errors="replace") for file in folder.iterdir() if file.is_file()
    }
    if not folder.name.endswith(plugin_package.fingerprint(present)):
        return Status("broken", f"Files in {folder} are missing or changed. {_REINSTALL}")
    if python and (fault := _engine_fault(python)):
        return Status(
            "broken",
            f"The engine does not start with {python} ({fault}), so rows show raw results. {_REINSTALL}",
        )
    if not _holds(folder, plugin_package.plugin_files(browser_only=not python, python=python)):
        return Status("stale", f"{folder} is from another version of toolview. {_REINSTALL}")
    return Status("installed", f"{folder}, " + (f"with the engine of {python}" if python else "browser only"))


def _engine_fault(python: str) -> str | None:
    try:
        probe = subprocess.run(
            [python, "-P", "-m", "toolview.dsh.engine"], input=_PROBE, capture_output=True, timeout=30
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return getattr(error, "strerror", None) or str(error)
    last_words = probe.stderr.decode(errors="replace").strip().rpartition("\n")[2]
    return None if b'"html"' in probe.stdout else last_words or "it gave no answer"


def _holds(folder: Path, files: plugin_package.Files) -> bool:
    return all(
        (folder / n).is_file() and (folder / n).read_bytes() == text.encode() for n, text in files.items()
    )


def _read_patch(home: Path) -> str | None:
    try:
        return patch_path(home).read_bytes().decode()
    except FileNotFoundError:
        return None
    except UnicodeDecodeError:
        raise ToolviewError(f"{patch_path(home)} is not UTF-8, so dsh cannot read it either") from None


def _write_patch(home: Path, text: str | None) -> None:
    if text == _read_patch(home):
        return
    if text is None:
        patch_path(home).resolve().unlink()
        return
    with replacing(patch_path(home)) as file:
        file.write(text.encode())


def _remove_packages(home: Path, but: Path | None = None) -> None:
    for folder in (home / "plugins").glob("toolview-*"):
        if _FOLDER.fullmatch(folder.name) and folder != but:
            shutil.rmtree(folder)
    with suppress(OSError):
        (home / "plugins").rmdir()
