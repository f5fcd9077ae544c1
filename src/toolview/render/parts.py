"""What a card is made of on any surface. All text in a part is free of control characters."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from toolview.cards import ImageBlock, TableCard, TodoItem
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.text import one_line

GAP_IN_A_LIST = "Some are missing here."
"""It also stands after the last item, where the end was cut off."""

_PREVIEWED = 6
_PREVIEW_WIDTH = 70


class Span(NamedTuple):
    """`roles` are names such as `keyword` or `red bold`. `ansi` is the Rich style that a log asked for."""

    text: str
    roles: str = ""
    ansi: Any = None
    url: str | None = None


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
    role: Literal["code", "log", "text", "words", "command", "remark"] = "code"


class Node(Struct, gc=False):
    """A JSON value. A container has `children`, and its `text` says how many.

    `name` is the value's readable form, such as a user's login or an epoch's time, which shows until the
    value is opened. An `omitted` node ends a container whose other members the display has left out.
    """

    key: str | None
    text: str
    role: Literal["string", "number", "constant", "object", "array", "omitted"]
    children: "list[Node] | None" = None
    name: StyledLine | None = None
    url: str | None = None
    """The web page of the record whose title this is."""
    is_bad: bool = False
    """It is a status that says that something is wrong."""
    is_one_line: bool = False
    """It is a short list in a tree, whose items need no lines of their own."""

    @property
    def needs_quotes(self) -> bool:
        """Whether this string, bare, would look like a number, a constant or nothing."""
        return self.text in ("", "null", "true", "false") or exact_json.is_number_text(self.text)

    @property
    def preview(self) -> str:
        """A folded container's first members, on one line."""
        children, is_object = self.children or [], self.role == "object"
        text = one_line(
            ", ".join(child.as_member(is_object) for child in children[:_PREVIEWED]), _PREVIEW_WIDTH
        )
        if len(children) > _PREVIEWED:
            text = text.removesuffix("…") + "…"
        return f"{{{text}}}" if is_object else f"[{text}]"

    def compact(self) -> str:
        """Give the whole value on one line, for surfaces that cannot fold."""
        if self.children is None:
            return exact_json.dumps(self.text) if self.role == "string" else self.text
        if self.role == "array":
            return f"[{', '.join([child.compact() for child in self.children])}]"
        return f"{{{', '.join([child.after_its_key(child.compact()) for child in self.children])}}}"

    def after_its_key(self, text: str) -> str:
        return text if self.key is None else f"{self.key}: {text}"

    def as_member(self, keyed: bool) -> str:
        text = {"object": "{…}", "array": "[…]"}.get(self.role) or self.text[:_PREVIEW_WIDTH].replace(
            "\n", " "
        )
        return self.after_its_key(text) if keyed else text


class Tree(Struct):
    root: Node


class Grid(Struct):
    """A cell is None where the record lacks the key.

    Only the first `open_columns` show until the rest are asked for. A surface that knows its width may
    choose among the first `telling_columns`; with None, all must show. Rows are missing after the first
    `gap_after`. The rows are the first ones of `source`, in its order. `values` has each column's raw values
    in these rows, with UNSET where a record lacks the key.

    A short list shows the start of its `text_column` under each row, and as many of its `fact_columns` as
    fit there and not beside it. The terminal puts those lines in `under_rows` once it knows its width.
    """

    columns: list[str]
    numeric: list[bool]
    rows: list[list[Node | None]]
    open_columns: int
    source: TableCard
    values: list[list[Any]]
    gap_after: int | None = None
    telling_columns: int | None = None
    text_column: int | None = None
    fact_columns: list[int] = []
    under_rows: list[list[str]] = []

    def spare_label(self, say: Say) -> str:
        return more_columns_label(self.columns[self.open_columns :], say)


def more_columns_label(folded: list[str], say: Say) -> str:
    count = say("{n} more column|{n} more columns", n=len(folded))
    return f"{count}: {one_line(', '.join(folded), _PREVIEW_WIDTH)}"


class RecordHead(Struct):
    """How a record opens. `byline` has who and when."""

    title: str
    url: str | None
    status: Node | None
    byline: list[str]


class Post(Struct):
    """One message of a thread. `detail` has a few more of its fields."""

    who: str
    when: str
    subject: str
    text: Node | None
    detail: str
    is_bad: bool = False


class Thread(Struct):
    """It is followed by a fold that has its records whole."""

    posts: list[Post]


class ChartLine(Struct):
    """`points` are seconds with a value, which is NaN at a gap. `summary` gives its range in words."""

    label: str
    points: list[tuple[float, float]]
    summary: str


class Chart(Struct):
    """Lines that share their axes. `start` and `end` name the ends of the time axis."""

    lines: list[ChartLine]
    start: str
    end: str


class Pairs(Struct):
    pairs: list[tuple[str, Node | Lines]]


class Prose(Struct):
    markdown: str


class Link(Struct):
    url: str
    title: StyledLine
    snippet: StyledLine = ""
    detail: str = ""


class Picture(Struct):
    image: ImageBlock
    caption: str


class Checklist(Struct):
    items: list[TodoItem]


class Note(Struct):
    text: str
    tone: Literal["quiet", "cut", "gap", "bad"] = "quiet"
    is_about_folds: bool = False
    """It means nothing where folds cannot be opened."""
    counts_drawn_rows: bool = False
    """It is not true while a reader filters the rows."""


class Outline(Struct):
    """Lines that fold by their indentation."""

    lines: list[StyledLine]


class Fold(Struct):
    """Parts that show on request."""

    label: str
    parts: "list[Part]"


Part = (
    Outline
    | Fold
    | Heading
    | Lines
    | Tree
    | Grid
    | Pairs
    | Prose
    | Link
    | Picture
    | Checklist
    | Note
    | RecordHead
    | Thread
    | Chart
)


def unstyled_text(line: StyledLine) -> str:
    return line if isinstance(line, str) else "".join(span.text for span in line)
