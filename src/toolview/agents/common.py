"""Pieces that the agents' tables of views share."""

from typing import Any, TypeVar

import msgspec
from msgspec import structs

from toolview.cards import Card, TodoCard, TodoItem
from toolview.cards.registry import Title
from toolview.core.model import Call

CardT = TypeVar("CardT", bound=Card)


def meta_of(call: Call) -> Any:
    """`msgspec.UNSET` where the log has none."""
    return call.result.meta if call.result else msgspec.UNSET


def facts_of(call: Call) -> dict[str, Any]:
    """The meta, for agents whose meta is optional and not always an object."""
    meta = meta_of(call)
    return meta if isinstance(meta, dict) else {}


def argument(*names: str) -> Title:
    """A title that is the first of these string arguments."""
    return lambda call: call.relative(call.string_argument(*names) or "")


def queries(call: Call) -> str | None:
    listed = call.args.get("queries")
    return ", ".join(map(str, listed)) if isinstance(listed, list) else call.string_argument("query")


def titled(card: CardT | None, title: str | None) -> CardT | None:
    return card and structs.replace(card, title=title)


def todo_card(items: Any) -> TodoCard:
    return TodoCard(msgspec.convert(items, list[TodoItem]))


def todo_title(items: Any) -> str | None:
    """The item in progress, or failing that the first."""
    todos = todo_card(items).items
    return next((item.content for item in todos if item.status == "in_progress"), todos[0].content)
