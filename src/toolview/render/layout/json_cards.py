"""The choice of a layout for a JSON value or a table: a record, a table, a chart, a list or a tree."""

from collections.abc import Iterator, Mapping
from typing import Any

from toolview.cards import JsonCard, TableCard
from toolview.cards.summaries.json import size_of
from toolview.core.record_keys import without_keys
from toolview.fields.field import Field
from toolview.fields.flattening import is_a_map_of_records
from toolview.fields.names import is_a_record
from toolview.fields.request import Request
from toolview.fields.roles import Fields, is_an_id_with_its_page
from toolview.fields.series import Series, points_in
from toolview.fields.subjects import subject_key
from toolview.render.layout import charts, json_nodes, record_sections, tables
from toolview.render.layout.canvas import Canvas
from toolview.render.layout.name_lists import names_in_lines, numbers_in_lines
from toolview.render.layout.record_facts import (
    MANY_FIELDS,
    MOST_UNTITLED_FACTS,
    SMALL_RECORD,
    own_fields,
    unused_fields,
)
from toolview.render.layout.records import FACTS_BEFORE_LISTS, draw_record, table_of
from toolview.render.parts import Heading, Note, Part, Tree

_MOST_MEMBERS = 200
_FIELDS_IN_A_ROW = 8
_DEEPEST_COLUMN = 2


def json(card: JsonCard, canvas: Canvas) -> Iterator[Part]:
    yield from canvas.title(card)
    value = card.value
    if value == {}:
        yield Note(card.contents(canvas.say))
    elif value == []:
        yield Note(size_of(value, canvas.say))
    elif is_a_map_of_records(value):
        yield from tables.table(table_of(value), canvas)
    elif record_sections.is_a_list_of_words(value):
        yield canvas.text(names_in_lines(value))
    elif numbers := numbers_in_lines(value):
        yield canvas.text(numbers)
    elif isinstance(value, dict) and (points := points_in(value)):
        yield from charts.charts_of_rows([Series(canvas.say("Values"), points)], canvas)
        yield Tree(json_nodes.node(None, value, canvas.budget, canvas.say))
    else:
        yield from _record_or_tree(card, canvas)


def _record_or_tree(card: JsonCard, canvas: Canvas) -> Iterator[Part]:
    subject, kind, around = _unwrapped(card.value) if not card.roles else (card.value, None, {})
    if key := record_sections.key_of_the_leading_record(subject, canvas.request):
        yield from draw_record(subject[key], Fields.of_record(subject[key], None, canvas.request), canvas)
        others = without_keys(subject, key)
        yield from draw_record(others, Fields.of_record(others), canvas)
        yield from canvas.fields(around)
    elif fields := _as_a_record(subject, canvas.request.about(kind), card.roles):
        yield from draw_record(subject, fields, canvas, kind)
        yield from canvas.fields(around)
    elif kind and (fields := _as_a_record(card.value, canvas.request)):
        yield from draw_record(card.value, fields, canvas)
    else:
        yield Tree(json_nodes.node(None, card.value, canvas.budget, canvas.say))


def _unwrapped(value: Any) -> tuple[Any, str | None, dict[str, Any]]:
    """Give the one record inside an answer, its key, and the members around it."""
    kind = None
    around: dict[str, Any] = {}
    while isinstance(value, dict) and (key := subject_key(value)):
        if any(around[name] != value[name] for name in around.keys() & value.keys()):
            break
        around |= without_keys(value, key)
        value, kind = value[key], key
    return value, kind, around


def table_or_record(card: TableCard, canvas: Canvas) -> Iterator[Part]:
    """Draw a list of one record as that record, if it has more than a row has room for."""
    if canvas.is_a_query and (text := _only_text_of_a_query(card)):
        yield Heading(canvas.short(card.columns[0]))
        yield canvas.text(text)
        return
    if len(card.rows) == 1 and not canvas.is_a_query and len(set(card.columns)) == len(card.columns):
        record = dict(zip(card.columns, card.rows[0], strict=True))
        if record_sections.is_a_tree(record):
            yield from canvas.title(card)
            yield Tree(json_nodes.node(None, record, canvas.budget, canvas.say))
            return
        fields = Fields.of_record(record, card.roles, canvas.request)
        own = own_fields(fields)
        if len(own) > _FIELDS_IN_A_ROW or any(map(_is_too_much_for_a_row, own)):
            yield from draw_record(record, fields, canvas, kind=card.title)
            return
    yield from tables.table(card, canvas)


def _is_too_much_for_a_row(field: Field) -> bool:
    """A row would cut a text or a list, and fold the address or the id that the next call needs."""
    if field.type in ("prose", "link", "opaque"):
        return True
    return field.depth > _DEEPEST_COLUMN or record_sections.is_a_table(field)


def _only_text_of_a_query(card: TableCard) -> str | None:
    """Take one cell of several lines, such as a query's plan, of which a table would show only the start."""
    cells = card.rows[0] if len(card.rows) == 1 and not card.title else []
    is_one_text = len(cells) == 1 and isinstance(cells[0], str) and "\n" in cells[0].strip()
    return cells[0] if is_one_text else None


def _as_a_record(value: Any, request: Request, roles: Mapping[str, str] | None = None) -> Fields | None:
    """Give the fields of a value that has a heading, or members that a tree would not draw well."""
    if not is_a_record(value) or len(value) > _MOST_MEMBERS or is_a_map_of_records(value):
        return None
    if record_sections.is_a_tree(value):
        return None
    fields = Fields.of_record(value, roles, request)
    if fields.get("title") or fields.get("identifier") or _has_much_plumbing(fields) or unused_fields(fields):
        return fields
    if is_an_id_with_its_page(fields):
        return fields
    # An object that goes by its name would fold all else that it holds.
    is_flat = not any(field.type == "nested" or field.is_a_detail for field in fields.all)
    if is_flat and json_nodes.lines_in_a_tree(value) > MANY_FIELDS:
        return fields
    own = own_fields(fields)
    needs_drawing = any(field.type == "time" or record_sections.is_a_section(field) for field in own)
    return fields if needs_drawing else None


def _has_much_plumbing(fields: Fields) -> bool:
    """Say whether a tree would spend its first screen on nulls and tokens, or end before its last field."""
    own = own_fields(fields)
    plumbing = [field for field in own if field.is_plumbing]
    if sum(field.depth < 2 for field in own) > MOST_UNTITLED_FACTS:
        return True
    if len(own) > MANY_FIELDS and len(plumbing) > FACTS_BEFORE_LISTS:
        return True
    return len(own) > SMALL_RECORD and any(field.filled and field.type != "link" for field in plumbing)
