"""What a card is made of on any surface. All text in a part is free of control characters."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from toolview.cards import ImageBlock, TodoItem
from toolview.core import exact
from toolview.core.text import one_line

_PREVIEWED = 6
_PREVIEW_WIDTH = 70


class Span(NamedTuple):
    """`roles` are names such as `keyword` or `red bold`. `ansi` is the Rich style that a log asked for."""

    text: str
    roles: str = ""
    ansi: Any = None


StyledLine = str | list[Span]


class Heading(Struct):
    text: str
    detail: str = ""
    url: str | None = None


class Lines(Struct):
    """`gutters` and `signs`, where present, have one item a line."""

    lines: list[StyledLine]
    gutters: list[str] | None = None
    signs: str | None = None
    lang: str | None = None
    role: Literal["code", "text", "command"] = "code"


class Node(Struct):
    """A JSON value. A container has `children`, and its `text` says how many."""

    key: str | None
    text: str
    role: Literal["string", "number", "constant", "object", "array"]
    children: "list[Node] | None" = None

    @property
    def needs_quotes(self) -> bool:
        """Whether this string, bare, would look like a number, a constant or nothing."""
        return self.text in ("", "null", "true", "false") or exact.is_number_text(self.text)

    @property
    def preview(self) -> str:
        """A folded container's first members, on one line."""
        members = [child.as_member(self.role == "object") for child in (self.children or ())[:_PREVIEWED]]
        text = one_line(", ".join(members), _PREVIEW_WIDTH) + (
            "…" if len(self.children or ()) > _PREVIEWED else ""
        )
        return ("{%s}" if self.role == "object" else "[%s]") % text.replace("……", "…")

    def compact(self) -> str:
        """Give the whole value on one line, for surfaces that cannot fold."""
        if self.children is None:
            return exact.dumps(self.text) if self.role == "string" else self.text
        if self.role == "array":
            return f"[{', '.join([child.compact() for child in self.children])}]"
        return f"{{{', '.join([f'{child.key}: {child.compact()}' for child in self.children])}}}"

    def as_member(self, keyed: bool) -> str:
        text = {"object": "{…}", "array": "[…]"}.get(self.role) or self.text[:_PREVIEW_WIDTH].replace(
            "\n", " "
        )
        return f"{self.key}: {text}" if keyed else text


class Tree(Struct):
    root: Node


class Grid(Struct):
    """A cell is None where the record lacks the key."""

    columns: list[str]
    numeric: list[bool]
    rows: list[list[Node | None]]


class Pairs(Struct):
    pairs: list[tuple[str, Node | Lines]]


class Prose(Struct):
    markdown: str


class Link(Struct):
    url: str
    title: str
    snippet: str = ""
    detail: str = ""


class Picture(Struct):
    image: ImageBlock
    caption: str


class Checklist(Struct):
    items: list[TodoItem]


class Note(Struct):
    text: str
    tone: Literal["quiet", "cut"] = "quiet"


Part = Heading | Lines | Tree | Grid | Pairs | Prose | Link | Picture | Checklist | Note


def plain(line: StyledLine) -> str:
    return line if isinstance(line, str) else "".join(span.text for span in line)
