"""A card from the data that an agent's own tool logged beside its result's text."""

from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from toolview.cards.base import CardT


def card_from_meta(
    card_type: type[CardT], meta: Any, required: Iterable[str], optional: Iterable[str] = (), **fixed: Any
) -> CardT:
    """Build a card from the named keys of its meta.

    Raises ValueError if a required key is absent, a key is null, or the card does not validate.
    """
    if not isinstance(meta, dict):
        raise ValueError("meta must be an object")
    fields = {key: meta.get(key) for key in required} | {key: meta[key] for key in optional if key in meta}
    refuse_nulls(fields, fields)
    return msgspec.convert(fields | fixed, card_type)


def refuse_nulls(fields: Mapping[str, Any], keys: Iterable[str]) -> None:
    for key in keys:
        if fields.get(key, ...) is None:
            raise ValueError(f"{key} needs a value")
