"""An open row: its arguments, its card, and what is missing from it."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from toolview.cards import Card, CardBlock, Cut, GenericCard, TableCard, TextBlock
from toolview.cards.base import Unit
from toolview.cards.generic import cards_in
from toolview.cards.row import Row
from toolview.cards.summaries.arguments import whole_on_row
from toolview.core.model import Hints
from toolview.core.phrases import Say
from toolview.core.record_keys import without_keys
from toolview.core.text import one_line, split_lines
from toolview.fields.json_in_text import is_json_text
from toolview.fields.operations import operation_of
from toolview.fields.request import NO_REQUEST, Request
from toolview.render.control_characters import visible_line
from toolview.render.cut_notes import describe_cut
from toolview.render.layout import json_nodes
from toolview.render.layout.blocks import card_parts
from toolview.render.layout.budget import Budget
from toolview.render.layout.canvas import Canvas
from toolview.render.parts import Fold, Lines, Note, Part

_SELECTED = re.compile(r"\s*select\s(.{1,2000}?)\sfrom\s", re.IGNORECASE | re.DOTALL)
_ADDED_COLUMNS = 5
_LONGEST_RECEIPT = 500
_LONG_ARGUMENT = 500
_MANY_LINES = 5
_LABEL_WIDTH = 80
_SUMMARY_ROOM = 48
"""What a row in a browser can be relied on to show of its arguments."""


class Body(Struct):
    """`cuts` go below the parts, where no fold hides them.

    `has_more` says that the display cut anything. `has_undrawn_lines` says that it cut the card's own
    lines or rows, and not only what is folded or an argument.
    """

    arguments: list[Part]
    parts: list[Part]
    cuts: list[Note]
    has_more: bool
    has_undrawn_lines: bool = False


def lay_out_row(
    row: Row, limit: int | None, say: Say, *, colours: bool = True, summary_room: int = _SUMMARY_ROOM
) -> Body:
    """Lay out what stands under a row, which has room for `summary_room` characters of its arguments."""
    body = Body([], [], [], False)
    if row.card is not None:
        body = lay_out_card(
            row.card,
            limit,
            say,
            row.call.relative,
            colours=colours,
            is_a_query=_chose_its_columns(row),
            request=Request.of(operation_of(row.call), row.call.args),
        )
    if row.call.result and (name := row.call.result.restored_from):
        body.cuts.append(
            Note(say("The model was not given all of this. It is from the file {name}.", name=name), "cut")
        )
    if row.call.hints:
        body.cuts.append(Note(_hints_in_words(row.call.hints, say), "quiet"))
    if row.card_shows_arguments:
        return body
    budget = Budget(limit, colours=colours)
    if row.call.args:
        arguments = row.call.args if limit is None else _not_on_the_row(row, summary_room)
        nested = _nested(arguments) if limit is not None and _has_an_answer_of_its_own(row) else {}
        if plain := without_keys(arguments, *nested):
            in_order = plain if limit is None else _long_ones_last(plain)
            body.arguments.append(json_nodes.argument_pairs(in_order, budget, say))
        if nested:
            label = visible_line(one_line(", ".join(nested), _LABEL_WIDTH))
            body.arguments.append(Fold(label, [json_nodes.argument_pairs(nested, Budget(limit), say)]))
    elif row.summary:
        body.arguments.append(json_nodes.code(split_lines(row.call.arguments), None, budget))
    if budget.exceeded:
        body.arguments.append(_display_cut(budget, "lines", say))
        body.has_more = True
    return body


def _chose_its_columns(row: Row) -> bool:
    """Say whether a call is a query. Some services take one, and answer with whole records all the same."""
    queries = (value for key, value in row.call.args.items() if json_nodes.is_sql(key, value))
    if (query := next(queries, None)) is None:
        return False
    tables = [card for card in cards_in(row.card) if isinstance(card, TableCard)]
    if any(_has_an_object_of_the_service(table, query) for table in tables):
        return False
    selected = _SELECTED.match(query)
    if selected is None or "*" in selected[1]:
        return True
    widths = [len(table.columns) for table in tables]
    return max(widths, default=0) <= selected[1].count(",") + 1 + _ADDED_COLUMNS


def _has_an_object_of_the_service(table: TableCard, query: str) -> bool:
    """Take rows such as {"id": 7, "fields": {…}}, where the query names no `fields`."""
    first = dict(zip(table.columns, table.rows[0], strict=True)) if table.rows else {}
    objects = [name for name in ("fields", "attributes") if isinstance(first.get(name), dict)]
    return "*" not in query and any(name not in query.lower() for name in objects)


def _long_ones_last(arguments: dict[str, Any]) -> dict[str, Any]:
    """Only the first lines of the arguments show, and a short one must not hide behind a script."""

    def is_long(value: Any) -> bool:
        return isinstance(value, str) and (len(value) > _LONG_ARGUMENT or value.count("\n") >= _MANY_LINES)

    return dict(sorted(arguments.items(), key=lambda argument: is_long(argument[1])))


def _nested(arguments: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in arguments.items() if _is_nested(value)}


def _is_nested(value: Any) -> bool:
    return bool(value) if isinstance(value, dict | list) else is_json_text(value)


def _has_an_answer_of_its_own(row: Row) -> bool:
    """Say whether a result is more than a receipt, after which the arguments would be the news."""
    is_more = bool(cards_in(row.card)) or len(row.call.text or "") > _LONGEST_RECEIPT
    return row.call.state == "ok" and not row.looks_failed and is_more


def _not_on_the_row(row: Row, room: int) -> dict[str, Any]:
    """Give the arguments that the row does not show whole. Those of a failed call may be its cause."""
    call, summary = row.call, row.summary or ""
    if call.state != "ok" or row.looks_failed:
        return call.args
    parts = summary.split(" · ") if len(summary) <= room else summary[:room].split(" · ")[:-1]
    given = {key: value for key, value in call.args.items() if value != {}}
    return {key: value for key, value in given.items() if whole_on_row(call, key, value) not in parts}


def _hints_in_words(hints: Hints, say: Say) -> str:
    claims = [hints.title, hints.read_only and say("read-only"), hints.destructive and say("destructive")]
    return visible_line(
        say("The server says of this tool: {claims}", claims=" · ".join(map(str, filter(None, claims))))
    )


def lay_out_card(
    card: Card,
    limit: int | None,
    say: Say,
    shorten: Callable[[str], str] = str,
    *,
    colours: bool = True,
    is_a_query: bool = False,
    request: Request = NO_REQUEST,
) -> Body:
    canvas = Canvas(limit, say, shorten, colours=colours, is_a_query=is_a_query, request=request)
    parts = [part for part in card_parts(card, canvas) if not isinstance(part, Lines) or part.lines]
    is_cut = canvas.budget.exceeded or canvas.aside.exceeded
    cuts = []
    if is_cut:
        cuts.append(_display_cut(canvas.budget, _unit_of(card), say))
    elif canvas.has_cut_a_fold:
        cuts.append(Note(describe_cut(Cut("display"), say), "cut", is_about_folds=True))
    for cut in card.cuts:
        words = describe_cut(cut, say, is_all_shown=not is_cut, is_brief=not canvas.shows_everything)
        cuts.append(Note(words, "cut"))
    return Body([], parts, cuts, has_more=is_cut or canvas.has_cut_a_fold, has_undrawn_lines=is_cut)


def _unit_of(card: Card) -> Unit:
    has_only_tables = {inner.tag for inner in cards_in(card)} == {"table"}
    return "rows" if has_only_tables and _has_no_loud_words(card) else "lines"


def _has_no_loud_words(card: Card) -> bool:
    blocks = card.blocks if isinstance(card, GenericCard) else []
    return all(
        isinstance(block, CardBlock) or (isinstance(block, TextBlock) and block.quiet) for block in blocks
    )


def _display_cut(budget: Budget, unit: Unit, say: Say) -> Note:
    is_counted = budget.shown < budget.total
    cut = (
        Cut("display", budget.shown, budget.total + budget.in_folds, unit=unit)
        if is_counted
        else Cut("display")
    )
    return Note(describe_cut(cut, say), "cut", counts_drawn_rows=cut.unit == "rows")
