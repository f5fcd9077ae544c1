"""Which fields of a record need a section of their own: long texts, lists and tables."""

from typing import Any

from toolview.core.record_keys import find_key, has_any_key, normalize_key
from toolview.fields import ranking, vocabulary
from toolview.fields.field import Field
from toolview.fields.flattening import is_a_grid, is_a_map_of_records
from toolview.fields.moments import written_moment
from toolview.fields.names import MOST_NAMES, is_a_record, name_of
from toolview.fields.request import Request
from toolview.fields.roles import Fields
from toolview.fields.series import is_a_series, points_in
from toolview.fields.subjects import FIELDS_OF_A_WHOLE_RECORD, has_a_twin
from toolview.formats.json_values import are_records
from toolview.render.layout.record_facts import MANY_FIELDS, own_fields
from toolview.render.parts import Node

_LONGEST_REMARK_ON_A_NAME = 80
_MOST_COLUMNS = 60
_LONGEST_LINE_OF_NAMES = 100
_WORDS_OF_A_PHRASE = 4
_FIELDS_OF_A_MENTION = 8
_FIELDS_OF_A_NAME = 4
_LEVELS_OF_A_TREE = 2
_OF_A_NAME = ("type", "default", "active", "timezone", "emailaddress", "color", "initials")


def key_of_the_leading_record(value: Any, request: Request) -> str | None:
    """Find the post in {"post": {…}, "comments": […]}, which is more than a name beside its lists."""
    if not is_a_record(value) or not any(map(are_records, value.values())):
        return None
    named = (key for key, member in value.items() if is_a_record(member) and request.asks_for(key))
    if (key := next(named, None)) and len(value[key]) >= FIELDS_OF_A_WHOLE_RECORD:
        return key
    key, first = next(iter(value.items()))
    is_a_whole_record = is_a_record(first) and len(first) > _FIELDS_OF_A_NAME
    has_a_title = is_a_whole_record and has_any_key(first, vocabulary.TITLE)
    if not has_a_title or has_a_twin(key, value):
        return None
    return None if has_any_key(value, (*vocabulary.TITLE, "id", "kind")) else key


def is_a_tree(record: dict[str, Any], levels: int = _LEVELS_OF_A_TREE) -> bool:
    """Say whether a record holds others of its own form, as a syntax tree does, and has no words to go by."""
    if has_any_key(record, (*vocabulary.TITLE, *vocabulary.BODY)):
        return False
    members = (each[0] if isinstance(each, list) and each else each for each in record.values())
    alike = (member for member in members if isinstance(member, dict) and member.keys() == record.keys())
    return any(levels == 1 or is_a_tree(member, levels - 1) for member in alike)


def is_one_whole_record(value: Any, *, is_the_answer: bool) -> bool:
    """Say whether a list has one record with more than a row has room for, such as a suite with its cases.

    Many plain fields count only in a list that `is_the_answer`. An issue's only assignee stays a row.
    """
    if not isinstance(value, list) or len(value) != 1:
        return False
    own = own_fields(Fields.of_record(value[0]))
    has_a_text = any(field.role == "body" and field.type == "prose" for field in own)
    if is_the_answer and sum(not field.is_plumbing and not field.depth for field in own) > MANY_FIELDS:
        return True
    return has_a_text or any(is_a_table(field) and not points_in(field.values[0]) for field in own)


def is_a_section(field: Field) -> bool:
    value = field.values[0]
    if isinstance(value, str):
        return (
            field.type == "prose"
            and (" " in value or "\n" in value)
            and field.role != "title"
            and not field.is_plumbing
        )
    if is_a_list_of_words(value):
        is_long = len(value) > MOST_NAMES or sum(map(len, value)) > _LONGEST_LINE_OF_NAMES
        is_an_axis = field.depth and written_moment(value[0])
        needs_lines = is_long or _are_phrases(value)
        return needs_lines and not (field.is_plumbing or field.is_an_id or is_an_axis)
    if is_a_grid(value) and not field.depth:
        return True
    return is_a_table(field) or is_a_series(value)


