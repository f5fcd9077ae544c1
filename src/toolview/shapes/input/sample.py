"""What a shape looks at."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from msgspec import UNSET

from toolview.core.model import Call
from toolview.core.record_keys import find_key, words_of
from toolview.core.text import split_lines
from toolview.formats import json_values

_PATH_KEYS = ("path", "filepath", "relativepath", "filename", "file", "absolutepath")


@dataclass(frozen=True)
class Sample:
    """A result's text or a segment of it, with the call as supporting evidence."""

    call: Call
    text: str
    is_segment: bool = False
    lang: str | None = None
    """The language that its fence names."""
    opens: bool = True
    """Whether the result starts here. After a gap it does not, so line numbers are unknown."""
    closes: bool = True
    """Whether the result ends here. Before a gap it does not, so totals are unknown."""

    def with_text(self, text: str) -> Self:
        return replace(self, text=text)

    @cached_property
    def tool(self) -> str:
        """The end of the name in snake case, which is the tool's even where the split is ambiguous."""
        return "_".join(words_of((self.call.tool or self.call.name or "").rpartition("__")[2]))

    def tool_says(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.tool.split("_"))

    def argument(self, *plain_names: str) -> str | None:
        """Give the first of these string arguments, however its name is spelled."""
        key = find_key(self.call.args, plain_names)
        return self.call.args[key] if key else None

    @cached_property
    def path(self) -> str | None:
        return self.argument(*_PATH_KEYS)

    @cached_property
    def query(self) -> str | None:
        return self.argument("query", "q", "searchquery", "searchphrase", "searchterm", "keywords")

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def value(self) -> Any:
        """The text as JSON or a Python literal, or UNSET."""
        if not self.text[:100].lstrip().startswith(("[", "{", '"')):
            return UNSET
        try:
            return json_values.parse(self.text)
        except ValueError:
            return UNSET
