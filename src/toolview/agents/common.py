"""Pieces that the agents' tables of views share."""

from collections.abc import Callable
from typing import Any

import msgspec

from toolview.cards import TodoCard, TodoItem
from toolview.cards.registry import Claim, Title
from toolview.core.model import Call


def facts_of(call: Call) -> dict[str, Any]:
    """Give the meta, for agents whose meta is optional and not always an object."""
    meta = call.meta
    return meta if isinstance(meta, dict) else {}


def argument(*names: str) -> Title:
    """Make a title that is the first of these string arguments."""
    return lambda call: call.relative(call.string_argument(*names) or "")


def todo_claim(items_of: Callable[[Call], Any]) -> Claim:
    """Make the claim of a tool that sets a todo list. `items_of` finds its `{content, status}` items."""

    def view(call: Call) -> TodoCard:
        return TodoCard(msgspec.convert(items_of(call), list[TodoItem]))

    def item_in_progress(call: Call) -> str:
        items = view(call).items
        return next((item.content for item in items if item.status == "in_progress"), items[0].content)

    return Claim(view, title=item_in_progress)
