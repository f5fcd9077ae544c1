"""Rows, cards and messages for the terminal."""

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.segment import Segment
from rich.text import Text

from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.core.phrases import Say, english
from toolview.core.text import one_line
from toolview.render import row_labels
from toolview.render.control_characters import visible, visible_line
from toolview.render.layout import Body, lay_out_row
from toolview.render.parts import Part, Prose
from toolview.render.terminal.aligned_columns import fit, width_of
from toolview.render.terminal.folds import with_closed_folds, with_open_folds
from toolview.render.terminal.lines import NEW_LINE, Line, segment
from toolview.render.terminal.parts import paint_part

FIRST_LINES = 20
"""How much of a card `--expand` shows."""
_FEWEST_LINES_OF_ARGUMENTS = 7
"""The line that says that there are more is one of them."""

# The nearest terminal colour to each of the hues in `render/browser/rows.css`.
_SERVER_STYLES = [
    "blue",
    "magenta",
    "cyan",
    "green",
    "blue",
    "magenta",
    "yellow",
    "green",
    "cyan",
    "magenta",
    "yellow",
    "cyan",
]
_STATE_STYLES = {"error": "red", "stopped": "yellow", "denied": "yellow"}
_DURATION_WIDTH = 9


def row_line(row: Row, width: int, *, depth: int = 0, expanded: bool = False, say: Say = english) -> Line:
    """Draw a row as one line of `width` cells. The summaries give way first, and the name last."""
    start, summary, result, ending, between = _fitted(row, width, depth, expanded, say)
    asked = "  " + summary if summary else ""
    padding = " " * (between - width_of(asked) - width_of(result))
    line = [*start, segment(asked), segment(padding), segment(result, _result_style(row)), *ending]
    while not line[-1].text.strip():
        line.pop()
    return line


