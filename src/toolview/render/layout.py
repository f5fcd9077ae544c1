"""Each card as parts, within a display's budget."""

from collections.abc import Callable, Iterator
from functools import singledispatchmethod

from msgspec import Struct

from toolview import cards
from toolview.cards.base import Unit
from toolview.cards.row import Row
from toolview.core import exact
from toolview.core.phrases import Say
from toolview.core.text import split_lines
from toolview.render import values
from toolview.render.ansi import coloured
from toolview.render.budget import Budget
from toolview.render.controls import inline, visible
from toolview.render.cuts import describe_cut
from toolview.render.marks import mark_changed_words, mark_occurrences
from toolview.render.parts import (
    Checklist,
    Grid,
    Heading,
    Lines,
    Link,
    Node,
    Note,
    Pairs,
    Part,
    Picture,
    Prose,
    Tree,
    plain,
)


class Body(Struct):
    """`cuts` go below the parts, where no fold hides them. `has_more` says that the display cut."""

    arguments: list[Part]
    parts: list[Part]
    cuts: list[Note]
    has_more: bool


def lay_out_row(row: Row, limit: int | None, say: Say, *, colours: bool = True) -> Body:
    body = Body([], [], [], False)
    if row.card is not None:
        body = lay_out_card(row.card, limit, say, row.call.relative, colours=colours)
    if not row.card_shows_arguments:
        layout = _Layout(Budget(limit, colours=colours), say, row.call.relative)
        body.arguments = [*layout.arguments(row), *layout.display_cut("lines")]
        body.has_more |= layout.budget.exceeded
    return body


def lay_out_card(
    card: cards.Card,
    limit: int | None,
    say: Say,
    shorten: Callable[[str], str] = str,
    *,
    colours: bool = True,
) -> Body:
    layout = _Layout(Budget(limit, colours=colours), say, shorten)
    parts = [part for part in layout.card(card) if not isinstance(part, Lines) or part.lines]
    cuts = [Note(describe_cut(cut, say), "cut") for cut in card.cuts]
    cuts += layout.display_cut("rows" if card.tag == "table" else "lines")
    return Body([], parts, cuts, layout.budget.exceeded)


