"""MCP's `structuredContent` beside a result's text. What is there as text too is shown once."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import UNSET, structs

from toolview.cards import Card, CardBlock, GenericCard, JsonCard, TextBlock
from toolview.core import exact_json
from toolview.core.model import Call, Text
from toolview.shapes import assembly
from toolview.shapes.input.sample import Sample

_WRAPPER_KEYS = ("result", "content")
_LONGEST_TITLE = 200
_WORD = re.compile(r"\w+")


def merged(card: Card, blank: Sample, read_text: Callable[[Sample], Card]) -> Card:
    """Add to a text's card whatever the structured content says beyond it."""
    call = blank.request.call
    assert call.result is not None
    text = blank.with_text(call.text or "")
    value = call.result.structured
    inner = _inside_wrapper(value)
    is_only_text = all(isinstance(item, Text) for item in call.result.content) and not card.cuts
    if isinstance(inner, str) and (text.value == value or not text.text.strip()) and is_only_text:
        return read_text(text.with_text(inner))
    if text.value in (value, inner) or inner == text.text:
        return card
    if isinstance(value, dict) and text.value in value.values():
        return text.engine.read_value(text, value)
    if (title := _as_title(card)) is not None and not _repeats_blocks(inner):
        return _titled(text.engine.read_value(text, inner), title, value)
    if _only_repeats(value, call):
        return card
    if isinstance(card, GenericCard) and not card.cards:
        return assembly.assemble([CardBlock(card), CardBlock.of(text.engine.read_value(text, inner))])
    return structs.replace(card, fields=card.fields | {"structuredContent": value})


def appended(card: Card, call: Call) -> Card:
    """Add structured content, as it is, to a card whose text is not read."""
    value = call.result.structured if call.result else UNSET
    if value is UNSET or _only_repeats(value, call):
        return card
    return assembly.assemble([CardBlock.of(card), CardBlock(JsonCard(value))])


def _inside_wrapper(value: Any) -> Any:
    if isinstance(value, dict) and len(value) == 1 and next(iter(value)) in _WRAPPER_KEYS:
        return next(iter(value.values()))
    return value


def _repeats_blocks(value: Any) -> bool:
    return (
        isinstance(value, list)
        and all(isinstance(item, dict) and item.get("type") == "text" for item in value)
        and bool(value)
    )


def _is_all_text(card: Card) -> bool:
    return not isinstance(card, GenericCard) or all(isinstance(block, TextBlock) for block in card.blocks)


def _as_title(card: Card) -> str | None:
    """Give the text of a card that is no more than one short line. An empty card gives an empty text."""
    if not isinstance(card, GenericCard) or card.cuts or not _is_all_text(card):
        return None
    text = "\n".join(block.text for block in card.blocks if isinstance(block, TextBlock)).strip()
    return text if len(text) <= _LONGEST_TITLE and "\n" not in text else None


def _titled(card: Card, title: str, value: Any) -> Card:
    if not title or (isinstance(value, dict) and title in value.values()):
        return card
    if card.title is None and card.tag in ("json", "table"):
        return structs.replace(card, title=title)
    return assembly.assemble([TextBlock(title, quiet=True), CardBlock.of(card)])


def _only_repeats(value: Any, call: Call) -> bool:
    """Say whether each word of the structured values is in the content too."""
    assert call.result is not None
    known = set(_WORD.findall(exact_json.dumps([call.text, call.result.content]) + (call.text or "")))
    return all(known.issuperset(_WORD.findall(leaf)) for leaf in _leaves(value))


def _leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        # Some servers repeat their content blocks, each with its type.
        for key, member in value.items():
            if key != "type" or member not in ("text", "image", "audio"):
                yield from _leaves(member)
    elif isinstance(value, list):
        for item in value:
            yield from _leaves(item)
    elif value is not None:
        yield value if isinstance(value, str) else exact_json.dumps(value)
