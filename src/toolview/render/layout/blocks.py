"""The choice of a layout for each card, and the blocks of the generic one."""

from collections.abc import Callable, Iterator
from typing import Any

from toolview import cards
from toolview.cards.blocks import GAP
from toolview.cards.front_matter import front_matter_of
from toolview.cards.summaries.verdicts import verdict_of
from toolview.core.text import screen_lines, split_lines
from toolview.render.control_characters import visible_line
from toolview.render.layout import code, json_cards, json_nodes, listings, run_output, web
from toolview.render.layout.ansi_colours import ansi_spans
from toolview.render.layout.canvas import Canvas
from toolview.render.parts import Checklist, Fold, Heading, Lines, Note, Part, Picture

Layout = Callable[[Any, Canvas], Iterator[Part]]


def card_parts(card: cards.Card, canvas: Canvas) -> Iterator[Part]:
    answer = card.key_of_its_answer if isinstance(card, cards.TableCard) else None
    if answer:
        yield from canvas.answer(card.fields[answer])
    yield from _layout_of(card)(card, canvas)
    yield from canvas.fields(card.fields)
    torn = [line for cut in card.cuts for text in cut.torn for line in screen_lines(text)]
    # A generic card only repeats the cuts of the cards in it.
    if torn and not isinstance(card, cards.GenericCard):
        lines = Lines(ansi_spans(canvas.aside.lines(torn)), role="remark")
        yield Fold(canvas.say("The broken text beside the gap"), [lines])


def _layout_of(thing: cards.Card | cards.Block) -> Layout:
    return next(_LAYOUTS[kind] for kind in type(thing).__mro__ if kind in _LAYOUTS)


def _generic(card: cards.GenericCard, canvas: Canvas) -> Iterator[Part]:
    yield from canvas.title(card)
    if not card.blocks:
        # A result that the agent left out had content all the same.
        yield Note(card.contents(canvas.say) if card.cuts else canvas.say("no content"))
    elif output := _as_one_long_output(card.blocks, canvas):
        yield from run_output.around_a_log(output, canvas)
        return
    for block in card.blocks:
        is_spent = canvas.budget.spent
        # A block past the budget is still laid out, so that its lines are counted.
        parts = list(_layout_of(block)(block, canvas))
        if is_spent:
            canvas.budget.cut_short = True
        else:
            yield from parts


def _as_one_long_output(blocks: list[cards.Block], canvas: Canvas) -> str | None:
    """Join a log and the text around it, where they are one long run that ends in a verdict."""
    texts = [
        block.text
        for block in blocks
        if isinstance(block, cards.LogBlock) or (isinstance(block, cards.TextBlock) and not block.quiet)
    ]
    if len(texts) < max(len(blocks), 2):
        return None
    output = "\n".join(texts)
    return output if verdict_of(output) and run_output.is_long(output.count("\n") + 1, canvas) else None


def _text(block: cards.TextBlock, canvas: Canvas) -> Iterator[Part]:
    if block.quiet:
        yield from canvas.remark(block.text)
    else:
        yield from run_output.output(block.text, canvas)


def _markdown(block: cards.MarkdownBlock, canvas: Canvas) -> Iterator[Part]:
    """Fold the front matter of a document that has its title there. The rest of it is for a program."""
    front_matter = front_matter_of(block.text)
    if not front_matter or not front_matter.title:
        yield from canvas.prose(block.text)
        return
    yield Heading(canvas.short(front_matter.title))
    if front_matter.description:
        yield Note(canvas.short(front_matter.description))
    lines = canvas.aside.lines(screen_lines(front_matter.text))
    yield Fold(canvas.say("Front matter"), [Lines(ansi_spans(lines))])
    yield from canvas.prose(block.text[len(front_matter.text) :])


def _code(block: cards.CodeBlock, canvas: Canvas) -> Iterator[Part]:
    if block.path:
        yield Heading(canvas.path(block.path))
    yield json_nodes.code(split_lines(block.text), block.lang, canvas.budget)


def _image(image: cards.ImageBlock, canvas: Canvas) -> Iterator[Part]:
    size = f"{image.width}×{image.height}" if image.width and image.height else None
    if canvas.budget.one_more():
        yield Picture(image, canvas.short(" · ".join(filter(None, [image.name, image.media_type, size]))))


def _notice(notice: cards.NoticeBlock, canvas: Canvas) -> Iterator[Part]:
    """Show a notice. It is no line of the result, so it is not counted as one."""
    if notice == GAP:
        yield Note(notice.wording(canvas.say), "gap")
    elif canvas.aside.one_more():
        text = notice.wording(canvas.say)
        yield Note(visible_line(f"{text} ({canvas.short(notice.detail)})" if notice.detail else text))


def _todo(card: cards.TodoCard, canvas: Canvas) -> Iterator[Part]:
    shown = [item for item in card.items if canvas.budget.one_more()]
    items = [cards.TodoItem(canvas.short(item.content), item.status) for item in shown]
    yield Checklist(items) if items else Note(canvas.say("no content"))


_LAYOUTS: dict[type, Layout] = {
    cards.ReadCard: code.read,
    cards.DiffCard: code.diff,
    cards.TerminalCard: code.terminal,
    cards.SearchCard: listings.search,
    cards.WebCard: web.web,
    cards.TableCard: json_cards.table_or_record,
    cards.JsonCard: json_cards.json,
    cards.TodoCard: _todo,
    cards.GenericCard: _generic,
    cards.TextBlock: _text,
    cards.MarkdownBlock: _markdown,
    cards.CodeBlock: _code,
    cards.ImageBlock: _image,
    cards.LinkBlock: lambda block, canvas: canvas.link(block.url, block.name, block.description),
    cards.NoticeBlock: _notice,
    cards.OutlineBlock: listings.outline,
    cards.LogBlock: run_output.log,
    cards.FindingsBlock: listings.findings,
    cards.CardBlock: lambda block, canvas: card_parts(block.card, canvas),
}
