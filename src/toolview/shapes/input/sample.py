"""What a shape looks at."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol, Self

from msgspec import UNSET

from toolview.cards import Block, Card
from toolview.core.text import split_lines
from toolview.formats import json_values
from toolview.shapes.input.request import ToolRequest


class ContentReader(Protocol):
    """The engine, for a shape that holds other content."""

    def read_value(self, sample: "Sample", value: Any, keys: tuple[str, ...] = ()) -> Card: ...

    def read_text(self, sample: "Sample") -> list[Block]: ...

    def read_segment(self, sample: "Sample") -> Card | None: ...


@dataclass(frozen=True)
class Sample:
    """A result's text, or a segment of it."""

    request: ToolRequest
    engine: ContentReader
    text: str
    is_segment: bool = False
    is_alone: bool = True
    """Whether the result has no other block, such as a resource of which the text only speaks."""
    lang: str | None = None
    """The language that its fence names."""
    opens: bool = True
    """Whether the result starts here. After a gap it does not, so line numbers are unknown."""
    closes: bool = True
    """Whether the result ends here. Before a gap it does not, so totals are unknown."""

    def with_text(self, text: str) -> Self:
        return replace(self, text=text)

    def segment(self, text: str, lang: str | None = None) -> Self:
        return replace(self, text=text, is_segment=True, lang=lang)

    @cached_property
    def lines(self) -> list[str]:
        return split_lines(self.text)

    @cached_property
    def value(self) -> Any:
        """The text as JSON or a Python literal, or UNSET."""
        if not json_values.is_likely(self.text):
            return UNSET
        try:
            return json_values.parse(self.text)
        except ValueError:
            return UNSET
