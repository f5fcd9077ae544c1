"""A host's settings file, and the servers in it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from toolview.core.errors import ToolviewError
from toolview.hosts import jsonc
from toolview.logs.records import members

_SECTIONS = ("mcpServers", "servers")

Entry = dict[str, Any]


class ServerKey(NamedTuple):
    section: str
    name: str


class Settings:
    def __init__(self, data: bytes, path: Path) -> None:
        self.data = data
        try:
            value = jsonc.loads(data.decode())
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise ToolviewError(f"{path}, line {line}: the file is not UTF-8") from None
        except json.JSONDecodeError as error:
            raise ToolviewError(f"{path}, line {error.lineno}: the file is not JSON: {error.msg}") from None
        self.servers: dict[ServerKey, Entry] = {
            ServerKey(section, name): entry
            for section in _SECTIONS
            for name, entry in members(members(value).get(section)).items()
            if isinstance(entry, dict)
        }

    def with_entries(self, entries: Mapping[ServerKey, Entry]) -> bytes:
        text = self.data.decode()
        for key, entry in entries.items():
            text = jsonc.with_value(text, key, self.servers[key], entry)
        return text.encode(errors="backslashreplace")


def read_settings(path: Path) -> Settings:
    try:
        return Settings(path.read_bytes(), path)
    except OSError as error:
        raise ToolviewError(f"cannot read {path}: {error.strerror}") from None
