"""What every card's layout needs: the budgets, the reader's language, and the common parts."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from toolview.cards import Card
from toolview.core import exact_json
from toolview.core.phrases import Say
from toolview.core.record_keys import find_key, without_keys
from toolview.core.text import one_line, screen_lines
from toolview.fields.field import Field
from toolview.fields.readable_forms import start_of
from toolview.fields.request import NO_REQUEST, Request
from toolview.render.control_characters import visible, visible_line
from toolview.render.layout import json_nodes, side_facts
from toolview.render.layout.ansi_colours import ansi_spans
from toolview.render.layout.budget import Budget
from toolview.render.layout.highlight_tags import emphasized
from toolview.render.parts import GAP_IN_A_LIST, Fold, Heading, Lines, Link, Node, Note, Pairs, Part, Prose

# A card has a border of its own there.
_OUTER_RULE = re.compile(r"\A[-_─=]{3,}(?:\n+|\Z)|\n\n[-_─=]{3,}\Z")
_LONGEST_PATH = 4096
_OPEN_REMARK = 160
_OPEN_REMARK_LINES = 3
_LONGEST_MESSAGE = 200
_LONGEST_ANSWER = 500
_LABEL_WIDTH = 80
_LINES_OF_FACTS = 2
_NAMED_FIELDS = 6
_FOLDED_TIMES = 20
"""Each row may have as much folded as the card shows, and all rows together this many times as much."""
_FEWEST_FOLDED_LINES = 10


class Canvas:
    """`budget` counts what a card is about, such as its rows. What stands beside that has a budget apart."""

    def __init__(
        self,
        limit: int | None,
        say: Say,
        shorten: Callable[[str], str],
        *,
        colours: bool,
        is_a_query: bool = False,
        request: Request = NO_REQUEST,
    ) -> None:
        """With `is_a_query`, the call chose its columns itself, so they keep their order and all show."""
        self.is_a_query = is_a_query
        self.request = request
        self.budget = Budget(limit, colours=colours)
        self.aside = Budget(limit, colours=colours)
        self.say = say
        self._limit = limit
        self._folds: list[Budget] = []
        self._shorten = shorten

    @property
    def shows_everything(self) -> bool:
        return self._limit is None

    @property
    def has_cut_a_fold(self) -> bool:
        return any(budget.exceeded for budget in self._folds)

    def folded(self, shares: int = 1) -> Budget:
        """Give a budget of its own to what one of `shares` rows has folded, so that it starves no other."""
        lines = self._limit and max(
            self._limit * _FOLDED_TIMES // max(shares, _FOLDED_TIMES), _FEWEST_FOLDED_LINES
        )
        self._folds.append(Budget(lines))
        return self._folds[-1]

    def short(self, text: str) -> str:
        return visible_line(self.budget.text(text))

    def path(self, path: str) -> str:
        short = self._shorten(path)
        return visible_line((path if short == "." else short)[:_LONGEST_PATH])

    def title(self, card: Card) -> Iterator[Part]:
        if card.title:
            yield Heading(self.short(card.title))

    def text(self, text: str, *, is_prose: bool = False) -> Lines:
        return Lines(ansi_spans(self.budget.lines(screen_lines(text))), role="words" if is_prose else "text")

    def prose(self, markdown: str) -> Iterator[Part]:
        if lines := self.budget.paragraphs(screen_lines(markdown)):
            yield Prose(visible("\n".join(lines)))

    def link(self, url: str, title: str | None, snippet: str | None, *details: str | None) -> Iterator[Part]:
        if self.budget.one_more():
            detail = " · ".join(filter(None, [url if title else None, *details]))
            label = emphasized(self.short(title)) if title else self.short(url)
            yield Link(url, label, emphasized(self.budget.text(snippet or "")), self.short(detail))

    def remark(self, text: str | None) -> Iterator[Part]:
        """Show the words beside a card quietly, and fold them if they are long."""
        text = _OUTER_RULE.sub("", text or "")
        lines = self.aside.lines(screen_lines(text))
        if not text or not lines:
            return
        shown = Lines(ansi_spans(lines), role="remark")
        if len(text) <= _OPEN_REMARK and sum(map(bool, lines)) <= _OPEN_REMARK_LINES:
            yield shown
        else:
            yield Fold(
                visible_line(one_line(text.lstrip("#* \n"), _LABEL_WIDTH).removesuffix("…") + "…"), [shown]
            )

    def answer(self, text: str) -> Iterator[Part]:
        """Show the start of an answer over its sources. All of it is among the fields beside them."""
        yield Lines(ansi_spans([self.aside.text(start_of(text, _LONGEST_ANSWER))]), role="words")

    def pairs(self, fields: dict[str, Any]) -> Pairs:
        """Lay out fields that are folded."""
        budget = self.folded()
        pairs: list[tuple[str, Node | Lines]] = [
            (visible_line(budget.text(key)), json_nodes.cell(value, budget, budget, self.say))
            for key, value in fields.items()
            if budget.one_more()
        ]
        if left_out := len(fields) - len(pairs):
            pairs.append(("", Node(None, json_nodes.left_out_words(left_out, self.say), "omitted")))
        return Pairs(pairs)

    def fields(self, fields: dict[str, Any], label: str | None = None) -> Iterator[Part]:
        """Show the fields beside a card: a few on one line, and the rest behind their names or a `label`."""
        if label is None and fields:
            notices = list(side_facts.notices_among(fields))
            yield from (Note(self.short(f"{notice.label}: {notice.words}")) for notice in notices)
            fields = without_keys(fields, *(notice.member for notice in notices))
            line = self.on_one_line(fields) if _are_few_and_plain(fields) else ""
            if 0 < len(line) <= _LABEL_WIDTH:
                yield Note(line)
                return
            facts = side_facts.facts_among(fields, self.request, _LINES_OF_FACTS)
            shown = [fact.member for fact in facts if fact.member]
            message = find_key(fields, ["message"], lambda text: isinstance(text, str) and text.strip())
            if message and message not in shown:
                yield Note(
                    self.short(start_of(fields[message].strip().partition("\n\n")[0], _LONGEST_MESSAGE))
                )
            if facts:
                yield Note(_on_a_line(facts))
            fields = without_keys(fields, *shown)
        if fields:
            yield Fold(visible_line(label or one_line(", ".join(fields), _LABEL_WIDTH)), [self.pairs(fields)])

    def facts_line(self, facts: dict[str, str], lines: int = 1) -> str:
        """Put as many whole facts together as fit on some lines."""
        return _on_a_line(side_facts.fitting([side_facts.Fact(*fact) for fact in facts.items()], lines))

    def on_one_line(self, fields: dict[str, Any]) -> str:
        members = (
            f"{key}: {value if isinstance(value, str) and value else exact_json.dumps(value)}"
            for key, value in fields.items()
        )
        return visible_line(self.aside.text(" · ".join(members)))

    def gap(self) -> Note:
        return Note(self.say(GAP_IN_A_LIST), "gap")


def _on_a_line(facts: list[side_facts.Fact]) -> str:
    """Name an object once, where all of several facts lie in it: "totals › tins: 4 · bags: 9"."""
    parent, dot, _ = facts[0].label.partition(".") if facts else ("", "", "")
    is_shared = len(facts) > 1 and dot and all(fact.label.startswith(parent + dot) for fact in facts)
    start = len(parent + dot) if is_shared else 0
    line = " · ".join(f"{fact.label[start:]}: {fact.words}" for fact in facts)
    return visible_line(f"{parent} › {line}" if is_shared else line)


def _are_few_and_plain(fields: dict[str, Any]) -> bool:
    if any(side_facts.is_a_warning_or_error(key, value) for key, value in fields.items()):
        return False
    if len(fields) > _NAMED_FIELDS or any(isinstance(value, dict | list | None) for value in fields.values()):
        return False
    typed = [Field((key,), [value]) for key, value in fields.items()]
    others = [field for field in typed if field.key != "id"]
    return not any(
        field.type in ("link", "time", "opaque", "hash") or field.names_its_class for field in others
    )


def gap_after(card: Card) -> int | None:
    """Give the number of a list's items that stand before its gap, if it has one."""
    return next((cut.after for cut in card.cuts if cut.after is not None), None)
