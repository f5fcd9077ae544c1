"""The names that the user has given to servers whose own are unreadable."""

from functools import lru_cache
from pathlib import Path

import msgspec

from toolview.core.errors import ToolviewError
from toolview.core.user_folders import settings_file
from toolview.logs.index import CallRef, Index


class _Settings(msgspec.Struct):
    aliases: dict[str, str] = {}


def server_aliases() -> dict[str, str]:
    path = settings_file()
    return _read(path, path.stat().st_mtime_ns) if path.is_file() else {}


@lru_cache(maxsize=1)
def _read(path: Path, modified: int) -> dict[str, str]:
    try:
        return msgspec.toml.decode(path.read_text("utf-8-sig"), type=_Settings).aliases
    except (OSError, ValueError) as error:
        raise ToolviewError(f"cannot use {path}: {error}") from None


def rename_servers(index: Index, aliases: dict[str, str], since_change: int) -> None:
    """Give aliases to the catalog, and to the calls that have changed. Wire names stay as they are."""
    for name, label in index.offered.items():
        index.offered[name] = label._replace(server=aliases.get(label.server or "", label.server))
    for call in (index.entries[position] for position in set(index.changes[since_change:])):
        if isinstance(call, CallRef) and call.label.server in aliases:
            call.label = call.label._replace(server=aliases[call.label.server])
