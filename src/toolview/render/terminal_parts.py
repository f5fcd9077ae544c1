"""Parts painted with Rich, in the terminal's own sixteen colours."""

from collections.abc import Iterator
from functools import singledispatch

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text

from toolview.render import parts
from toolview.render.controls import inline
from toolview.render.prose import parser

_STYLES = {
    "keyword": "magenta",
    "string": "green",
    "number": "cyan",
    "constant": "cyan",
    "function": "blue",
    "comment": "dim",
    "mark": "reverse",
}
_SIGN_STYLES = {"+": "green", "-": "red", " ": ""}
_BOXES = {"pending": "[ ]", "in_progress": "[>]", "completed": "[x]"}
_WRAPPED_COLUMN = 24


@singledispatch
def paint(part: object) -> RenderableType:
    raise TypeError(f"no terminal form for {type(part).__name__}")


@paint.register
def _heading(part: parts.Heading) -> RenderableType:
    return Text.assemble(
        (part.text, "bold"), (f"  {part.detail}" if part.detail else "", "dim"), overflow="fold"
    )


@paint.register
def _note(part: parts.Note) -> RenderableType:
    return Text(part.text, "yellow" if part.tone == "cut" else "dim italic", overflow="fold")


@paint.register
def _lines(part: parts.Lines) -> RenderableType:
    return _Lines(part)


class _Lines:
    """A long line continues under itself, cut at the edge and not at a space, so that no space is lost."""

    def __init__(self, part: parts.Lines) -> None:
        self._part = part

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for at, line in enumerate(self._part.lines):
            sign = self._part.signs[at] if self._part.signs else " "
            margin, text = self._margin(at, sign), _styled(line, _SIGN_STYLES[sign])
            text.expand_tabs(4)
            for piece in text.divide(_breaks(text.plain, max(8, options.max_width - margin.cell_len))):
                yield Text.assemble(margin, piece, no_wrap=True)
                margin = Text(" " * margin.cell_len)

    def _margin(self, at: int, sign: str) -> Text:
        part = self._part
        margin = Text()
        if part.role == "command":
            margin.append("  " if at else "$ ", "dim")
        if part.gutters:
            margin.append(f"{part.gutters[at]}  ", "dim")
        if part.signs:
            margin.append(f"{sign} ", _SIGN_STYLES[sign])
        return margin


def _breaks(text: str, width: int) -> Iterator[int]:
    if text.isascii():
        yield from range(width, len(text), width)
        return
    used = 0
    for at, size in enumerate(map(cell_len, text)):
        if used + size > width:
            yield at
            used = 0
        used += size


def _styled(line: parts.StyledLine, tint: str) -> Text:
    """Style a line. A diff's tint replaces the syntax colours."""
    if isinstance(line, str):
        return Text(line, tint)
    text = Text(style=tint)
    for span in line:
        roles = [role for role in span.roles.split() if not tint or role == "mark"]
        text.append(span.text, span.ansi or " ".join(_STYLES.get(role, role) for role in roles))
    return text


@paint.register
def _tree(part: parts.Tree) -> RenderableType:
    lines = [line for child in part.root.children or [part.root] for line in _branch(child, "")]
    return _Lines(parts.Lines(lines))


def _branch(node: parts.Node, indent: str) -> list[parts.StyledLine]:
    key = [parts.Span(indent), parts.Span("" if node.key is None else f"{node.key}: ", "function")]
    if node.children is None:
        first, *rest = (f'"{node.text}"' if node.role == "string" else node.text).split("\n")
        more: list[parts.StyledLine] = [[parts.Span(f"{indent}  {line}", node.role)] for line in rest]
        return [[*key, parts.Span(first, node.role)], *more]
    lines: list[parts.StyledLine] = [[*key, parts.Span(node.text, "dim")]]
    for child in node.children:
        lines += _branch(child, indent + "  " if len(indent) < 40 else indent)
    return lines


def _cell(node: parts.Node | None) -> Text:
    if node is None:
        return Text()
    if node.role == "string" and not node.needs_quotes:
        return Text(node.text, overflow="fold")
    return Text(node.compact(), "dim" if node.text == "null" else _STYLES.get(node.role, ""), overflow="fold")


@paint.register
def _pairs(part: parts.Pairs) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", overflow="fold", max_width=30)
    grid.add_column(overflow="fold")
    for key, value in part.pairs:
        shown = (
            _cell(value)
            if isinstance(value, parts.Node)
            else Text("\n").join(_styled(v, "") for v in value.lines)
        )
        grid.add_row(Text(key), shown)
    return grid


@paint.register
def _grid(part: parts.Grid) -> RenderableType:
    return _Grid(part)


class _Grid:
    """A table where its columns fit, and otherwise one record after another."""

    def __init__(self, part: parts.Grid) -> None:
        self._part = part

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        part = self._part
        rows = [[_cell(cell) for cell in row] for row in part.rows]
        widths = [
            max(cell_len(name), *(row[c].cell_len for row in rows)) for c, name in enumerate(part.columns)
        ]
        if sum(min(width, _WRAPPED_COLUMN) + 2 for width in widths) <= options.max_width:
            yield self._table(rows)
            return
        for number, row in enumerate(part.rows, 1):
            yield Text(f"── {number} ".ljust(min(options.max_width, 24), "─"), "dim")
            yield _pairs(
                parts.Pairs([(k, v) for k, v in zip(part.columns, row, strict=True) if v is not None])
            )

    def _table(self, rows: list[list[Text]]) -> Table:
        table = Table(
            box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), border_style="dim"
        )
        for name, numeric in zip(self._part.columns, self._part.numeric, strict=True):
            table.add_column(Text(name), justify="right" if numeric else "left", overflow="fold")
        for row in rows:
            table.add_row(*row)
        return table


@paint.register
def _prose(part: parts.Prose) -> RenderableType:
    markdown = Markdown("", code_theme="ansi_dark", hyperlinks=False)
    markdown.parsed = parser().parse(part.markdown)
    return markdown


@paint.register
def _link(part: parts.Link) -> RenderableType:
    lines = [(part.title, "bold"), (part.detail, "blue"), (part.snippet, "")]
    return Group(*(Text(text, style, overflow="fold") for text, style in lines if text))


@paint.register
def _picture(part: parts.Picture) -> RenderableType:
    return Text(f"[{inline(part.caption)}]", "dim")


@paint.register
def _checklist(part: parts.Checklist) -> RenderableType:
    styles = {"pending": "", "in_progress": "bold", "completed": "dim"}
    return Group(*(Text(f"{_BOXES[item.status]} {item.content}", styles[item.status]) for item in part.items))
