"""A card that an MCP server attaches to its result, under `_meta["toolview/card"]`."""

import json
from typing import Any

import msgspec
from msgspec import structs

from toolview.cards import AnyCard, Card, Cut
from toolview.core import exact_json
from toolview.formats import read_output, search_output, web_output

KEY = "toolview/card"
VERSION = 1


def card_meta(card: Card) -> dict[str, Any]:
    """Give the `_meta` for an MCP result that carries this card.

    Raises ValueError if readers would refuse it.
    """
    attached = {"version": VERSION, **json.loads(exact_json.dumps(card.stored()))}
    from_attached(attached, "")
    return {KEY: attached}


def from_attached(attached: Any, text: str) -> Card:
    """Read an attached card. Raises ValueError for an invalid card, or one of a later version."""
    if not isinstance(attached, dict) or exact_json.as_count(attached.get("version")) != VERSION:
        raise ValueError(f"the card is not of version {VERSION}")
    card = _validated(attached, text)
    title = msgspec.convert(attached.get("title"), str | None)
    cuts = msgspec.convert(attached.get("cuts", []), list[Cut])
    fields = msgspec.convert(attached.get("fields", {}), dict[str, Any])
    return structs.replace(card, title=title, cuts=cuts or card.cuts, fields=fields)


def _validated(attached: dict[str, Any], text: str) -> Card:
    tag = attached.get("card")
    if tag == "read":
        return read_output.from_meta(attached)
    if tag == "search":
        return search_output.from_meta(attached, str(attached.get("shape")), text)
    if tag == "web" and attached.get("kind") == "search":
        return web_output.search_from_meta(attached)
    if tag == "web" and attached.get("kind") == "fetch":
        return web_output.fetch_from_meta(attached, text)
    card: Card = msgspec.convert(attached, AnyCard)
    return card
