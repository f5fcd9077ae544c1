"""The type of a field, by its values and, for an epoch, by its name."""

import re
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import UNSET

from toolview.core import exact_json
from toolview.core.record_keys import words_of
from toolview.fields.amounts import amount_of
from toolview.fields.moments import is_an_epoch, names_a_time, written_moment
from toolview.fields.names import is_a_text_wrapper, name_of
from toolview.fields.random_text import is_random

ValueType = Literal[
    "empty",
    "switch",
    "number",
    "amount",
    "time",
    "link",
    "hash",
    "opaque",
    "text",
    "prose",
    "named",
    "nested",
]
"""A `named` value is an object or a list that goes by a name, as a person does. A `nested` one has none."""

_JUDGED_VALUES = 20
_LONGEST_TEXT = 120
_OF_A_REFERENCE = ("object", "type")
_EPOCH_ZERO = "1970-01-01T00:00:00"
_NO_TIME = ("0001-01-01T00:00:00Z", "0001-01-01T00:00:00.000Z")
_NOTHING = ("", "<p></p>", "<none>", "N/A", "n/a", "undefined", *_NO_TIME)
HASH = re.compile(r"(?:sha\d+:)?(?=\d*[a-f])[0-9a-f]{32,128}")
# A UUID, a name such as "gid://shop/7" or "arn:aws:…", or a long run
# of letters and digits that is no word, such as "MDQ6VXNlcjEwMDE=".
_OPAQUE = re.compile(
    r"\{?[0-9a-fA-F]{8}-[0-9a-fA-F-]{27}\}?|(?:gid|[a-z]rn|ari):\S{10,}"
    r"|(?:[A-Za-z]{1,8}_)?(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z0-9]{16,}={0,2}|(?=.*[a-z])[A-Za-z0-9+]{100,}={0,2}"
)
DIGEST = re.compile(r"(?<=[:@])[0-9a-f]{40,128}\b")
"""A hash inside a name, as in "postgres@sha256:3a8a…"."""
_LINK = re.compile(r"https?://\S+")


def is_empty(value: Any) -> bool:
    if isinstance(value, str):
        return value in _NOTHING
    if isinstance(value, dict) and value and is_a_text_wrapper(value):
        return name_of(value) is None
    return value is None or value is UNSET or (isinstance(value, list | dict) and not value)


def is_opaque(value: Any) -> bool:
    """Say whether a value means nothing to a reader, as a UUID or an object that holds only an id."""
    if isinstance(value, dict) and _is_a_reference(value):
        return True
    name = name_of(value)
    return name is not None and len(name) < 200 and all(map(_is_an_opaque_text, name.split(", ")))


def _is_an_opaque_text(text: str) -> bool:
    return _OPAQUE.fullmatch(text) is not None or is_random(text)


def _is_a_reference(value: dict[Any, Any]) -> bool:
    """Take {"id": 7, "type": "user"}, also as the only member of another object."""
    inner = next(iter(value.values())) if len(value) == 1 else None
    members = inner if isinstance(inner, dict) else value
    return "id" in members and all(
        str(key).lower().endswith(_OF_A_REFERENCE) for key in members if key != "id"
    )


def type_of(key: str, values: Sequence[Any]) -> ValueType:
    """Give the type that the first filled values share."""
    judged = []
    for value in values:
        if not is_empty(value):
            judged.append(value)
        if len(judged) == _JUDGED_VALUES:
            break
    if not judged:
        return "empty"
    # Services write 0 for a time that has not come.
    times = [value for value in judged if value != 0] if names_a_time(key) else []
    if times and all(is_an_epoch(key, value) for value in times):
        return "time"
    if not times and words_of(key)[-1:] == ["at"] and not isinstance(judged[0], bool) and judged[0] == 0:
        return "empty"
    if words_of(key)[-1:] == ["at"] and all(str(value).startswith(_EPOCH_ZERO) for value in judged):
        return "empty"
    types = {_type_of_value(value) for value in judged}
    if len(types) == 1:
        return types.pop()
    if types == {"number", "amount"}:
        return "amount"
    return next((mixed for mixed in _MIXED if mixed in types), "text")


_MIXED: tuple[ValueType, ...] = ("nested", "prose", "named")


def _type_of_value(value: Any) -> ValueType:
    if isinstance(value, bool):
        return "switch"
    if exact_json.is_number(value):
        return "number"
    if isinstance(value, str):
        return _type_of_text(value)
    if is_opaque(value):
        return "opaque"
    if isinstance(value, dict) and is_a_text_wrapper(value):
        return "prose" if _type_of_text(name_of(value) or "") == "prose" else "named"
    return "named" if name_of(value) else "nested"


def _type_of_text(text: str) -> ValueType:
    if _LINK.fullmatch(text):
        return "link"
    if "\n" in text.strip() or (len(text) > _LONGEST_TEXT and not _is_an_opaque_text(text)):
        return "prose"
    if HASH.fullmatch(text):
        return "hash"
    if _is_an_opaque_text(text):
        return "opaque"
    if written_moment(text):
        return "time"
    return "text" if amount_of(text) is None else "amount"
