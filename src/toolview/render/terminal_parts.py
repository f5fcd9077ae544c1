"""Parts painted with Rich, in the terminal's own sixteen colours."""

from functools import singledispatch

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from toolview.cards.blocks import GAP
from toolview.render import parts, terminal_prose
from toolview.render.controls import inline
from toolview.render.terminal_lines import (
    WrappedLines,
    cell_text,
    column_widths,
    fits,
    plain_table,
    styled,
)

_GAP = Text(GAP.text, "yellow")
_BOXES = {"pending": "[ ]", "in_progress": "[>]", "completed": "[x]"}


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
    return Text(part.text, "dim italic" if part.tone == "quiet" else "yellow", overflow="fold")


@paint.register
def _lines(part: parts.Lines) -> RenderableType:
    return WrappedLines(part)


@paint.register
def _tree(part: parts.Tree) -> RenderableType:
    lines = [line for child in part.root.children or [part.root] for line in _branch(child, "")]
    return WrappedLines(parts.Lines(lines))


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


@paint.register
def _pairs(part: parts.Pairs) -> RenderableType:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="dim", overflow="fold", max_width=30)
    grid.add_column(overflow="fold")
    for key, value in part.pairs:
        shown = (
            cell_text(value)
            if isinstance(value, parts.Node)
            else Text("\n").join(styled(v, "") for v in value.lines)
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
        rows = [[cell_text(cell) for cell in row] for row in part.rows]
        if fits(column_widths(part.columns, rows), options.max_width):
            # Each side of a gap is a table of its own, so that the gap has a whole line.
            before = rows[: part.gap_after]
            yield self._table(before)
            if len(before) == part.gap_after:
                yield _GAP
            if after := rows[len(before) :]:
                yield self._table(after)
            return
        for number, row in enumerate(part.rows, 1):
            yield Text(f"── {number} ".ljust(min(options.max_width, 24), "─"), "dim")
            yield _pairs(
                parts.Pairs([(k, v) for k, v in zip(part.columns, row, strict=True) if v is not None])
            )
            if number == part.gap_after:
                yield _GAP

    def _table(self, rows: list[list[Text]]) -> Table:
        part, table = self._part, plain_table()
        for name, numeric in zip(part.columns, part.numeric, strict=True):
            table.add_column(Text(name), justify="right" if numeric else "left", overflow="fold")
        for row in rows:
            table.add_row(*row)
        return table


@paint.register
def _prose(part: parts.Prose) -> RenderableType:
    return terminal_prose.paint(part.markdown)


@paint.register
def _outline(part: parts.Outline) -> RenderableType:
    return WrappedLines(parts.Lines(part.lines))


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
