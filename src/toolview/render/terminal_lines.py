"""Lines and tables as a terminal shows them, in its own sixteen colours."""

from collections.abc import Iterator

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from toolview.render import parts

STYLES = {
    "keyword": "magenta",
    "string": "green",
    "number": "cyan",
    "constant": "cyan",
    "function": "blue",
    "comment": "dim",
    "mark": "reverse",
}
_SIGN_STYLES = {"+": "green", "-": "red", " ": ""}
_WRAPPED_COLUMN = 24


class WrappedLines:
    """A long line continues under itself, cut at the edge and not at a space, so that no space is lost."""

    def __init__(self, part: parts.Lines) -> None:
        self._part = part

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for at, line in enumerate(self._part.lines):
            sign = self._part.signs[at] if self._part.signs else " "
            margin, text = (
                self._margin(at, sign),
                styled(line, "dim" if self._part.role == "remark" else _SIGN_STYLES[sign]),
            )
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


def styled(line: parts.StyledLine, tint: str) -> Text:
    """Style a line. A diff's tint replaces the syntax colours."""
    if isinstance(line, str):
        return Text(line, tint)
    text = Text(style=tint)
    for span in line:
        roles = [role for role in span.roles.split() if not tint or role == "mark"]
        text.append(span.text, span.ansi or " ".join(STYLES.get(role, role) for role in roles))
    return text


def cell_text(node: parts.Node | None) -> Text:
    if node is None:
        return Text()
    if node.role == "string" and not node.needs_quotes:
        return Text(node.text, overflow="fold")
    return Text(node.compact(), "dim" if node.text == "null" else STYLES.get(node.role, ""), overflow="fold")


def column_widths(names: list[str], rows: list[list[Text]]) -> list[int]:
    return [max(cell_len(name), *(row[at].cell_len for row in rows)) for at, name in enumerate(names)]


def fits(widths: list[int], room: int) -> bool:
    """Say whether columns of these widths can be read side by side, if the long ones wrap."""
    return sum(min(width, _WRAPPED_COLUMN) + 2 for width in widths) <= room


def plain_table() -> Table:
    return Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0), border_style="dim"
    )
