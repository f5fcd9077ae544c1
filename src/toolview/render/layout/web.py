"""A search's sources, and a page."""

from collections.abc import Iterator

from toolview.cards import WebCard
from toolview.fields.html_text import words_of_html
from toolview.fields.readable_forms import start_of
from toolview.render.layout.canvas import Canvas, gap_after
from toolview.render.parts import Fold, Heading, Note, Part

_LONGEST_SNIPPET = 400
"""A longer one, such as a paper's abstract, would push the other sources off the screen."""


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
        snippet = source.snippet or ""
        start = words_of_html(snippet) or snippet
        if len(start) > _LONGEST_SNIPPET:
            start = start_of(start, _LONGEST_SNIPPET)
        yield from canvas.link(source.url, source.title, start, source.published_at)
        if is_shown and start != snippet:
            yield Fold(canvas.say("The whole text"), [canvas.pairs({"": snippet})])
        if is_shown:
            yield from canvas.fields(source.fields)
        if is_shown and position == gap_after(card):
            yield canvas.gap()
    yield from canvas.prose(card.answer or "")