class _Layout:
    def __init__(self, budget: Budget, say: Say, shorten: Callable[[str], str]) -> None:
        self.budget, self.say, self._shorten = budget, say, shorten

    def display_cut(self, unit: Unit) -> list[Note]:
        budget = self.budget
        counted = cards.Cut("display", budget.shown, budget.total, unit=unit)
        cut = counted if budget.shown < budget.total else cards.Cut("display")
        return [Note(describe_cut(cut, self.say), "cut")] if budget.exceeded else []

    def arguments(self, row: Row) -> Iterator[Part]:
        if row.call.args:
            yield values.argument_pairs(row.call.args, self.budget, self.say)
        elif row.summary:
            yield values.code(split_lines(row.call.arguments), None, self.budget)

    @singledispatchmethod
    def card(self, card: cards.Card) -> Iterator[Part]:
        raise TypeError(f"no layout for {type(card).__name__}")

    @card.register
    def _read(self, card: cards.ReadCard) -> Iterator[Part]:
        yield Heading(self._path(card.title or card.path), card.summary(self.say))
        lines = values.code([line.text for line in card.lines], card.lang, self.budget)
        lines.gutters = _aligned([line.number for line in card.lines[: len(lines.lines)]])
        yield lines

    @card.register
    def _search(self, card: cards.SearchCard) -> Iterator[Part]:
        if card.shown == 0 and not card.truncated:
            yield Note(card.summary(self.say))
        if card.paths:
            paths = [self._path(path) for path in self.budget.lines(card.paths)]
            width = min(60, max(map(len, paths), default=0))
            details = zip(paths, card.details or (), strict=False)
            yield Lines([f"{p:<{width}}  {inline(d)}".rstrip() for p, d in details] or [*paths])
        numbers = [match.line_number or 0 for file in card.files or () for match in file.matches]
        width = len(str(max(numbers, default=0)))
        for file in card.files or ():
            yield from self._matches(file, card.title, width)

    def _matches(self, file: cards.FileMatches, pattern: str | None, width: int) -> Iterator[Part]:
        if file.path and not self.budget.spent:
            yield Heading(self._path(file.path), f"{sum(not match.context for match in file.matches):,}")
        shown = values.code([match.line for match in file.matches], None, self.budget).lines
        gutters = [f"{match.line_number or '':>{width}}" for match in file.matches[: len(shown)]]
        lines = [mark_occurrences(plain(line), pattern) for line in shown]
        yield Lines(lines, gutters if any(map(str.strip, gutters)) else None)

    @card.register
    def _web(self, card: cards.WebCard) -> Iterator[Part]:
        if card.url is not None:
            status = "" if card.status_code is None else f"HTTP {card.status_code}"
            yield Heading(self._short(card.url), status, card.url)
            yield from self._prose(card.body or "")
            return
        if card.title:
            yield Heading(self._short(card.title), card.summary(self.say))
        if not card.sources and not card.answer:
            yield Note(card.summary(self.say))
        for source in card.sources or ():
            yield from self._link(source.url, source.title, source.snippet, source.published_at)
        yield from self._prose(card.answer or "")

    @card.register
    def _diff(self, card: cards.DiffCard) -> Iterator[Part]:
        yield self._text(card.preamble or "")
        for file in card.files:
            if not self.budget.spent:
                yield Heading(self._path(file.path), f"+{file.count('+'):,} −{file.count('-'):,}")
            if file.note and self.budget.one_more():
                yield Note(self._short(file.note))
            ends = (max(h.old_start or 0, h.new_start or 0) + len(h.lines) for h in file.hunks)
            width = len(str(max(ends, default=0)))
            for hunk in file.hunks:
                yield self._hunk(hunk, values.extension(file.path), width)

    def _hunk(self, hunk: cards.Hunk, lang: str | None, width: int) -> Lines:
        shown = values.code([line[1:] for line in hunk.lines], lang, self.budget).lines
        signs = "".join(line[0] for line in hunk.lines[: len(shown)])
        lines = mark_changed_words(shown, signs) if self.budget.colours else shown
        if hunk.old_start is None or hunk.new_start is None:
            return Lines(lines, signs=signs)
        old, new = _numbers(hunk.old_start, signs, "+"), _numbers(hunk.new_start, signs, "-")
        return Lines(lines, [f"{a:>{width}} {b:>{width}}" for a, b in zip(old, new, strict=True)], signs)

    @card.register
    def _terminal(self, card: cards.TerminalCard) -> Iterator[Part]:
        yield Heading(
            self._short(card.title) if card.title else self.say("Command"), inline(card.summary(self.say))
        )
        command = values.code(split_lines(card.command), "sh", self.budget)
        command.role = "command"
        yield command
        yield self._text(card.output) if card.output else Note(self.say("no output"))
        if card.note:
            yield Note(self._short(card.note))

    @card.register
    def _table(self, card: cards.TableCard) -> Iterator[Part]:
        yield from self._title(card)
        if card.fields:
            fields = [(inline(key), self._cell(value)) for key, value in card.fields.items()]
            yield Pairs([*fields])
        missing = set(card.missing)
        rows = [
            [None if (r, c) in missing else self._cell(cell) for c, cell in enumerate(row)]
            for r, row in enumerate(card.rows)
            if self.budget.one_more()
        ]
        numeric = [_all_numbers([row[c] for row in card.rows[: len(rows)]]) for c in range(len(card.columns))]
        yield Grid([*map(self._short, card.columns)], numeric, rows) if rows else Note(card.summary(self.say))

    def _cell(self, value: object) -> Node:
        return values.node(None, value, self.budget, self.say, counted=False)

    @card.register
    def _json(self, card: cards.JsonCard) -> Iterator[Part]:
        yield from self._title(card)
        yield Tree(values.node(None, card.value, self.budget, self.say))

    @card.register
    def _todo(self, card: cards.TodoCard) -> Iterator[Part]:
        items = [
            cards.TodoItem(self._short(i.content), i.status) for i in card.items if self.budget.one_more()
        ]
        yield Checklist(items) if items else Note(self.say("no content"))

    @card.register
    def _generic(self, card: cards.GenericCard) -> Iterator[Part]:
        yield from self._title(card)
        if not card.blocks:
            yield Note(self.say("no content"))
        for block in card.blocks:
            yield from self._block(block)

    def _block(self, block: cards.Block) -> Iterator[Part]:
        if isinstance(block, cards.TextBlock):
            yield self._text(block.text)
        elif isinstance(block, cards.MarkdownBlock):
            yield from self._prose(block.text)
        elif isinstance(block, cards.CodeBlock):
            if block.path and not self.budget.spent:
                yield Heading(self._path(block.path))
            yield values.code(split_lines(block.text), block.lang, self.budget)
        elif isinstance(block, cards.LinkBlock):
            yield from self._link(block.url, block.name, block.description, None)
        elif self.budget.one_more():
            yield self._picture(block) if isinstance(block, cards.ImageBlock) else self._notice(block)

    def _picture(self, image: cards.ImageBlock) -> Picture:
        size = f"{image.width}×{image.height}" if image.width and image.height else None
        return Picture(image, self._short(" · ".join(filter(None, [image.name, image.media_type, size]))))

    def _notice(self, notice: cards.NoticeBlock) -> Note:
        text = self.say(notice.text[:1000].replace("{", "{{").replace("}", "}}").replace("|", "¦"))
        return Note(inline(f"{text} ({self._short(notice.detail)})" if notice.detail else text))

    def _title(self, card: cards.Card) -> Iterator[Part]:
        if card.title:
            yield Heading(self._short(card.title))

    def _link(self, url: str, title: str | None, snippet: str | None, date: str | None) -> Iterator[Part]:
        if self.budget.one_more():
            detail = " · ".join(filter(None, [url if title else None, date]))
            yield Link(url, self._short(title or url), self._short(snippet or ""), self._short(detail))

    def _text(self, text: str) -> Lines:
        return Lines(coloured(self.budget.lines(split_lines(text))), role="text")

    def _prose(self, markdown: str) -> Iterator[Part]:
        if lines := self.budget.lines(split_lines(markdown)):
            yield Prose(visible("\n".join(lines)))

    def _short(self, text: str) -> str:
        return inline(self.budget.text(text))

    def _path(self, path: str) -> str:
        short = self._shorten(path)
        return inline((path if short == "." else short)[:4096])


def _aligned(numbers: list[int]) -> list[str]:
    width = len(str(numbers[-1])) if numbers else 0
    return [str(number).rjust(width) for number in numbers]


def _numbers(start: int, signs: str, absent: str) -> Iterator[str]:
    """Give one side's line numbers, blank for the lines that it does not have."""
    for sign in signs:
        yield "" if sign == absent else str(start)
        start += sign != absent


def _all_numbers(cells: list[object]) -> bool:
    known = [cell for cell in cells if cell is not None]
    return bool(known) and all(map(exact.is_number, known))
