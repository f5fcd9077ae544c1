"""How likely one field is to be what a reader looks for."""

import re

from toolview.core.record_keys import words_of
from toolview.fields import key_words, vocabulary
from toolview.fields.field import Field
from toolview.fields.json_in_text import is_json_text
from toolview.fields.names import name_of
from toolview.fields.random_text import has_a_random_part

# "checkout.5feceb66ffc86f38"
MADE_BY_A_PROGRAM = re.compile(r"(?=[0-9]{0,11}[a-f])[0-9a-f]{12}")
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}|(?=.*\d)(?=.*[a-fA-F])[0-9a-fA-F]{6}")
_DIGITS_OF_AN_EPOCH = 10
_DIGITS_OF_NO_FIGURE = 23
"""Longer than any tracking number, card number or amount in a currency's smallest unit."""
# "org.apache.hive.ParquetSerDe"
_JAVA_CLASS = re.compile(r"(?:[a-z]\w*\.){3,}[A-Z]\w+")
_OF_A_KIND = ("resourcesubtype", *vocabulary.KIND_OF_RECORD)


def dullness(field: Field) -> int:
    """Give 0 for what is most likely the answer, and up to 3 for what is shown only if there is room."""
    if field.is_a_home_page:
        return 1
    if is_asked_for(field) or _says_what_it_does_or_made(field):
        return 0
    if field.is_a_detail or _is_zero(field) or (field.is_nearly_constant and not field.is_constant):
        return 3
    if is_for_a_program(field) or _only_numbers_the_rows(field) or _is_advice_in_a_column(field):
        return 3
    if field.type == "time" and any(word in vocabulary.DEADLINE_WORDS for word in field.words):
        return field.depth
    if is_a_setting(field):
        return 2 if field.type == "text" and not field.depth else 3
    is_named_for_people = key_words.is_for_people(field.words)
    if field.type == "switch" and not field.depth and (is_named_for_people or len(field.values) > 1):
        return 1
    if field.type in ("switch", "time", "prose") or field.key in _OF_A_KIND:
        return 2
    if 4 * len(field.filled) < len(field.values):
        return 2
    # A price or a city is worth as much one level down as another field is at the top.
    distance = field.depth - 1 if is_named_for_people else field.depth
    return min(max(distance, is_sparse(field)), 2)


def _says_what_it_does_or_made(field: Field) -> bool:
    """Take a saved query's `sql`, and the files in a job's `output`."""
    if field.type == "named":
        return field.key == "output" and not field.depth
    return field.key in vocabulary.DEFINITION and field.type == "text"


def is_for_people(field: Field) -> bool:
    tells_kinds_apart = (
        field.words[-1] in ("type", "kind") and len(field.values) > 1 and not field.is_constant
    )
    return tells_kinds_apart or key_words.is_for_people(field.words)


def is_a_setting(field: Field) -> bool:
    """Take `sort_order`, and anything inside `settings`."""
    if field.path[-1].startswith("$"):
        return not key_words.is_for_people(field.words)
    if any(key_words.names_a_setting(words_of(key)[-1:]) for key in field.path[:-1]):
        return not key_words.is_for_people(field.words) or field.type != "text"
    return key_words.names_a_setting(field.words)


def only_dates_a_change(field: Field) -> bool:
    return field.type == "time" and any(word in vocabulary.CHANGE_WORDS for word in field.words)


def _is_advice_in_a_column(field: Field) -> bool:
    return len(field.values) > 1 and field.is_advice


def _is_zero(field: Field) -> bool:
    return len(field.filled) == 1 and str(field.filled[0]) in ("0", "0.0", "0.00")


def is_sparse(field: Field | None) -> bool:
    return field is not None and 2 * len(field.filled) < len(field.values)


def is_asked_for(field: Field) -> bool:
    is_readable = field.type not in ("hash", "nested", "prose") and not field.is_an_id
    return field.is_named_by_the_call and is_readable and not field.is_plumbing


def is_for_a_program(field: Field) -> bool:
    if field.is_an_account_on_a_ledger:
        return False
    if field.is_an_unreadable_id or field.type in ("hash", "opaque", "nested", "link"):
        return True
    # A place in a text, such as `match_start`
    if field.type == "number" and field.words[-1] in vocabulary.TEXT_PLACE_WORDS:
        return True
    # A label such as "com.example.version", or a browser's name for itself
    if field.path[-1].count(".") > 1 or field.key.endswith("useragent"):
        return True
    if _is_a_reference_number(field) or _is_a_colour(field):
        return True
    if field.type == "prose":
        return is_json_text(field.filled[0])
    if field.type not in ("text", "named"):
        return False
    first = name_of(field.filled[0]) or ""
    if field.depth > 1 and _JAVA_CLASS.fullmatch(first):
        return True
    return bool(MADE_BY_A_PROGRAM.search(first)) or has_a_random_part(first)


def _is_a_reference_number(field: Field) -> bool:
    """Take `parentKey: 201393428` and `vendorRef.value: 46`, and a version that is the time of a change."""
    digits = name_of(field.filled[0]) if field.filled else None
    if not digits or not digits.isdecimal():
        return False
    if len(digits) >= _DIGITS_OF_NO_FIGURE and field.type != "time":
        return True
    if field.words[-1] == "version":
        return len(digits) >= _DIGITS_OF_AN_EPOCH
    names = map(words_of, field.path[-2:])
    return any(len(words) > 1 and words[-1] in vocabulary.REFERENCE_WORDS for words in names)


def _is_a_colour(field: Field) -> bool:
    return field.type == "text" and all(_COLOUR.fullmatch(str(value)) for value in field.filled[:20])


def _only_numbers_the_rows(field: Field) -> bool:
    is_a_place = field.path[-1] in ("#", "") or field.key in vocabulary.PLACE
    if not is_a_place or field.type != "number":
        return False
    # A `result` may as well be the answer.
    return field.key not in ("result", "item") or [str(value) for value in field.values[:2]] == ["1", "2"]
