"""The roles of fields that are named after their tool, as `dag_run_id` is after `get_dag_runs`."""

from typing import Any

from msgspec import structs

from toolview.cards import Card, JsonCard, TableCard
from toolview.core.record_keys import find_key, normalize_key
from toolview.fields import vocabulary
from toolview.fields.names import is_a_record
from toolview.fields.request import things_of
from toolview.fields.value_types import is_opaque, type_of
from toolview.shapes.input.request import ToolRequest

_LONGEST_IDENTIFIER = 48
_LENGTHS_OF_A_STATUS = range(3, 31)


def with_roles_by_tool(card: Card, request: ToolRequest) -> Card:
    if isinstance(card, TableCard) and card.rows:
        record = dict(zip(card.columns, card.rows[0], strict=True))
    elif isinstance(card, JsonCard) and is_a_record(card.value):
        record = card.value
    else:
        return card
    roles = card.roles or _roles_in(
        record, things_of(request.operation), is_a_row=isinstance(card, TableCard)
    )
    return structs.replace(card, roles=roles) if roles else card


def _roles_in(record: dict[str, Any], things: tuple[str, ...], *, is_a_row: bool) -> dict[str, str]:
    roles = {}
    keys = {normalize_key(key) for key in record}
    if not any(key.startswith(things) for key in keys):
        return {}
    titles = [thing + word for thing in things for word in ("title", "displayname", "name")]
    # Each row of `list_shares` goes by its `share`. One record's `range` or `query` only repeats the call.
    title = find_key(record, titles) or (find_key(record, things, _is_a_name) if is_a_row else None)
    if title and keys.isdisjoint(vocabulary.TITLE):
        roles["title"] = title
    identifiers = [thing + word for thing in things for word in ("key", "number", "no", "id")]
    if keys.isdisjoint((*vocabulary.IDENTIFIER, "id")) and (
        identifier := find_key(record, identifiers, _is_readable)
    ):
        roles["identifier"] = identifier
    statuses = [thing + word for thing in things for word in ("status", "state")]
    # Beside an outcome, a job's state only says that it has ended.
    has_a_status = not keys.isdisjoint((*vocabulary.STATUS, *vocabulary.OUTCOME))
    if not has_a_status and (status := find_key(record, statuses, _is_a_status)):
        roles["status"] = status
    # An answer such as {"issue_id": 7, "comments": […]} only says whose list it holds.
    has_a_list = any(isinstance(value, list) for value in record.values())
    return roles if len(record) > len(roles) + (2 if has_a_list else 1) else {}


def _is_a_name(value: Any) -> bool:
    return type_of("", [value]) == "text" and _is_readable(value)


def _is_a_status(value: Any) -> bool:
    """Take words, but not the "CA" of a `license_state`."""
    return isinstance(value, str) and normalize_key(value).isalpha() and len(value) in _LENGTHS_OF_A_STATUS


def _is_readable(value: Any) -> bool:
    is_plain = not isinstance(value, dict | list | bool | None)
    return is_plain and not is_opaque(value) and 0 < len(str(value)) <= _LONGEST_IDENTIFIER
