"""Sessions, rows and cards inside somebody else's output: a notebook cell, or a Rich console."""

from collections.abc import Iterator
from itertools import islice
from typing import Any, Protocol

from markupsafe import Markup
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

from toolview.cards import Card
from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.core.phrases import english
from toolview.render import row_labels
from toolview.render.browser import assets
from toolview.render.control_characters import visible
from toolview.render.html.rows import FIRST_LINES, draw_row, environment, paint_body, paint_message, sanitize
from toolview.render.layout import lay_out_card
from toolview.render.terminal.rows import PaintedBody
from toolview.render.terminal.transcript import Transcript

MAX_ENTRIES = 200
"""A notebook stores its output, so a long session shows only its start."""
_MAX_RAW_CHARACTERS = 20_000


class Conversation(Protocol):
    """A session, as far as showing it goes. Its length is the number of its calls."""

    def __len__(self) -> int: ...

    def conversation(self, *, reasoning: bool) -> Iterator[Row | Message]: ...


def as_html(thing: Card | Row | Conversation) -> str:
    if isinstance(thing, Card):
        body = lay_out_card(thing, FIRST_LINES, english)
        return _cell(card=Markup(sanitize(paint_body(body, english))))
    if isinstance(thing, Row):
        return _cell(entries=[thing], single=True)
    entries = list(islice(thing.conversation(reasoning=True), MAX_ENTRIES))
    shown = sum(isinstance(entry, Row) for entry in entries)
    return _cell(entries=entries, left_out=len(thing) - shown)


def _cell(**content: Any) -> str:
    template = environment().get_template("notebook.html")
    return template.render(
        {"card": None, "entries": [], "single": False, "left_out": 0} | content,
        stylesheet=Markup(assets.stylesheet("notebook.css")),
        is_message=lambda entry: isinstance(entry, Message),
        body=lambda row: Markup(draw_row(row)["html"]),
        prose=lambda text: paint_message(visible(text[:_MAX_RAW_CHARACTERS])),
        visible=visible,
        raw_limit=_MAX_RAW_CHARACTERS,
        labels=row_labels,
        english=english,
    )


def as_renderable(thing: Card | Row | Conversation) -> RenderableType:
    if isinstance(thing, Card):
        return PaintedBody(lay_out_card(thing, FIRST_LINES, english), whole=True)
    return _Rows(thing)


class _Rows:
    def __init__(self, thing: Row | Conversation) -> None:
        self._thing = thing

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if isinstance(self._thing, Row):
            yield from Transcript(expand=True).entry(self._thing, options.max_width)
            return
        transcript = Transcript()
        for entry in self._thing.conversation(reasoning=True):
            is_sub_call = isinstance(entry, Row) and entry.call.parent is not None
            yield from transcript.entry(entry, options.max_width, int(is_sub_call))
