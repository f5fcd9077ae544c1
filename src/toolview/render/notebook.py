"""Sessions, rows and cards inside somebody else's output: a notebook cell, or a Rich console."""

from itertools import islice

from markupsafe import Markup
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

from toolview.cards import Card
from toolview.cards.row import Row
from toolview.core.model import Message
from toolview.core.phrases import english
from toolview.render import html, labels, terminal
from toolview.render.browser import assets
from toolview.render.controls import visible
from toolview.render.layout import lay_out_card
from toolview.sessions.session import Session

MAX_ENTRIES = 200
"""A notebook stores its output, so a long session shows only its start."""
_MAX_RAW_CHARACTERS = 20_000


def as_html(thing: object) -> str:
    card, entries, left_out = None, [], 0
    if isinstance(thing, Card):
        card = Markup(html.sanitized(html.paint(lay_out_card(thing, html.FIRST_LINES, english), english)))
    elif isinstance(thing, Session):
        entries = list(islice(thing.conversation(), MAX_ENTRIES))
        left_out = len(thing) - sum(isinstance(entry, Row) for entry in entries)
    elif isinstance(thing, Row):
        entries = [thing]
    return (
        html.environment()
        .get_template("notebook.html")
        .render(
            stylesheet=Markup(assets.stylesheet("notebook.css")),
            card=card,
            entries=entries,
            single=isinstance(thing, Row),
            left_out=left_out,
            is_message=lambda entry: isinstance(entry, Message),
            body=lambda row: Markup(html.drawn(row)["html"]),
            prose=lambda text: html.prose(visible(text[:_MAX_RAW_CHARACTERS])),
            visible=visible,
            raw_limit=_MAX_RAW_CHARACTERS,
            labels=labels,
            english=english,
        )
    )


def as_renderable(thing: object) -> RenderableType:
    if isinstance(thing, Card):
        return terminal.painted(lay_out_card(thing, html.FIRST_LINES, english))
    assert isinstance(thing, Session | Row)
    return _Rows(thing)


class _Rows:
    def __init__(self, thing: Session | Row) -> None:
        self._thing = thing

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = options.max_width
        if isinstance(self._thing, Row):
            yield terminal.head(self._thing, width, expanded=True)
            yield terminal.opened(self._thing)
            return
        for entry in self._thing.conversation():
            if isinstance(entry, Message):
                yield terminal.message(entry, width, expanded=False)
            else:
                yield terminal.head(entry, width, depth=int(bool(entry.call.parent)))
