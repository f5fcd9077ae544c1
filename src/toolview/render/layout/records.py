"""One record: its heading, what is wrong with it, its text, its facts and its lists."""

from collections.abc import Iterator
from typing import Any

from toolview.cards import TableCard
from toolview.cards.summaries.field_words import identifier_in_words, words_in_role
from toolview.fields import vocabulary
from toolview.fields.dullness import is_a_setting
from toolview.fields.field import Field
from toolview.fields.flattening import is_a_grid, labels_of
from toolview.fields.html_text import words_of_an_escaped_text, words_of_html
from toolview.fields.json_in_text import is_json_text
from toolview.fields.problems import problems_in
from toolview.fields.readable_forms import readable_text
from toolview.fields.request import Request
from toolview.fields.roles import Fields
from toolview.fields.series import Series, points_in
from toolview.fields.threads import speaker_of
from toolview.formats import markdown_blocks
from toolview.formats.json_values import are_records
from toolview.render.layout import charts, record_sections, run_output, shared_lines, tables
from toolview.render.layout.budget import Budget
from toolview.render.layout.canvas import Canvas
from toolview.render.layout.cells import Cells
from toolview.render.layout.name_lists import names_in_lines
from toolview.render.layout.record_facts import (
    MANY_FIELDS,
    MOST_FACTS,
    facts_of,
    own_fields,
)
from toolview.render.layout.spare_room import id_and_addresses
from toolview.render.parts import Heading, Note, Pairs, Part, RecordHead

FACTS_BEFORE_LISTS = 4
_MOST_PROBLEMS = 3
_MOST_INNER_RECORDS = 2
_UNREADABLE = ("empty", "opaque", "time", "switch")


def draw_record(
    record: dict[str, Any], fields: Fields, canvas: Canvas, kind: str | None = None, depth: int = 0
) -> Iterator[Part]:
    own = own_fields(fields)
    labels = labels_of(fields.all) | labels_of(own)
    has_a_head = _has_a_head(fields)
    body = fields.get("body") if has_a_head else None
    if has_a_head:
        yield _head(fields, canvas, kind)
    elif kind and kind not in ("data", "body", "result"):
        yield Heading(canvas.short(kind))
    for problem in list(problems_in(record))[:_MOST_PROBLEMS]:
        yield Note(canvas.short(f"{problem.status} · {' › '.join(problem.where)}"), "bad")
    sections = _sections(own, body, canvas.request, has_a_head=has_a_head)
    facts = facts_of(fields, sections, canvas.request, has_a_head=has_a_head)
    if not (facts or sections or body):
        # A card that folded all but its title would hide the answer, whatever that is called.
        unused = [field for field in own if field.role is None]
        facts = [field for field in unused if field.type not in _UNREADABLE or field.key == "id"][:MOST_FACTS]
    # Rows of bare numbers, such as a mesh's corners, say less than the figures beside them.
    has_lists = not all(is_a_grid(field.values[0]) for field in sections)
    are_lists_the_answer = not has_a_head and has_lists and len(facts) > FACTS_BEFORE_LISTS
    if not depth:
        facts += id_and_addresses(fields, [*facts, *sections, *filter(None, [body])], canvas.request)
    # The answer and the facts after it must not push each other out.
    pairs = list(
        _pairs(facts, labels, canvas, canvas.aside if body or are_lists_the_answer else canvas.budget)
    )
    drawn = {*facts, *sections, body}
    if body:
        # A long text would take every line, and leave none for a warning after it.
        problems = list(filter(record_sections.lists_a_few_warnings, sections))
        sections = [field for field in sections if field not in problems]
        yield from _in_shared_lines(problems, labels, canvas, depth, is_the_answer=False)
        yield from _text(readable_text(body.values[0]), canvas)
    if not are_lists_the_answer:
        yield from pairs
    yield from _in_shared_lines(sections, labels, canvas, depth, is_the_answer=not has_a_head)
    if are_lists_the_answer:
        yield from pairs
    spare = {labels[f]: f.values[0] for f in own if f not in drawn or _has_more_than_its_words(f, body)}
    yield from canvas.fields(spare, canvas.say("{n} more field|{n} more fields", n=len(spare)))


def _in_shared_lines(
    sections: list[Field], labels: dict[Field, str], canvas: Canvas, depth: int, *, is_the_answer: bool
) -> Iterator[Part]:
    sizes = list(map(shared_lines.lines_wanted, sections))
    for at, field in enumerate(sections):
        section = _section(labels[field], field.values[0], canvas, depth, is_the_answer=is_the_answer)
        yield from shared_lines.leaving_room(section, sizes[at], sizes[at + 1 :], canvas)


