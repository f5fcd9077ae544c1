"""The one record that an answer or a row is about, where other members only stand around it."""

from typing import Any

from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, key_list, normalize_key, words_of
from toolview.fields import vocabulary
from toolview.fields.field import Field
from toolview.fields.names import is_a_record, name_of
from toolview.fields.request import Request

_FIELDS_OF_A_SUBJECT = 5
_OF_A_RECORD = (*vocabulary.TITLE, *vocabulary.BODY, *vocabulary.IDENTIFIER, *vocabulary.ID_WORDS)
_AROUND_DATA = {*vocabulary.OF_EVERY_ANSWER, *key_list("status message msg code timestamp traceid")}
FIELDS_OF_A_WHOLE_RECORD = 10
_MOST_IN_A_RECEIPT = 3
_MOST_BESIDE_A_RECORD = 2
_MOST_AROUND_THE_BULK = 4
_FIELDS_OF_THE_BULK = 8
_LEVELS_TO_A_RECORD = 1
# Beside a record, these say only where it is stored. Any other member may be the answer.
_BOOKKEEPING = key_list("key index version revision etag")


def subject_key(value: dict[str, Any]) -> str | None:
    """Find the one record in an answer such as `{"success": true, "issue": {…}}`."""
    # Where a request failed or was sent on, its status and headers are as much the answer as its body.
    if is_a_record(value) and key_of_a_bad_http_status(value):
        return None
    value = _without_its_metadata(value)
    return _key_inside_an_envelope(value) or key_of_the_bulk(value) or _key_beside_its_request(value)


def _key_beside_its_request(answer: dict[str, Any], levels: int = _LEVELS_TO_A_RECORD) -> str | None:
    """Find the record in {"date": …, "problem": {…}}, where the rest only says which one was asked for."""
    if not is_a_record(answer) or not 1 < len(answer) <= _MOST_BESIDE_A_RECORD + 1:
        return None
    keys = [key for key, member in answer.items() if not isinstance(member, str)]
    if len(keys) != 1 or not is_a_record(inner := answer[keys[0]]):
        return None
    (key,) = keys
    if not all(_is_said_again(name, answer[name], inner) for name in answer if name != key):
        return None
    is_whole = len(inner) >= _FIELDS_OF_THE_BULK and has_any_key(inner, vocabulary.TITLE)
    return key if is_whole or (levels and _key_beside_its_request(inner, levels - 1)) else None


def _is_said_again(key: str, words: str, inner: dict[str, Any]) -> bool:
    return inner.get(key) == words or normalize_key(key) in ("date", "link", "url")


def key_of_a_bad_http_status(answer: dict[str, Any]) -> str | None:
    """Find a status from 300 to 599. A plain `status` is known to be one only beside headers."""
    names = ("statuscode", "status") if has_any_key(answer, ("headers",)) else ("statuscode",)
    return find_key(answer, names, lambda code: exact_json.as_count(code) in range(300, 600))


def key_of_the_bulk(record: dict[str, Any]) -> str | None:
    """Find a named record in the entry of a store, as in {"key": "/routes/2", "value": {…}}."""
    if not is_a_record(record) or len(record) > _MOST_AROUND_THE_BULK + 1:
        return None
    others = [key for key, member in record.items() if not isinstance(member, dict)]
    if not all(normalize_key(key).endswith(_BOOKKEEPING) for key in others):
        return None
    containers = [key for key, member in record.items() if isinstance(member, dict | list) and member]
    if len(containers) != 1 or not is_a_record(inner := record[containers[0]]):
        return None
    is_whole = len(inner) >= _FIELDS_OF_THE_BULK and has_any_key(inner, vocabulary.TITLE)
    return containers[0] if is_whole else None


def _key_inside_an_envelope(value: dict[str, Any]) -> str | None:
    records = [key for key, member in value.items() if isinstance(member, dict)]
    lists = [key for key, member in value.items() if isinstance(member, list)]
    if len(records) != 1 or not all(value[key] == [] and _is_no_answer(key, value) for key in lists):
        return None
    if not is_a_record(value) or not is_a_record(value[records[0]]):
        return None
    others = {
        normalize_key(key) for key, member in value.items() if key not in records and member not in ("", [])
    }
    if others <= {*vocabulary.OF_EVERY_ANSWER, "status", "message"}:
        return records[0]
    if normalize_key(records[0]) in ("data", "result") and others <= _AROUND_DATA:
        return records[0]
    # A few ids and outcomes only say which record it is, or where it went.
    is_a_receipt = len(others) <= _MOST_IN_A_RECEIPT and not others.isdisjoint(("ok", "success"))
    is_a_receipt = is_a_receipt or all(_says_which_record(key) for key in value if key not in records)
    if _has_another_id(value, records[0]):
        return None
    size = len(value[records[0]])
    if is_a_receipt and size > _MOST_IN_A_RECEIPT:
        return records[0]
    # Beside a whole record, a time or a flag is about the answer.
    is_a_thing = has_any_key(value[records[0]], vocabulary.ID_WORDS) and size >= FIELDS_OF_A_WHOLE_RECORD
    has_no_name = others.isdisjoint(_OF_A_RECORD)
    return records[0] if is_a_thing and has_no_name and len(others) <= _MOST_BESIDE_A_RECORD else None


