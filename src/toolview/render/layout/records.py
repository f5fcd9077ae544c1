"""A JSON value: drawn as a record where it is one, and otherwise as a tree."""

from collections.abc import Iterator
from typing import Any

from toolview.cards import JsonCard, TableCard
from toolview.cards.summaries.json import HOLDER_KEYS, headline_of, name_of, subject_key
from toolview.core.record_keys import normalize_key, without_keys
from toolview.formats import markdown_blocks
from toolview.formats.json_values import are_records
from toolview.render.layout import field_ranking, json_nodes, tables
from toolview.render.layout.canvas import Canvas
from toolview.render.parts import Heading, Pairs, Part, Tree

_LONG_TEXT = 200
_MOST_FIELDS = 100
_MOST_COLUMNS = 40
_FEW_NAMES = 5
_OF_A_LABEL = {"name", "login", "color", "description", "default", "siteadmin"}


def json(card: JsonCard, canvas: Canvas) -> Iterator[Part]:
    yield from canvas.title(card)
    value = card.value
    key = subject_key(value) if isinstance(value, dict) else None
    if key and _is_a_record(value[key]):
        yield from _record(value[key], canvas, key)
        yield from canvas.fields(without_keys(value, key))
    elif _is_a_record(value):
        yield from _record(value, canvas)
    else:
        yield Tree(json_nodes.node(None, value, canvas.budget, canvas.say))


def _is_a_record(value: Any) -> bool:
    """Say whether a value has a heading, or members that read better as text or as a table."""
    if not isinstance(value, dict) or len(value) > _MOST_FIELDS:
        return False
    identifier, title, _ = headline_of(value)
    return bool(identifier or title) or any(
        _is_long_text(member) or _is_a_table(member) for member in value.values()
    )


def _record(record: dict[str, Any], canvas: Canvas, kind: str | None = None) -> Iterator[Part]:
    identifier, title, status = heading = headline_of(record)
    if identifier or title or kind:
        number = f"#{identifier}" if identifier and identifier.isdecimal() else identifier
        name = " · ".join(filter(None, [number, title])) or kind or ""
        yield Heading(canvas.short(name), canvas.short(" · ".join(filter(None, [status, kind]))))
    facts, sections, spare = {}, {}, {}
    for name, key, member in _members(record):
        is_in_heading = (
            (identifier or title)
            and field_ranking.rank(key) < field_ranking.OTHER_RANK
            and name_of(member) in heading
        )
        if _is_long_text(member) or _is_a_table(member):
            sections[name] = member
        elif is_in_heading or field_ranking.is_plumbing(key, [member]):
            spare[name] = member
        else:
            facts[name] = member
    shown = [(name, member) for name, member in facts.items() if canvas.budget.one_more()]
    if shown:
        yield Pairs(
            [
                (
                    canvas.short(name),
                    json_nodes.cell(member, canvas.budget, canvas.folded(len(shown)), canvas.say),
                )
                for name, member in shown
            ]
        )
    for name, member in sections.items():
        yield from _section(name, member, canvas)
    yield from canvas.fields(spare, canvas.say("{n} more field|{n} more fields", n=len(spare)))


def _members(record: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    """Give each field's name, key and value. Those inside `fields` and the like count as its own."""
    for key, member in record.items():
        is_holder = (
            normalize_key(key) in HOLDER_KEYS and isinstance(member, dict) and 0 < len(member) <= _MOST_FIELDS
        )
        if is_holder and not any(f"{key}.{inner}" in record for inner in member):
            yield from ((f"{key}.{inner}", inner, value) for inner, value in member.items())
        else:
            yield key, key, member


def _section(name: str, member: Any, canvas: Canvas) -> Iterator[Part]:
    is_shown = not canvas.budget.spent
    if isinstance(member, str):
        text = canvas.prose(member) if markdown_blocks.is_markdown(member) else [canvas.text(member)]
        parts = [Heading(canvas.short(name)), *text]
    else:
        parts = list(tables.table(TableCard.of(member, title=name), canvas))
    if is_shown:
        yield from parts


def _is_long_text(member: Any) -> bool:
    return isinstance(member, str) and (
        "\n" in member.strip() or (len(member) > _LONG_TEXT and " " in member)
    )


def _is_a_table(member: Any) -> bool:
    """Say whether a member is a list of records that are more than names, as an issue's labels are not."""
    if not are_records(member) or len({key for item in member for key in item}) > _MOST_COLUMNS:
        return False
    names = name_of(member)
    return names is None or len(member) > _FEW_NAMES or any(map(_says_more_than_its_name, member))


def _says_more_than_its_name(item: dict[str, Any]) -> bool:
    others = [key for key, value in item.items() if not field_ranking.is_plumbing(key, [value])]
    return not {normalize_key(key) for key in others} <= _OF_A_LABEL