def _sections(own: list[Field], body: Field | None, request: Request, *, has_a_head: bool) -> list[Field]:
    """Choose the long texts and the lists, with an error first."""
    is_large = len(own) > MANY_FIELDS
    sections = [field for field in own if field is not body and record_sections.is_a_section(field)]
    if sections and not has_a_head:
        sections = [field for field in own if field in sections or record_sections.is_a_list_of_pages(field)]
    # In a record that says more, a long JSON string is a setting. In any other, it may be the answer.
    if body or (has_a_head and is_large):
        sections = [field for field in sections if not is_json_text(field.values[0])]

    def is_an_aside(field: Field) -> bool:
        if request.asks_for(field.key) or record_sections.lists_a_few_warnings(field):
            return False
        if has_a_head and (record_sections.is_a_list_of_tags(field) or (field.depth and is_a_setting(field))):
            return True
        # Deep in a large record, a list of words is a list of choices.
        return is_large and field.depth > 0 and record_sections.is_a_list_of_words(field.values[0])

    sections = [field for field in sections if not is_an_aside(field)]

    def place(field: Field) -> tuple[bool, bool, bool]:
        is_a_problem = field.key in vocabulary.PROBLEM or record_sections.lists_a_few_warnings(field)
        return not is_a_problem, field.is_advice, is_a_setting(field)

    return sorted(sections, key=place)


def _has_more_than_its_words(field: Field, body: Field | None) -> bool:
    value = field.values[0]
    if not isinstance(value, str):
        return field is body
    if field is body and words_of_an_escaped_text(value):
        return True
    return (field is body or record_sections.is_a_section(field)) and words_of_html(value) is not None


def _has_a_head(fields: Fields) -> bool:
    if fields.get("title") or fields.get("identifier") or _is_a_message(fields):
        return True
    # A payment or a shipment has no name, and is one thing all the same.
    has_an_id = any(field.key in vocabulary.ID_WORDS and not field.depth for field in own_fields(fields))
    return has_an_id and len(fields.all) > MANY_FIELDS and bool(fields.get("status") or fields.get("when"))


def _is_a_message(fields: Fields) -> bool:
    return bool(fields.get("body") and (speaker_of(fields) or fields.get("when")))


def _head(fields: Fields, canvas: Canvas, kind: str | None) -> RecordHead:
    names = [identifier_in_words(fields), words_in_role(fields, "title")]
    status = fields.get("status")
    byline = [words_in_role(fields, "who"), _when(fields)]
    return RecordHead(
        title=canvas.short(" ".join(dict.fromkeys(filter(None, names))) or kind or ""),
        url=words_in_role(fields, "link"),
        status=Cells(status, canvas.say).node(0, canvas.budget, canvas.folded()) if status else None,
        byline=[canvas.short(words) for words in byline if words],
    )


def _when(fields: Fields) -> str | None:
    """Give a record's time, and name it unless it is the time that the record was made."""
    when = fields.get("when")
    if when is None:
        return None
    words = words_in_role(fields, "when")
    name = next((key for key in reversed(when.path) if key.lower() not in _PLAIN_TIMES), "created")
    return words if name.lower().startswith(("creat", "author")) else f"{name} {words}"


_PLAIN_TIMES = ("date", "time", "datetime", "timestamp", "ts")


def _pairs(fields: list[Field], labels: dict[Field, str], canvas: Canvas, budget: Budget) -> Iterator[Part]:
    pairs = Pairs([])
    for field in fields:
        node = budget.one_more() and Cells(field, canvas.say).node(0, budget, canvas.folded(len(fields)))
        if node:
            pairs.pairs.append((canvas.short(labels[field]), node))
    if pairs.pairs:
        yield pairs


def _text(text: str, canvas: Canvas) -> Iterator[Part]:
    if markdown_blocks.is_markdown(text):
        yield from canvas.prose(text)
    else:
        yield canvas.text(text, is_prose=True)


def _section(name: str, value: Any, canvas: Canvas, depth: int, *, is_the_answer: bool) -> Iterator[Part]:
    is_shown = not canvas.budget.spent
    if isinstance(value, str):
        value = words_of_html(value) or value
        is_markdown = markdown_blocks.is_markdown(value)
        text = canvas.prose(value) if is_markdown else run_output.output(value, canvas)
        parts = [Heading(canvas.short(name)), *text]
    elif record_sections.is_a_list_of_words(value):
        parts = [
            Heading(canvas.short(name), f"{len(list(filter(None, value))):,}"),
            canvas.text(names_in_lines(value, is_alone=False)),
        ]
    elif not are_records(value) and (points := points_in(value)):
        parts = list(charts.chart_with_its_values(Series(name, points), value, canvas))
    elif depth < _MOST_INNER_RECORDS and record_sections.is_one_whole_record(
        value, is_the_answer=is_the_answer
    ):
        inner = draw_record(value[0], Fields.of_record(value[0]), canvas, depth=depth + 1)
        parts = [Heading(canvas.short(name)), *inner]
    else:
        parts = list(tables.table(table_of(value, name), canvas))
    if is_shown:
        yield from parts


def table_of(value: Any, title: str | None = None) -> TableCard:
    if is_a_grid(value):
        return TableCard([str(number) for number, _ in enumerate(value[0], 1)], value, title=title)
    if isinstance(value, list):
        return TableCard.of(value, title=title)
    if all(key in record.values() for key, record in value.items()):
        return TableCard.of(value.values(), title=title)
    column = "key"
    while any(column in record for record in value.values()):
        column += " "
    return TableCard.of(({column: key} | record for key, record in value.items()), title=title)
