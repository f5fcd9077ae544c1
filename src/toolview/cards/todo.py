from typing import Any, Literal

from toolview.cards.base import Card, Value
from toolview.core.phrases import Say


class TodoItem(Value, frozen=True):
    content: str
    status: Literal["pending", "in_progress", "completed"]


class TodoCard(Card, frozen=True, tag="todo"):
    items: list[TodoItem]
    fields: dict[str, Any] = {}

    def contents(self, say: Say) -> str:
        done = sum(item.status == "completed" for item in self.items)
        return say("{done} of {total} done", done=done, total=len(self.items))

    def source(self) -> str:
        return "\n".join(f"- [{'x' if i.status == 'completed' else ' '}] {i.content}" for i in self.items)