def _fitted(row: Row, width: int, depth: int, expanded: bool, say: Say) -> tuple[Line, str, str, Line, int]:
    """Give a row's name, its two summaries and its ending, each cut to its share, and the summaries' room."""
    ending = _ending(row, say)
    before_ending = width - _cells(ending)
    start = _cut_to(_name(row, depth, expanded, say), max(8, before_ending))
    between = before_ending - _cells(start)
    room = between - 4
    summary, result = visible_line(row.summary or ""), visible_line(row.result_summary(say) or "")
    result = _fit_result(result, max(room - width_of(summary), room * 3 // 5, 0), room, say)
    return start, fit(summary, room - width_of(result)), result, ending, between


def _fit_result(result: str, share: int, room: int, say: Say) -> str:
    """Cut a result to its share. The word "partial" is the last to go, and may take all the room."""
    if width_of(result) <= share:
        return result
    partial = say("{found}, partial", found="")
    if not result.endswith(partial):
        return fit(result, share)
    found = fit(result.removesuffix(partial), share - width_of(partial))
    return found + partial if found else fit(partial.lstrip(",， "), room)


def _name(row: Row, depth: int, expanded: bool, say: Say) -> Line:
    call = row.call
    number = f"{call.number:>2} " if call.number else ""
    line = [segment("  " * min(depth, 8) + ("▾ " if expanded else "▸ ") + number, "dim")]
    if call.server:
        line.append(
            segment(visible_line(call.server) + "  ", _SERVER_STYLES[row_labels.server_colour(call.server)])
        )
    return [*line, segment(visible_line(call.tool or say("unknown tool")), "bold")]


def _ending(row: Row, say: Say) -> Line:
    ending = []
    if size := row.size_warning(say):
        ending.append(segment("  " + size, "yellow"))
    if row.looks_failed:
        ending.append(segment("  " + say("looks failed"), "yellow"))
    elif state := row_labels.state_word(row.call.state, say):
        ending.append(segment("  " + state, _STATE_STYLES.get(row.call.state, "dim")))
    return [*ending, segment(row_labels.duration(row.call.duration_ms).rjust(_DURATION_WIDTH), "dim")]


def _cells(line: Line) -> int:
    return width_of("".join([piece.text for piece in line]))


def _cut_to(line: Line, width: int) -> Line:
    if _cells(line) <= width:
        return line
    kept = Segment.adjust_line_length(line, width - 1)
    return [*kept, Segment("…", kept[-1].style)]


def _result_style(row: Row) -> str:
    if row.failed:
        return "red"
    return "yellow" if row.looks_failed else "dim"


def opened_row(
    row: Row, limit: int | None = FIRST_LINES, *, depth: int = 0, say: Say = english, row_width: int = 0
) -> RenderableType:
    """Draw what stands under an expanded row: the wire name, the arguments and the card.

    Arguments that a row of `row_width` shows whole are not repeated.
    """
    call = row.call
    summary = _fitted(row, row_width, depth, True, say)[1] if row_width else ""
    body = lay_out_row(row, limit, say, summary_room=len(summary.removesuffix("…")))
    name = [Text(visible_line(call.name), "dim", overflow="fold")] if call.name else []
    return Margin(
        Group(*name, PaintedBody(body, whole=limit is None, say=say)),
        "  " * min(depth, 8) + "│ ",
    )


class PaintedBody:
    """A body in the terminal. Its folds are open only if it is shown `whole`."""

    def __init__(self, body: Body, *, whole: bool, say: Say = english) -> None:
        self._body, self._whole, self._say = body, whole, say

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        body = self._body
        if self._whole:
            yield from self._in_full(options.max_width)
        else:
            yield from self._on_one_screen(console, options)
        yield from (paint_part(note) for note in body.cuts if self._whole or not note.is_about_folds)

    def _folded(self, parts: list[Part], width: int) -> Group:
        return Group(*map(paint_part, with_closed_folds(parts, width, self._say)))

    def _in_full(self, width: int) -> RenderResult:
        body = self._body
        yield self._folded(list(with_open_folds(body.arguments)), width)
        if body.arguments and body.parts:
            yield Text()
        yield from map(paint_part, with_open_folds(body.parts))

    def _on_one_screen(self, console: Console, options: ConsoleOptions) -> RenderResult:
        """Give the arguments the lines that the result leaves, so that a long script does not bury it."""
        body = self._body
        arguments = self._folded(body.arguments, options.max_width)
        result = self._folded(body.parts, options.max_width)
        if not body.arguments or not body.parts:
            yield from (arguments, result)
            return
        asked = list(Segment.split_lines(console.render(arguments, options)))
        answered = list(Segment.split_lines(console.render(result, options)))
        room = max(FIRST_LINES - len(answered), _FEWEST_LINES_OF_ARGUMENTS)
        is_cut = len(asked) > room
        for line in asked[: room - 1] if is_cut else asked:
            yield from (*line, NEW_LINE)
        if is_cut:
            yield Text(f"+ {self._say('the rest of the arguments')}", "dim")
        yield Text()
        for line in answered:
            yield from (*line, NEW_LINE)


_MESSAGE_LOOKS = {"user": ("› ", "bold"), "assistant": ("  ", "dim"), "reasoning": ("∴ ", "dim italic")}


def paint_message(message: Message, width: int, *, expanded: bool) -> RenderableType:
    mark, style = _MESSAGE_LOOKS[message.role]
    if not expanded:
        more = " …" if "\n" in message.text.strip() else ""
        return Text(
            mark + fit(visible_line(one_line(message.text, 1000)) + more, width - 2), style, no_wrap=True
        )
    if message.role != "assistant":
        return Margin(Text(visible(message.text), style, overflow="fold"), mark)
    return Margin(paint_part(Prose(visible(message.text))), mark)


class Margin:
    """Puts a prefix before each line, and pads none."""

    def __init__(self, content: RenderableType, prefix: str) -> None:
        self._content, self._prefix = content, prefix

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        inner = options.update(width=max(10, options.max_width - len(self._prefix)), height=None)
        prefix = segment(self._prefix, "dim")
        # Line by line, so that a huge card is never held whole.
        for line in Segment.split_lines(console.render(self._content, inner)):
            while line and not line[-1].text.strip() and not line[-1].style:
                line.pop()
            yield from (prefix, *line, NEW_LINE)