def _are_phrases(items: list[str]) -> bool:
    """Take commands or sentences, which would read as one with only a comma between them."""
    return len(items) > 1 and all(len(item.split()) >= _WORDS_OF_A_PHRASE for item in items)


def lists_a_few_warnings(field: Field) -> bool:
    """Take a few errors or warnings. A long list of them is a report's own content, and keeps its place."""
    value = field.values[0]
    return field.key in vocabulary.WARNINGS_OR_ERRORS and isinstance(value, list) and len(value) <= MOST_NAMES


def is_a_list_of_tags(field: Field) -> bool:
    """Say whether a list only labels its record, so that a line of its first names is enough."""
    return field.words[-1] in vocabulary.TAGS and is_a_list_of_words(field.values[0])


def is_a_list_of_words(value: Any) -> bool:
    """Say whether a list's items can stand bare, one a line, and still be told from numbers."""
    if not isinstance(value, list) or not value:
        return False
    # A text that was split into lines ends with an empty one.
    return all(
        isinstance(item, str) and item.isprintable() and not Node(None, item.strip(), "string").needs_quotes
        for item in (value[:-1] if value[-1] == "" and len(value) > 1 else value)
    )


def is_a_table(field: Field) -> bool:
    """Say whether a field is a list of records that are more than names, as an issue's labels are not."""
    value = field.values[0]
    if field.role or (field.is_plumbing and field.type != "opaque") or _is_markup(value):
        return False
    if is_a_map_of_records(value):
        return True
    if not are_records(value) or not all(map(is_a_record, value)):
        return False
    if len({key for item in value for key in item}) > _MOST_COLUMNS:
        return False
    if all(normalize_key(key) in vocabulary.PLUMBING for item in value for key in item):
        return False
    if name_of(value) is None or len(value) > MOST_NAMES or _are_of_several_types(value):
        return True
    return any(map(_says_more_than_its_name, value))


def is_a_list_of_pages(field: Field) -> bool:
    """Take records with a title and a web page. On one line of names, they would lose their links."""
    value = field.values[0]
    if field.depth or not are_records(value) or not is_a_record(value[0]):
        return False
    first = Fields.of_record(value[0])
    return bool(first.get("title") and first.get("link"))


def _are_of_several_types(items: list[dict[str, Any]]) -> bool:
    """Take a table's columns, whose types are as much the answer as their names."""
    key = find_key(items[0], ["type"])
    is_only_typed = key is not None and not has_any_key(items[0], ["id"])
    return is_only_typed and len({name_of(item.get(key or "")) for item in items}) > 1


def _is_markup(value: Any) -> bool:
    """Say whether a list is rich text: nodes with a type, which only hold more nodes."""
    return are_records(value) and all(
        "type" in node and name_of(node) is None and any(map(_has_typed_nodes, node.values()))
        for node in value
    )


def _has_typed_nodes(value: Any) -> bool:
    return are_records(value) and all("type" in node and "id" not in node for node in value)


def _says_more_than_its_name(item: dict[str, Any]) -> bool:
    # The rest of an account, such as when it was made, says nothing about the record that names it.
    fields = Fields.of_record(item)
    if any(field.type == "prose" and not field.depth and not field.is_plumbing for field in fields.all):
        return True
    if (body := fields.get("body")) and len(str(body.values[0])) > _LONGEST_REMARK_ON_A_NAME:
        return True
    if has_any_key(item, vocabulary.ACCOUNT) and len(item) > _FIELDS_OF_A_MENTION:
        return False
    facts = ranking.telling_facts(fields, with_false=False)
    others = [field for field in facts if not field.key.endswith((*_OF_A_NAME, *vocabulary.NAME))]
    return bool(others) or (fields.get("status") is not None and "username" not in item)
