"""What a call asked for. It is evidence for what the result is."""

from collections.abc import Iterable
from functools import cached_property

from toolview.core import exact_json
from toolview.core.model import Call
from toolview.core.record_keys import find_key, normalize_key
from toolview.fields.operations import operation_of, words_of_its_tool
from toolview.shapes import vocabulary


class ToolRequest:
    def __init__(self, call: Call) -> None:
        self.call = call
        self.args = call.args

    @cached_property
    def words(self) -> list[str]:
        return words_of_its_tool(self.call)

    @cached_property
    def operation(self) -> str:
        return operation_of(self.call)

    @cached_property
    def tool(self) -> str:
        """The tool's name in snake case."""
        return "_".join(self.words)

    def tool_says(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.words)

    def argument(self, *keys: str) -> str | None:
        """Give the first of these string arguments, however its name is spelled."""
        return next((self._texts[key] for key in keys if key in self._texts), None)

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {normalize_key(key): value for key, value in self.args.items() if isinstance(value, str)}

    def count(self, *keys: str) -> int | None:
        key = find_key(self.args, keys, exact_json.as_count)
        return exact_json.as_count(self.args[key]) if key else None

    def parameter(self, keys: Iterable[str]) -> str | None:
        """Give the name of the first of these arguments that the call or its tool's schema has."""
        known = {normalize_key(name): name for name in (*self.call.parameters, *self.args)}
        return next((known[key] for key in keys if key in known), None)

    @cached_property
    def path(self) -> str | None:
        return self.argument(*vocabulary.PATH)

    @cached_property
    def query(self) -> str | None:
        return self.argument(*vocabulary.QUERY)

    @cached_property
    def pattern(self) -> str | None:
        return self.argument(*vocabulary.PATTERN)

    @cached_property
    def sql(self) -> str:
        return self.argument(*vocabulary.SQL) or ""

    @cached_property
    def searches(self) -> bool:
        return self.tool_says("search", "grep", "find", "rg", "ripgrep") or bool(self.pattern)
