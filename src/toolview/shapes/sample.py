import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from msgspec import UNSET

from toolview.core.model import Call
from toolview.core.text import split_lines
from toolview.formats import values


@dataclass(frozen=True)
class Sample:
    """A result's text, with the call as supporting evidence."""

    call: Call
    text: str

    @cached_property
    def tool(self) -> str:
        """The end of the name in snake case, which is the tool's even where the split is ambiguous."""
        last = (self.call.tool or self.call.name or "").rpartition("__")[2]
        return re.sub(r"(?<=[a-z])(?=[A-Z])|-", "_", last).lower()

    def tool_says(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.tool.split("_"))

    @property
    def path(self) -> str | None:
        return self.call.string_argument("path", "file_path", "filePath", "relative_path", "filename")

    @property
    def query(self) -> str | None:
        return self.call.string_argument("query", "q")

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def value(self) -> Any:
        """The text as JSON or a Python literal, or UNSET."""
        try:
            return values.parse(self.text)
        except ValueError:
            return UNSET
