"""The one record that an answer or a row is about, where other members only stand around it."""

from typing import Any

from toolview.core.record_keys import has_any_key, normalize_key, words_of
from toolview.fields import vocabulary
from toolview.fields.field import Field
from toolview.fields.names import is_a_record, name_of

_FIELDS_OF_A_SUBJECT = 5
_FIELDS_OF_A_FRAME = 2
_PARTS = [[word] for word in vocabulary.PART_OF_ITSELF]
_FIELDS_OF_A_WHOLE_RECORD = 10
_MOST_IN_A_RECEIPT = 3
_MOST_BESIDE_A_RECORD = 2


def subject_key(value: dict[str, Any]) -> str | None:
    """Find the one record in an answer such as `{"success": true, "issue": {…}}`."""
    value = _without_its_metadata(value)
    records = [key for key, member in value.items() if isinstance(member, dict)]
    if len(records) != 1 or any(isinstance(member, list) and member for member in value.values()):
        return None
    if not is_a_record(value) or not is_a_record(value[records[0]]):
        return None
    others = {
        normalize_key(key) for key, member in value.items() if key not in records and member not in ("", [])
    }
    if others <= {*vocabulary.OF_EVERY_ANSWER, "status", "message"}:
        return records[0]
    # A few ids and outcomes only say which record it is, or where it went.
    is_a_receipt = len(others) <= _MOST_IN_A_RECEIPT and not others.isdisjoint(("ok", "success"))
    is_a_receipt = is_a_receipt or all(_says_which_record(key) for key in value if key not in records)
    size = len(value[records[0]])
    if is_a_receipt and size > _MOST_IN_A_RECEIPT:
        return records[0]
    # Beside a whole record, a time or a flag is about the answer.
    is_a_thing = has_any_key(value[records[0]], vocabulary.ID_WORDS) and size >= _FIELDS_OF_A_WHOLE_RECORD
    has_no_name = others.isdisjoint(
        (*vocabulary.TITLE, *vocabulary.BODY, *vocabulary.IDENTIFIER, *vocabulary.ID_WORDS)
    )
    return records[0] if is_a_thing and has_no_name and len(others) <= _MOST_BESIDE_A_RECORD else None


def _without_its_metadata(value: dict[str, Any]) -> dict[str, Any]:
    """Leave out what describes an answer. Some services keep the record's own name there."""
    if not is_a_record(value):
        return value
    records = {key: member for key, member in value.items() if is_a_record(member)}
    about = [key for key in records if normalize_key(key) in vocabulary.ABOUT_AN_ANSWER]
    if len(records) != len(about) + 1 or not about or any(name_of(records[key]) for key in about):
        return value
    return {key: member for key, member in value.items() if key not in about and member is not None}


def _says_which_record(key: str) -> bool:
    return any(word in ("type", "kind", *vocabulary.ID_WORDS) for word in words_of(key)[-1:])


def subject_column(columns: list[tuple[str, list[Any]]]) -> str | None:
    """Find the object that a record only frames, as {"id": 7, "snippet": {"title": …}} does."""
    objects = [(name, values[0]) for name, values in columns if values and is_a_record(values[0])]
    large = [
        (name, first) for name, first in objects if len(first) >= _FIELDS_OF_A_SUBJECT or len(columns) == 1
    ]
    plain = [
        Field((key,), values[:1])
        for key, values in columns
        if values and not isinstance(values[0], dict | list)
    ]
    if not any(field.key.endswith(("name", *vocabulary.TITLE, *vocabulary.BODY)) for field in plain):
        parts = [name for name, first in objects if words_of(name)[-1:] in _PARTS and _is_named(first)]
        if parts and not vocabulary.is_a_holder(parts[0]):
            return parts[0]
    if not large or any(vocabulary.is_a_holder(name) for name, _ in objects):
        return None
    name, first = large[0]
    own = [field for field in plain if not field.is_plumbing and not field.is_an_id and field.type != "time"]
    if not own:
        has_an_id = " " not in (name_of(first.get("id")) or " ")
        is_described = any(field.is_an_id for field in plain) and has_any_key(first, vocabulary.TITLE)
        return name if has_an_id or is_described else None
    is_its_own_thing = any(
        field.key in (*vocabulary.TITLE, *vocabulary.BODY, *vocabulary.STATUS) for field in own
    )
    is_someone = normalize_key(name) in vocabulary.WHO
    is_a_frame = len(own) <= _FIELDS_OF_A_FRAME and not is_its_own_thing and not is_someone
    return name if is_a_frame and has_any_key(first, vocabulary.TITLE) else None


def _is_named(record: dict[str, Any]) -> bool:
    return has_any_key(record, (*vocabulary.TITLE, *vocabulary.FIRST_NAME))
