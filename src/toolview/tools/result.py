from dataclasses import dataclass
from typing import Any, Self

import msgspec

from toolview.cards import Card
from toolview.core.errors import ToolviewError
from toolview.formats import attached_card


class ToolError(ToolviewError):
    """A call that failed. The message is written for the model."""


@dataclass(frozen=True)
class ToolResult:
    """`text` is for the model. `meta` is plain JSON to persist, and `mcp_meta` is the same as a `_meta`."""

    text: str
    meta: dict[str, Any]
    mcp_meta: dict[str, Any]

    @classmethod
    def of(cls, text: str, card: Card) -> Self:
        return cls(text, persisted_meta(card), attached_card.card_meta(card))

    @property
    def card(self) -> Card:
        return attached_card.from_attached(self.mcp_meta[attached_card.KEY], self.text)


def persisted_meta(card: Card) -> dict[str, Any]:
    """Give a card as meta. Meta never names its card: the tool's name does."""
    return {key: value for key, value in msgspec.to_builtins(card).items() if key not in ("card", "kind")}


def require_text(name: str, value: object, *, may_be_blank: bool = False) -> str:
    if not isinstance(value, str) or not (value if may_be_blank else value.strip()):
        raise ToolError(f"{name} must be a non-empty string")
    if "\0" in value or value.encode(errors="ignore").decode() != value:
        raise ToolError(f"{name} holds a NUL or a lone surrogate")
    return value
