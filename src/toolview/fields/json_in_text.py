"""A field whose text is itself JSON, as a webhook's payload or a message's content may be."""

from typing import Any

from toolview.core import exact_json

_STARTS = ('{"', '[{"')
_START_OF_A_LIST_OF_WORDS = '["'
_LONGEST = 20_000


def is_json_text(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(_STARTS)


def may_spell_a_value(text: Any) -> bool:
    """Take a list of words too, which unlike an object is as easy to read as any other field."""
    return isinstance(text, str) and text.startswith((*_STARTS, _START_OF_A_LIST_OF_WORDS))


def value_in(text: Any) -> Any:
    """Give the object or the list that a text spells, or None."""
    if not may_spell_a_value(text) or len(text) > _LONGEST:
        return None
    try:
        value, end = exact_json.value_at(text, 0)
    except ValueError:
        return None
    return None if text[end:].strip() else value