def _has_another_id(outer: dict[str, Any], key: str) -> bool:
    """Take {"id": 9, "account": {"id": 3, …}}. Beside a `result` or `data`, an id is the message's."""
    inner = outer[key]
    if vocabulary.is_a_holder(key) or normalize_key(key) in ("result", "response", "payload", "object"):
        return False
    return "id" in outer and "id" in inner and str(outer["id"]) != str(inner["id"])


def _is_no_answer(key: Any, answer: dict[str, Any]) -> bool:
    """Take the lists that services send empty beside a record. Any other empty list may be the answer."""
    if key == "messages":
        # Beside `errors`, these are the service's remarks and not a channel's messages.
        return "errors" in answer
    return any(word in ("ids", "errors", "warnings") for word in words_of(str(key))[-1:])


def _without_its_metadata(value: dict[str, Any]) -> dict[str, Any]:
    """Leave out what describes an answer. Some services keep the record's own name there."""
    if not is_a_record(value):
        return value
    records = {key: member for key, member in value.items() if is_a_record(member)}
    names = vocabulary.ABOUT_AN_ANSWER
    if has_any_key(records, ("body", "data")) and not is_a_failed_exchange(records.get("response")):
        names += vocabulary.ABOUT_AN_EXCHANGE
    about = [key for key in records if normalize_key(key) in names]
    if len(records) != len(about) + 1 or not about or any(name_of(records[key]) for key in about):
        return value
    return {key: member for key, member in value.items() if key not in about and member is not None}


def is_a_failed_exchange(response: Any) -> bool:
    if not is_a_record(response):
        return False
    key = find_key(response, ("status", "statuscode"), exact_json.as_count)
    return key is not None and not str(response[key]).startswith("2")


def _says_which_record(key: str) -> bool:
    return any(word in ("type", "kind", *vocabulary.ID_WORDS) for word in words_of(key)[-1:])


def subject_column(columns: list[tuple[str, list[Any]]], request: Request) -> str | None:
    """Find the object that a record only frames, as {"id": 7, "snippet": {"title": …}} does."""
    first_row = {name: values[0] for name, values in columns if values}
    objects = {name: value for name, value in first_row.items() if is_a_record(value)}
    if not objects:
        return None
    plain = [
        Field((name,), [value]) for name, value in first_row.items() if not isinstance(value, dict | list)
    ]
    if part := _part_with_its_name(objects, plain, request):
        return part
    if any(map(vocabulary.is_a_holder, objects)):
        return None
    if bulk := key_of_the_bulk(first_row):
        return bulk
    large = (
        name for name, value in objects.items() if len(value) >= _FIELDS_OF_A_SUBJECT or len(columns) == 1
    )
    name = next(large, None)
    if name is None or has_a_twin(name, objects):
        return None
    return name if _is_only_framed(objects[name], plain) else None


def has_a_twin(key: str, record: dict[str, Any]) -> bool:
    """Say whether another member has the same fields, as `before` and `after` do. Then neither leads."""
    others = (member for name, member in record.items() if name != key and isinstance(member, dict))
    return any(other.keys() == record[key].keys() for other in others)


def _part_with_its_name(
    objects: dict[str, dict[str, Any]], plain: list[Field], request: Request
) -> str | None:
    """Find `item_data`, `profile` or what the tool is named after, in a record with no name and no text."""
    if any(field.key.endswith(("name", *vocabulary.TITLE, *vocabulary.BODY)) for field in plain):
        return None
    has_an_id = any(field.key == "id" for field in plain)
    for name, value in objects.items():
        is_a_part = normalize_key(name) in vocabulary.PART_OF_ITSELF or name.endswith("_data")
        is_a_part = is_a_part or (request.asks_for(normalize_key(name)) and not has_an_id)
        if is_a_part and has_any_key(value, (*vocabulary.TITLE, *vocabulary.FIRST_NAME)):
            return None if vocabulary.is_a_holder(name) else name
    return None


def _is_only_framed(inner: dict[str, Any], plain: list[Field]) -> bool:
    """Say whether only ids, times and plumbing stand around an object, and it is no other record."""
    if not all(field.is_plumbing or field.is_an_id or field.type == "time" for field in plain):
        return False
    inner_id = name_of(inner.get("id"))
    if any(field.key == "id" for field in plain):
        return inner_id is None and has_any_key(inner, vocabulary.TITLE)
    return inner_id is not None and " " not in inner_id
