"""Parts painted with Rich, in the terminal's own sixteen colours."""

from collections.abc import Iterator
from functools import singledispatch

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from toolview.render import parts
from toolview.render.control_characters import visible_line
from toolview.render.terminal import prose
from toolview.render.terminal.lines import NEW_LINE, STYLES, Line, WrappedLines, segment, styled, wrapped
from toolview.render.terminal.sparklines import sparklines
from toolview.render.terminal.tables import Cell, Columns, cell_of, column_widths, fits, headings

_WIDEST_KEY = 44
_DEEPEST_INDENT = 40
_TONES = {"quiet": "dim italic", "bad": "red"}
_GAP = Text(parts.GAP_IN_A_LIST, "yellow")
_BOXES = {"pending": "[ ]", "in_progress": "[>]", "completed": "[x]"}


@singledispatch
def paint_part(part: object) -> RenderableType:
    raise TypeError(f"no terminal form for {type(part).__name__}")


@paint_part.register
def _heading(part: parts.Heading) -> RenderableType:
    return Text.assemble(
        (part.text, "bold"), (f"  {part.detail}" if part.detail else "", "dim"), overflow="fold"
    )


@paint_part.register
def _note(part: parts.Note) -> RenderableType:
    return Text(part.text, _TONES.get(part.tone, "yellow"), overflow="fold")


@paint_part.register
def _record_head(part: parts.RecordHead) -> RenderableType:
    status = [segment("  " if part.title else ""), *cell_of(part.status)] if part.status else []
    first = Text.assemble((part.title, "bold"), *((piece.text, piece.style or "") for piece in status))
    lines = [first, Text(" · ".join(part.byline), "dim"), Text(visible_line(part.url or ""), "blue")]
    return Group(*(Text.assemble(line, overflow="fold") for line in lines if line))


@paint_part.register
def _thread(part: parts.Thread) -> RenderableType:
    rows = [
        [[segment(post.who, "red" if post.is_bad else "bold")], [segment(post.when, "dim")], _post_text(post)]
        for post in part.posts
    ]
    if not any(post.who for post in part.posts):
        rows = [row[1:] for row in rows]
    return Columns(rows, column_widths(rows))


def _post_text(post: parts.Post) -> Cell:
    subject = [segment(post.subject, "bold"), NEW_LINE] if post.subject else []
    detail = [segment(f"  {post.detail}", "dim")] if post.detail else []
    return [*subject, *cell_of(post.text), *detail]


@paint_part.register
def _chart(part: parts.Chart) -> RenderableType:
    return Group(sparklines(part), Text(f"{part.start} – {part.end}", "dim"))


@paint_part.register
def _lines(part: parts.Lines) -> RenderableType:
    if part.role == "words":
        return Group(*(_text(line, "") for line in part.lines))
    return WrappedLines(part)


@paint_part.register
def _tree(part: parts.Tree) -> RenderableType:
    return _Tree(part.root)


class _Tree:
    def __init__(self, root: parts.Node) -> None:
        self._root = root

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        waiting = [(node, "") for node in reversed(self._root.children or [self._root])]
        while waiting:
            node, indent = waiting.pop()
            for line in _own_lines(node, indent):
                yield from wrapped([], line, options.max_width)
            deeper = indent + "  " if len(indent) < _DEEPEST_INDENT else indent
            if not node.is_one_line:
                waiting += [(child, deeper) for child in reversed(node.children or ())]


def _own_lines(node: parts.Node, indent: str) -> Iterator[Line]:
    key = segment(indent if node.key is None else f"{indent}{node.key}: ", STYLES["function"])
    if node.is_one_line:
        yield [key, segment(node.compact(), "")]
        return
    if node.children is not None:
        yield [key, segment(node.text, "dim")]
        return
    style = STYLES[node.role]
    first, *rest = (f'"{node.text}"' if node.role == "string" else node.text).split("\n")
    yield [key, segment(first, style)]
    yield from ([segment(f"{indent}  {line}", style)] for line in rest)


@paint_part.register
def _pairs(part: parts.Pairs) -> RenderableType:
    rows = [[[segment(key, "dim")], _value(value)] for key, value in part.pairs]
    keys, values = column_widths(rows) or (0, 0)
    return Columns(rows, [min(keys, _WIDEST_KEY), values])


def _value(value: parts.Node | parts.Lines) -> Cell:
    if isinstance(value, parts.Node):
        return cell_of(value)
    return [piece for line in value.lines for piece in (*styled(line, ""), NEW_LINE)][:-1]


@paint_part.register
def _grid(part: parts.Grid) -> RenderableType:
    return _Grid(part)


class _Grid:
    """A table where its columns fit, and otherwise one record after another."""

    def __init__(self, part: parts.Grid) -> None:
        self._part = part

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        part = self._part
        header = headings(part.columns)
        rows = [[cell_of(cell) for cell in row] for row in part.rows]
        widths = column_widths([header, *rows])
        if fits(widths, options.max_width):
            before = rows[: part.gap_after]
            under_rows = [[], *part.under_rows] if part.under_rows else []
            yield Columns([header, *before], widths, part.numeric, is_ruled=True, under_rows=under_rows)
            if len(before) == part.gap_after:
                yield _GAP
            yield Columns(rows[len(before) :], widths, part.numeric)
            return
        for number, row in enumerate(part.rows, 1):
            yield from (segment(f"── {number} ".ljust(min(options.max_width, 24), "─"), "dim"), NEW_LINE)
            yield _pairs(
                parts.Pairs([(k, v) for k, v in zip(part.columns, row, strict=True) if v is not None])
            )
            if number == part.gap_after:
                yield _GAP


@paint_part.register
def _prose(part: parts.Prose) -> RenderableType:
    return prose.paint_prose(part.markdown)


@paint_part.register
def _outline(part: parts.Outline) -> RenderableType:
    return WrappedLines(parts.Lines(part.lines))


@paint_part.register
def _link(part: parts.Link) -> RenderableType:
    lines = [(part.title, "bold"), (part.detail, "blue"), (part.snippet, "")]
    return Group(*(_text(line, style) for line, style in lines if line))


def _text(line: parts.StyledLine, style: str) -> Text:
    pieces = ((piece.text, piece.style or "") for piece in styled(line, ""))
    return Text.assemble(*pieces, style=style, overflow="fold")


@paint_part.register
def _picture(part: parts.Picture) -> RenderableType:
    return Text(f"[{visible_line(part.caption)}]", "dim")


@paint_part.register
def _checklist(part: parts.Checklist) -> RenderableType:
    styles = {"pending": "", "in_progress": "bold", "completed": "dim"}
    return Group(*(Text(f"{_BOXES[item.status]} {item.content}", styles[item.status]) for item in part.items))
