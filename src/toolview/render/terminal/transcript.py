"""A conversation printed one entry after another. `show`, `Live` and `rich.print` all print through it."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.segment import Segments
from rich.text import Text

from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.render.terminal.lines import NEW_LINE
from toolview.render.terminal.rows import FIRST_LINES, Margin, opened_row, paint_message, row_line


class Transcript:
    def __init__(self, *, expand: bool = False, limit: int | None = FIRST_LINES) -> None:
        """Start a transcript. With `expand`, each row is followed by up to `limit` lines of its card."""
        self.expand = expand
        self._limit = limit
        self.is_in_inherited_part = False

    def entry(self, entry: Row | Message, width: int, depth: int = 0) -> Iterator[RenderableType]:
        """Give what is printed for a call or a message, indented by `depth` levels."""
        inherited = entry.inherited if isinstance(entry, Message) else entry.call.inherited
        if inherited != self.is_in_inherited_part:
            self.is_in_inherited_part = inherited
            yield Text("── inherited from the parent session" if inherited else "── forked here", "dim")
        if isinstance(entry, Message):
            yield self._message(entry, width, "  " * depth)
            return
        yield Segments([*row_line(entry, width, depth=depth, expanded=self.expand), NEW_LINE])
        if self.expand:
            yield opened_row(entry, self._limit, depth=depth, row_width=width)

    def _message(self, message: Message, width: int, indent: str) -> RenderableType:
        # Reasoning stays folded until nothing is.
        is_open = self.expand and (message.role != "reasoning" or self._limit is None)
        shown = paint_message(message, width - len(indent), expanded=is_open)
        return Margin(shown, indent) if indent else shown
