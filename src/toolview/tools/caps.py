from dataclasses import dataclass, field, fields
from typing import Any

from toolview.core.errors import ToolviewError


def _cap(default: int, meaning: str, least: int = 1) -> Any:
    return field(default=default, metadata={"meaning": meaning, "least": least})


@dataclass(frozen=True, kw_only=True)
class Caps:
    """Every limit of the tools."""

    read_limit: int = _cap(2000, "lines in a window")
    read_max_bytes: int = _cap(51_200, "UTF-8 bytes in a window")
    read_max_line_length: int = _cap(2000, "characters of a line")
    grep_max_matches: int = _cap(250, "matches kept")
    grep_max_line_bytes: int = _cap(2000, "UTF-8 bytes of a matching line")
    glob_max_results: int = _cap(100, "paths kept")
    search_meta_max_bytes: int = _cap(65_536, "UTF-8 bytes of a search's meta as compact JSON", least=100)
    search_timeout_seconds: int = _cap(30, "one run of ripgrep")
    web_search_max_sources: int = _cap(8, "sources kept")
    web_search_max_queries: int = _cap(4, "queries in a call")
    web_timeout_seconds: int = _cap(30, "a whole fetch, or one search request")
    fetch_max_redirects: int = _cap(5, "redirects followed", least=0)
    fetch_max_bytes: int = _cap(5_000_000, "bytes of a response, once decompressed")
    fetch_max_source_characters: int = _cap(100_000, "characters of a page before it is converted")
    fetch_max_output_characters: int = _cap(200_000, "characters of the converted page")

    def __post_init__(self) -> None:
        for cap in fields(self):
            value, least = getattr(self, cap.name), cap.metadata["least"]
            if type(value) is not int or value < least:
                raise ToolviewError(f"{cap.name} must be an integer of at least {least}, not {value!r}")


DEFAULT_CAPS = Caps()
