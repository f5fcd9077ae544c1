"""Records as flat fields with paths, such as `commit.message` and `start.dateTime`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.record_keys import has_any_key, normalize_key, words_of
from toolview.fields import key_words, vocabulary
from toolview.fields.amounts import amount_of
from toolview.fields.field import Field
from toolview.fields.mail_headers import are_mail_headers, fields_in_headers
from toolview.fields.moments import epoch_moment, names_a_time
from toolview.fields.names import has_a_unit, is_a_record, is_a_text_wrapper, name_of
from toolview.fields.request import NO_REQUEST, Request
from toolview.fields.series import points_in
from toolview.fields.subjects import subject_column
from toolview.fields.value_types import is_opaque, type_of

_MOST_LEVELS = 5
_MOST_MEMBERS = 100
_FEWEST_IN_A_MAP = 2
_FEWEST_IN_A_GRID = 3


def flatten(columns: Iterable[tuple[str, list[Any]]], request: Request = NO_REQUEST) -> list[Field]:
    columns = _with_one_content(list(columns))
    subject = subject_column(columns, request)
    fields = []
    for name, values in columns:
        for field in _flattened((name,), values, is_a_holder=name == subject):
            field.is_in_the_subject = name == subject and len(field.path) > 1
            fields.append(field)
    return _with_what_headers_say(fields)


def _with_what_headers_say(fields: list[Field]) -> list[Field]:
    headers = next(filter(are_mail_headers, fields), None)
    if headers is None or any(field.key in ("subject", "from") for field in fields):
        return fields
    headers.is_summed_up = True
    return [*fields_in_headers(headers), *fields]


def _with_one_content(columns: list[tuple[str, list[Any]]]) -> list[tuple[str, list[Any]]]:
    """Join the columns that each row's `type` names, as in {"type": "heading", "heading": …}, into one."""
    by_name = dict(columns)
    types = by_name.get("type", [])
    if len(by_name) < len(columns):
        return columns
    if not all(isinstance(kind, str) and kind in by_name and kind != "type" for kind in types):
        return columns
    kinds = set(types)
    cells = sum(value is not UNSET for kind in kinds for value in by_name[kind])
    content = [by_name[kind][row] for row, kind in enumerate(types)]
    if len(kinds) < 2 or "content" in by_name or cells != len(types) or UNSET in content:
        return columns
    return [("content", content), *(column for column in columns if column[0] not in kinds)]


def _flattened(path: tuple[str, ...], values: list[Any], *, is_a_holder: bool = False) -> Iterator[Field]:
    known = [value for value in values if value is not UNSET and value is not None]
    if known and all(_is_a_sample(path[-1], value) for value in known):
        yield Field(path, [_as_a_number(value) for value in _members(values, 1)])
        yield Field((*path, "time"), _members(values, 0))
        return
    if known and all(_is_seconds_and_nanos(path[-1], value) for value in known):
        yield Field(path, _members(values, "seconds"))
        yield Field((*path, "nanos"), _members(values, "nanos"))
        return
    if len(values) > 1 and known and all(map(_is_one_nameless_record, known)):
        values = _members(values, 0)
        known = _members(known, 0)
    keys = _keys_to_open(known) if len(path) < _MOST_LEVELS else None
    if not keys:
        yield Field(path, values)
    elif not (is_a_holder or _is_a_part(path[-1], values)) and all(map(_stays_whole, known)):
        yield Field(path, values)
        yield from (Field((*path, key), _members(values, key), is_a_detail=True) for key in keys)
    else:
        for key in keys:
            yield from _flattened((*path, key), _members(values, key))


def _is_seconds_and_nanos(key: str, value: Any) -> bool:
    """Take a time as Protocol Buffers write it."""
    return isinstance(value, dict) and value.keys() == {"seconds", "nanos"} and names_a_time(key)


def _is_one_nameless_record(value: Any) -> bool:
    """Take the only line of an order. Where each row has one, its fields are as good as the row's own."""
    return isinstance(value, list) and len(value) == 1 and is_a_record(value[0]) and name_of(value) is None


def _keys_to_open(values: list[Any]) -> list[str] | None:
    if not all(map(is_a_record, values)) or any(map(is_a_map_of_records, values[:1])):
        return None
    if len(values) == 1 and points_in(values[0]):
        return None
    keys = dict.fromkeys(key for value in values for key in value)
    return list(keys) if len(keys) <= _MOST_MEMBERS else None


def _is_a_part(key: str, values: list[Any]) -> bool:
    """Take a holder, and one record's object that has a list or a text, which its name alone would hide."""
    if vocabulary.is_a_holder(key):
        return True
    if len(values) > 1 or key_words.names_a_setting(words_of(key)):
        return False
    # With an id or an address, it only mentions another record.
    if has_any_key(values[0], (*vocabulary.ID_WORDS, *vocabulary.WEB_LINK, "self")):
        return False
    lists = (member for member in values[0].values() if isinstance(member, list) and len(member) > 1)
    return any(all(map(is_a_record, items)) for items in lists) or _is_a_text_with_a_title(key, values[0])


