"""A search's sources, and a page."""

from collections.abc import Iterator

from toolview.cards import WebCard
from toolview.render.layout.canvas import Canvas, gap_after
from toolview.render.parts import Heading, Note, Part


def web(card: WebCard, canvas: Canvas) -> Iterator[Part]:
    if card.url is not None:
        status = "" if card.status_code is None else f"HTTP {card.status_code}"
        yield Heading(canvas.short(card.url), status, card.url)
        yield from canvas.prose(card.body or "")
        return
    if card.title:
        yield Heading(canvas.short(card.title), card.summary(canvas.say))
    if not card.sources and not card.answer:
        yield Note(card.summary(canvas.say))
    for position, source in enumerate(card.sources or (), 1):
        is_shown = not canvas.budget.spent
        yield from canvas.link(source.url, source.title, source.snippet, source.published_at)
        if is_shown:
            yield from canvas.fields(source.fields)
        if is_shown and position == gap_after(card):
            yield canvas.gap()
    yield from canvas.prose(card.answer or "")
