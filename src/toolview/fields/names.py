"""What a person would call a value: a user's login, a label's name, a text's words."""

import re
from typing import Any, TypeGuard

from toolview.core import exact_json
from toolview.core.record_keys import find_key, has_any_key, normalize_key, words_of
from toolview.fields import vocabulary

MOST_NAMES = 5
_MOST_LEVELS = 5
_FIELDS_AROUND_A_VALUE = 4
# "stringValue", "VarCharValue"
_TYPED_VALUE = re.compile(r"(?i:string|varchar|int|integer|long|double|number|timestamp)_?[Vv]alue")
_LOCALE = re.compile(r"[a-z]{2}-[A-Z]{2}")


def name_of(value: Any, levels: int = _MOST_LEVELS) -> str | None:
    if isinstance(value, str) or exact_json.is_number(value):
        return str(value).strip() or None
    if not levels or not value:
        return None
    if isinstance(value, list):
        return _name_of_list(value, levels - 1)
    return _name_of_object(value, levels - 1) if is_a_record(value) else None


def is_a_record(value: Any) -> TypeGuard[dict[str, Any]]:
    """Say whether a value's members have names. A program's own dict may have other keys, such as years."""
    return isinstance(value, dict) and all(isinstance(key, str) for key in value)


def has_a_unit(value: Any) -> bool:
    """Take {"amount": 12, "unit": "g"}, which is one value and no record."""
    return isinstance(value, dict) and len(value) == 2 and has_any_key(value, vocabulary.UNIT)


def _name_of_list(items: list[Any], levels: int) -> str | None:
    names = [name_of(item, levels) for item in items[:MOST_NAMES]]
    if len(items) > MOST_NAMES:
        names.append("…")
    separator = "; " if isinstance(items[0], list) else ", "
    return separator.join(filter(None, names)) if all(names) else None


def _name_of_object(value: dict[str, Any], levels: int) -> str | None:
    # In {"login": 2, "search": 5}, the keys are what is counted.
    if len(value) > 1 and all(map(exact_json.is_number, value.values())) and "value" not in value:
        return None
    if not has_any_key(value, vocabulary.TITLE) and (joined := _in_two_parts(value)):
        return joined
    if key := find_key(value, vocabulary.NAME, bool):
        name = name_of(value[key], levels)
        # A tag such as {"key": "env", "value": "prod"} means nothing without its value.
        setting = find_key(value, ["value"], name_of)
        words = name_of(value[setting], levels) if setting else None
        # A choice such as {"value": "active", "label": "Active"} says one thing twice.
        is_its_form = normalize_key(key) in ("displayvalue", "display") or normalize_key(
            words or ""
        ) == normalize_key(name or "")
        if name and words and not is_its_form:
            return f"{name}: {words}"
        return name
    if key := _wrapped_key(value) or _only_telling_key(value):
        return name_of(value[key], levels)
    return None


def _in_two_parts(value: dict[str, Any]) -> str | None:
    """Join a person's first and last name, or an amount and its unit."""
    parts = (
        (vocabulary.AMOUNT, vocabulary.UNIT)
        if len(value) == 2
        else (vocabulary.FIRST_NAME, vocabulary.LAST_NAME)
    )
    keys = [find_key(value, names, _is_a_word) for names in parts]
    return " ".join(str(value[key]) for key in keys if key) if all(keys) else None


def _is_a_word(value: Any) -> bool:
    return exact_json.is_number(value) or (isinstance(value, str) and bool(value.strip()))


def _wrapped_key(value: dict[str, Any]) -> str | None:
    """Find the one value in {"type": "status", "status": …}, {"$oid": …} or {"en-US": …}."""
    kind = value.get("type")
    if isinstance(kind, str) and kind in value:
        return kind
    first = next(iter(value))
    if len(value) == 1 and (
        first.startswith("$") or _LOCALE.fullmatch(first) or _TYPED_VALUE.fullmatch(first)
    ):
        return first
    if is_a_text_wrapper(value):
        return find_key(value, vocabulary.TEXT)
    return None


def _only_telling_key(value: dict[str, Any]) -> str | None:
    """Find the address in {"id": 7, "type": "work", "address": "mei@tea.example"}."""
    if not 1 < len(value) <= _FIELDS_AROUND_A_VALUE or "id" not in value:
        return None
    telling = [key for key, member in value.items() if member is not None and not _only_describes(key)]
    return telling[0] if len(telling) == 1 and isinstance(value[telling[0]], str) else None


def _only_describes(key: str) -> bool:
    return any(
        word in ("type", *vocabulary.ID_WORDS, *vocabulary.PLUMBING_WORDS, *vocabulary.PLUMBING)
        for word in words_of(key)[-1:]
    )


def is_a_text_wrapper(value: dict[str, Any]) -> bool:
    """Say whether an object is a text with a few facts about it, and no record of its own."""
    if not is_a_record(value):
        return False
    is_more = has_any_key(value, (*vocabulary.UNIT, *vocabulary.NAME, *vocabulary.WHEN, "id"))
    return len(value) <= 4 and not is_more and find_key(value, vocabulary.TEXT) is not None