def _is_a_text_with_a_title(key: str, value: dict[str, Any]) -> bool:
    """Take `summary: {"title": …, "text": …}`, which stands where a text would."""
    if normalize_key(key) not in ("summary", *vocabulary.BODY) or not has_any_key(value, ["title"]):
        return False
    return any(isinstance(member, str) and type_of("", [member]) == "prose" for member in value.values())


def _stays_whole(value: dict[str, Any]) -> bool:
    return not value or name_of(value) is not None or is_a_text_wrapper(value) or is_opaque(value)


def _members(values: list[Any], key: str | int) -> list[Any]:
    """Give a member of each value. The members of null are null."""
    return [_member(value, key) for value in values]


def _member(value: Any, key: Any) -> Any:
    if isinstance(value, dict):
        return value.get(key, UNSET)
    return value[key] if isinstance(value, list) else value


def _as_a_number(value: Any) -> Any:
    return exact_json.Number(value) if isinstance(value, str) and exact_json.is_number_text(value) else value


def _is_a_sample(key: str, value: Any) -> bool:
    """Say whether a value is a time with a number, such as `[1774692000, "0.21"]`."""
    if not isinstance(value, list) or len(value) != 2:
        return False
    time, number = value
    # Two plain numbers may as well be a range or a size.
    if type(time) is type(number) and normalize_key(key) not in vocabulary.SAMPLE:
        return False
    return epoch_moment(time) is not None and amount_of(number) is not None and epoch_moment(number) is None


def is_a_map_of_records(value: Any) -> bool:
    """Say whether an object is a list in disguise: records of one kind, each under its own id."""
    if not is_a_record(value) or len(value) < _FEWEST_IN_A_MAP:
        return False
    if not all(is_a_record(member) and member for member in value.values()):
        return False
    if all(key in member.values() for key, member in value.items()):
        # Records that each have keys of their own would make a table that is nearly all gaps.
        keys = {key for member in value.values() for key in member}
        shared = keys.intersection(*value.values())
        return len(keys) <= _MOST_MEMBERS and 3 * len(shared) >= min(map(len, value.values())) * 2
    first = next(iter(value.values()))
    if has_a_unit(first):
        return False
    return len(value) > 2 and _are_alike(list(value.values())) and not _is_a_typed_wrapper(first)


def _are_alike(records: list[dict[str, Any]]) -> bool:
    """Take records with the same keys. Some may have a key more, if what they share shows their kind."""
    keys = {key for record in records for key in record}
    shared = keys.intersection(*records)
    if shared == keys:
        return len(shared) > 1
    # Things of any kind have an id and a name.
    telling = [key for key in shared if normalize_key(key) not in (*vocabulary.ID_WORDS, *vocabulary.NAME)]
    shows_their_kind = len(telling) > 1 or has_any_key(telling, vocabulary.STATUS)
    return shows_their_kind and 2 * len(shared) > len(keys)


def is_a_grid(value: Any) -> bool:
    """Say whether a list is several rows of plain cells, all of one length."""
    if not isinstance(value, list) or len(value) < _FEWEST_IN_A_GRID:
        return False
    if not all(isinstance(row, list) and len(row) == len(value[0]) for row in value):
        return False
    has_plain_cells = not any(isinstance(cell, dict | list) for row in value for cell in row)
    return has_plain_cells and 1 < len(value[0]) <= _MOST_MEMBERS


def _is_a_typed_wrapper(value: dict[str, Any]) -> bool:
    return isinstance(value.get("type"), str) and value["type"] in value


def labels_of(fields: Sequence[Field]) -> dict[Field, str]:
    """Name each field by its path, less a holder such as `fields` and less a start that all of them share."""
    starts = {field.path[0] if len(field.path) > 1 else None for field in fields}
    is_shared = len(starts) == 1 and len(fields) > 1
    short = {
        field: ".".join(_without_its_holder(field.path, is_shared or field.is_in_the_subject))
        for field in fields
    }
    # The key "a.b" has the same dotted path as the member `b` of `a`.
    return _told_apart(_told_apart(short, "."), " › ")


def _told_apart(labels: dict[Field, str], separator: str) -> dict[Field, str]:
    uses = Counter(labels.values())
    return {
        field: label if uses[label] == 1 else separator.join(field.path) for field, label in labels.items()
    }


def _without_its_holder(path: tuple[str, ...], is_shared: bool) -> tuple[str, ...]:
    if len(path) > 1 and (is_shared or vocabulary.is_a_holder(path[0])):
        return path[1:]
    return path
