from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from msgspec import Struct, structs

from toolview.cards.notebook_display import Displayable
from toolview.core.exit_status import NO_STATUS, ExitStatus
from toolview.core.phrases import Say, english

Unit = Literal[
    "lines", "matches", "paths", "rows", "sources", "bytes", "characters", "tokens", "images", "items"
]


class Value(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """Serializes with camelCase keys, and leaves out what is unknown."""


class Cut(Value, frozen=True):
    """Says that a card is partial: who cut it, how much is there, and where the rest is.

    Where the middle is missing, `after` counts the items before the gap, and `torn` has the text of the
    broken ones on each side of it. `resume` is an argument that the tool is known to take. Where none is
    known, `cursor` has the result's own word for the next page.
    """

    by: Literal["tool", "agent", "display"]
    shown: int | None = None
    total: int | None = None
    resume: str | None = None
    unit: Unit | None = None
    omitted: int | None = None
    stored_at: str | None = None
    after: int | None = None
    torn: list[str] = []
    cursor: str | None = None


class Card(Value, Displayable, frozen=True, kw_only=True, tag_field="card"):
    """`fields` holds whatever else the result said beside what the card draws."""

    title: str | None = None
    cuts: list[Cut] = []
    if TYPE_CHECKING:
        # Each card declares it for itself, so that it keeps its place among a table's arguments.
        @property
        def fields(self) -> dict[str, Any]: ...

    def summary(self, say: Say = english) -> str:
        """Give the result in a few words, for the collapsed row."""
        found = self.contents(say)
        if self.is_partial and not self.counts_what_is_missing:
            return say("{found}, partial", found=found)
        return found

    def contents(self, say: Say) -> str:
        """Say what the card holds. `summary` adds that it is partial."""
        raise NotImplementedError

    @property
    def is_partial(self) -> bool:
        return bool(self.cuts)

    @property
    def counts_what_is_missing(self) -> bool:
        """Whether `contents` already shows that the card is partial, as "3 of 27" does."""
        return False

    def source(self) -> str | None:
        """Give the card as plain text, where that differs from the raw result."""
        return None

    def stored(self) -> Self:
        """Give the card as it is serialized: without what the result itself already holds."""
        return self

    @property
    def exit_status(self) -> ExitStatus:
        return NO_STATUS

    @property
    def failed(self) -> bool:
        return self.exit_status.failed

    @property
    def tag(self) -> str:
        return str(self.__struct_config__.tag)

    def with_cut(self, cut: Cut) -> Self:
        return structs.replace(self, cuts=[*self.cuts, cut])


CardT = TypeVar("CardT", bound=Card)


def with_title(card: CardT | None, title: str | None) -> CardT | None:
    """Give a card its title. A view that declined stays declined."""
    return card and structs.replace(card, title=title)


def require(condition: object, rule: str) -> None:
    if not condition:
        raise ValueError(rule)


def is_integer(value: object, at_least: int) -> bool:
    return type(value) is int and value >= at_least
